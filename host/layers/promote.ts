import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { type Config, configOf } from '../codex/config-layers.ts';
import { chainOf, globalInstructionFile, instructionFileIn } from '../codex/instructions.ts';
import { storesOf } from '../codex/stores.ts';
import type { Host } from '../core/host.ts';
import type { Passage } from '../memories/parse.ts';
import { findPassage, passagesOf } from '../memories/passages.ts';
import { Failure } from '../protocol/failure.ts';
import type { Promotion, PromotionTarget } from '../protocol/proposals.ts';
import { undismissedSecrets } from '../secrets/scan.ts';
import { addEntry, type KnowledgeEntry } from './knowledge-entry.ts';
import { knowledgeFolder, knowledgeOf } from './knowledge.ts';
import { addToSection, bullet, hasBlock } from './markdown.ts';
import { Plan } from './plan.ts';
import {
  changeInstructions,
  isProject,
  projectConfig,
  warnOfOverride,
  withKnowledgeLine,
} from './project.ts';
import { shareable } from './shareable.ts';

const rulesSection = 'Standing rules';
const recheckAfterDays = 180;
const titleLength = 70;

/** Where a memory can go: the open project, the memory's own if that is on this host, and the user's instructions. */
export function promotionTargets(host: Host, cwd: string, id: string, folder = cwd): PromotionTarget[] {
  const { project } = findPassage(host, storesOf(host, cwd).all, id);
  const targets = [cwd, folder, ...(project && isAbsolute(project) ? [project] : [])].flatMap((each) =>
    targetsIn(host, each),
  );
  targets.push({ to: 'global', cwd, path: globalInstructionFile(host) });
  return [...new Map(targets.map((target) => [target.path, target])).values()];
}

function targetsIn(host: Host, cwd: string): PromotionTarget[] {
  const config = configOf(host, cwd);
  if (!isProject(host, config)) return [];
  const { root } = config.project;
  const inFolder: PromotionTarget = { to: 'folder', cwd, path: instructionFileIn(host, config, cwd) };
  return [
    { to: 'project', cwd, path: instructionFileIn(host, config, root) },
    ...(cwd === root ? [] : [inFolder]),
    { to: 'knowledge', cwd, path: join(root, knowledgeFolder), unannounced: !isAnnounced(host, root) },
  ];
}

export function planPromotion(host: Host, cwd: string, promotion: Promotion): Plan {
  const { to, id } = promotion;
  const passage = findPassage(host, storesOf(host, cwd).all, id);
  const text = withNested(promotion.text ?? passage.text, passage, nestedIn(host, cwd, passage));
  const { title, scope, evidence, recheck } = promotion;
  refuseSecrets(host, [text, title, scope, evidence, recheck].join('\n'));
  if (to === 'global') return planGlobal(host, text);

  const config = projectConfig(host, cwd);
  const plan = new Plan(config.project.root);
  const share = (words: string): string => shareable(words, plan.root, homedir());
  if (to === 'knowledge') {
    addEntry(plan, entryOf(share(text), passage, promotion, share));
    announce(host, plan, config, promotion.announce);
  } else {
    changeInstructions(host, plan, config, to === 'folder' ? cwd : plan.root, (old) =>
      withRule(old, share(text)),
    );
  }
  return plan;
}

/** The user's own file may be a link, as into their dotfiles. */
function planGlobal(host: Host, text: string): Plan {
  const plan = new Plan(host.home, false);
  const file = globalInstructionFile(host);
  plan.change(file, (old) => withRule(old, text));
  warnOfOverride(plan, file);
  return plan;
}

function withRule(instructions: string, rule: string): string {
  return hasBlock(instructions, bullet(rule))
    ? instructions
    : addToSection(instructions, rulesSection, bullet(rule));
}

function announce(host: Host, plan: Plan, config: Config, wanted = false): void {
  if (isAnnounced(host, plan.root)) return;
  if (wanted) changeInstructions(host, plan, config, plan.root, withKnowledgeLine);
  else plan.warnings.push({ code: 'knowledge-unannounced', index: `${knowledgeFolder}/index.md` });
}

function isAnnounced(host: Host, root: string): boolean {
  return knowledgeOf(host, root, chainOf(host, configOf(host, root))).announced;
}

/** Forgetting a memory takes the bullets under it too, so they are promoted with it. */
function nestedIn(host: Host, cwd: string, { store, file, start, end }: Passage): Passage[] {
  return storesOf(host, cwd)
    .all.filter(({ version }) => version === store)
    .flatMap((each) => passagesOf(host, each))
    .filter(
      (other) => other.file === file && other.start > start && other.end <= end && other.role === 'fact',
    );
}

function withNested(text: string, passage: Passage, nested: Passage[]): string {
  const children = nested.filter(({ parent }) => parent === passage.id);
  return [
    text.trim().replaceAll(/\r\n?/g, '\n'),
    ...children.map((child) => bullet(withNested(child.text, child, nested))),
  ].join('\n');
}

function refuseSecrets(host: Host, text: string): void {
  const [secret] = undismissedSecrets(host, text);
  if (secret) throw new Failure({ code: 'contains-secret', rule: secret.rule });
}

function entryOf(
  conclusion: string,
  { threadIds, updatedAt }: Passage,
  given: Promotion,
  share: (text: string) => string,
): KnowledgeEntry {
  const later = new Date();
  later.setDate(later.getDate() + recheckAfterDays);
  const source = [
    'A Codex memory',
    ...(updatedAt === undefined ? [] : [`of ${dayOf(new Date(updatedAt))}`]),
    ...(threadIds.length === 0 ? [] : [`(threads: ${threadIds.slice(0, 5).join(', ')})`]),
  ];
  return {
    title: share(given.title ?? titleOf(conclusion)).replaceAll(/\s+/g, ' '),
    conclusion,
    scope: share(given.scope ?? 'The whole project'),
    evidence: share(given.evidence ?? source.join(' ')),
    checked: dayOf(new Date()),
    recheck: share(given.recheck ?? `By ${dayOf(later)}, or when what it describes changes`),
  };
}

/** The first sentence, cut at a word if it is long. */
function titleOf(text: string): string {
  const [sentence = ''] = text.split(/\.\s|\.$|。|\n/, 1);
  const characters = Array.from(sentence.trim() || text);
  if (characters.length <= titleLength) return characters.join('');
  return `${characters
    .slice(0, titleLength)
    .join('')
    .replace(/\s+\S*$/, '')}…`;
}

/** In the host's time zone. */
function dayOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
