import * as v from 'valibot';
import type { Message } from './messages.ts';
import { read, write } from './request.ts';

/** One file as it is and as it would be, with secrets masked. */
export interface ProposedEdit {
  path: string;
  isNew: boolean;
  before: string;
  after: string;
}

/** Edits of instructions, knowledge, config or roles, for the user to look at before they are saved. */
export interface Proposal {
  root: string;
  /** Empty if all is in place already. */
  edits: ProposedEdit[];
  warnings: Message[];
  /** Stands for exactly these edits of exactly these files. Saving takes it back. */
  fingerprint: string;
}

/** `project` is the project's root, and `folder` is `cwd` itself. */
export const destinations = ['global', 'project', 'folder', 'knowledge'] as const;
export type Destination = (typeof destinations)[number];

export interface PromotionTarget {
  to: Destination;
  cwd: string;
  /** The file that Codex loads there, or the knowledge folder. */
  path: string;
  /** For knowledge: no instruction tells Codex to read it yet. */
  unannounced?: boolean;
}

export const roleNames = ['mapper', 'implementer', 'reviewer'] as const;
export type RoleName = (typeof roleNames)[number];

export const setUpParts = [...roleNames, 'limit', 'knowledge', 'instructions'] as const;
export type SetUpPart = (typeof setUpParts)[number];

export interface Model {
  name: string;
  description: string;
  efforts: string[];
  defaultEffort: string;
}

const words = v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(20_000)));

const promotion = v.object({
  id: v.string(),
  to: v.picklist(destinations),
  /** In place of the memory's own wording. */
  text: words,
  title: words,
  scope: words,
  evidence: words,
  recheck: words,
  /** Also adds the line that tells Codex to read the knowledge index, if there is none. */
  announce: v.optional(v.boolean()),
});
export type Promotion = v.InferOutput<typeof promotion>;

const setUp = v.object({
  parts: v.array(v.picklist(setUpParts)),
  /** A role that is left out takes the model of its parent. */
  models: v.optional(v.record(v.picklist(roleNames), v.string())),
});
export type SetUp = v.InferOutput<typeof setUp>;

const fingerprint = v.string();

export const proposalRequests = {
  /** `folder` is one inside the project, whose own instructions are offered too. */
  'memories/promotionTargets': read({ id: v.string(), folder: v.optional(v.string()) }).returns<{
    targets: PromotionTarget[];
  }>(),
  'memories/promotePreview': read(promotion.entries).returns<Proposal>(),
  'memories/promote': write({ ...promotion.entries, fingerprint }).returns<{ files: string[] }>(),
  /** Starts Codex to ask it. */
  'memories/models': read({}).returns<{ models: Model[] }>(),
  'memories/setUpPreview': read(setUp.entries).returns<Proposal>(),
  'memories/setUp': write({ ...setUp.entries, fingerprint }).returns<{ files: string[] }>(),
};
