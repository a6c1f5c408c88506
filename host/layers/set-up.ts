import { join } from 'node:path';
import { type Config, namesOf, projectConfigFile } from '../codex/config-layers.ts';
import { roleFilesOf } from '../codex/config-roles.ts';
import { listModels } from '../codex/models.ts';
import type { Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import { type Model, type RoleName, roleNames, type SetUp } from '../protocol/proposals.ts';
import { editToml } from '../toml/edit.ts';
import { isTable, valueAt } from '../toml/parse.ts';
import { tomlFileOf } from '../toml/read.ts';
import { addIndex } from './knowledge-entry.ts';
import { knowledgeFolder } from './knowledge.ts';
import { limitPath } from './layers.ts';
import { addToSection, bullet } from './markdown.ts';
import { Plan } from './plan.ts';
import { changeInstructions, projectConfig, withKnowledgeLine } from './project.ts';
import { roleText, templates } from './role-templates.ts';

const subagentLimit = 3;
const rolesSection = 'Subagents';

/** Adds the chosen parts at the project's root. What the project already has stays as it is. */
export async function planSetUp(host: Host, cwd: string, { parts, models = {} }: SetUp): Promise<Plan> {
  const listed = Object.keys(models).length > 0 ? await listModels(host) : [];
  const config = projectConfig(host, projectConfig(host, cwd).project.root);
  const plan = new Plan(config.project.root);
  const roles = roleNames.filter((name) => parts.includes(name));

  for (const name of roles) addRole(host, plan, config, name, modelNamed(models[name], listed));
  if (
    plan.edits.some(({ path }) =>
      roles.some((name) => templates[name].readOnly && path === roleFile(plan, name)),
    )
  )
    plan.warnings.push({ code: 'read-only-by-request' });
  if (parts.includes('limit')) addLimit(plan);
  if (plan.edits.length > 0 && config.project.trust !== 'trusted')
    plan.warnings.push({ code: 'project-ignored', file: join(plan.root, '.codex') });
  if (parts.includes('knowledge')) addIndex(plan);
  if (parts.includes('instructions')) addSections(host, plan, config);
  return plan;
}

function modelNamed(name: string | undefined, listed: Model[]): Model | undefined {
  const model = listed.find((each) => each.name === name);
  if (name === undefined || model) return model;
  throw new Failure({
    code: 'model-unknown',
    model: name,
    models: listed.map((each) => each.name).join(', '),
  });
}

function roleFile({ root }: Plan, name: RoleName): string {
  return join(root, '.codex', 'agents', `${name}.toml`);
}

function addRole(host: Host, plan: Plan, config: Config, name: RoleName, model: Model | undefined): void {
  const file = roleFile(plan, name);
  const namesakes = roleFilesOf(host, config).filter((role) => role.name === name);
  const own = namesakes.find(({ origin }) => origin === 'project')?.file ?? declaringFile(config, name);
  if (own !== undefined || plan.text(file) !== '') {
    if (own !== file || model) plan.warnings.push({ code: 'role-kept', name, file: own ?? file });
    return;
  }
  plan.change(file, () => roleText(name, model));
  const [replaced] = namesakes;
  if (replaced) plan.warnings.push({ code: 'role-would-replace', name, file: replaced.file });
}

/** A role can also be a table `[agents.NAME]`, with no file of its own. */
function declaringFile({ layers }: Config, name: RoleName): string | undefined {
  return layers.find(({ origin, table }) => origin === 'project' && isTable(valueAt(table, ['agents', name])))
    ?.file;
}

function addLimit(plan: Plan): void {
  const file = projectConfigFile(plan.root);
  const content = tomlFileOf(file, plan.text(file));
  const own = namesOf(limitPath)
    .map((path) => valueAt(content.table, path))
    .find((value) => value !== undefined);
  if (own === undefined)
    plan.change(file, () => editToml(content, [{ path: limitPath, value: subagentLimit }]));
  else if (own !== subagentLimit) plan.warnings.push({ code: 'limit-kept', limit: JSON.stringify(own) });
}

/** Names only what the project has, or is getting now. */
function addSections(host: Host, plan: Plan, config: Config): void {
  const hasIndex = plan.text(join(plan.root, knowledgeFolder, 'index.md')) !== '';
  const hasRoles =
    roleFilesOf(host, config).some(({ origin }) => origin === 'project') ||
    roleNames.some((name) => plan.edits.some(({ path }) => path === roleFile(plan, name)));
  if (!hasIndex && !hasRoles) plan.warnings.push({ code: 'section-pointless' });
  changeInstructions(host, plan, config, plan.root, (text) => {
    const announced = hasIndex ? withKnowledgeLine(text) : text;
    return hasRoles ? withRolesLine(announced) : announced;
  });
}

function withRolesLine(instructions: string): string {
  if (instructions.includes('.codex/agents')) return instructions;
  const line =
    'For a task that splits into parts, use subagents in the roles of `.codex/agents/`. Never give one file to two of them.';
  return addToSection(instructions, rolesSection, bullet(line));
}
