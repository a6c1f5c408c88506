import { configOf } from '../codex/config-layers.ts';
import { listModels } from '../codex/models.ts';
import type { Handlers } from '../core/handlers.ts';
import type { layersRequests } from '../protocol/layers.ts';
import { lineOfKey } from '../toml/parse.ts';
import { layersOf } from './layers.ts';
import { planPromotion, promotionTargets } from './promote.ts';
import { proposalOf, save } from './proposal.ts';
import { planSetUp } from './set-up.ts';

export const handlers: Handlers<typeof layersRequests> = {
  'memories/layers': (_params, { host, cwd }) => layersOf(host, cwd),
  'memories/keyLine': ({ file, path }, { host, cwd }) => {
    const layer = configOf(host, cwd).layers.find((each) => each.file === file);
    return { line: layer ? lineOfKey(layer.text, path) : 1 };
  },
  'memories/promotionTargets': ({ id, folder }, { host, cwd }) => ({
    targets: promotionTargets(host, cwd, id, folder),
  }),
  'memories/promotePreview': (promotion, { host, cwd }) => proposalOf(planPromotion(host, cwd, promotion)),
  'memories/promote': (promotion, { host, cwd }) =>
    save(host, planPromotion(host, cwd, promotion), promotion.fingerprint),
  'memories/models': async (_params, { host }) => ({ models: await listModels(host) }),
  'memories/setUpPreview': async (setUp, { host, cwd }) => proposalOf(await planSetUp(host, cwd, setUp)),
  'memories/setUp': async (setUp, { host, cwd }) =>
    save(host, await planSetUp(host, cwd, setUp), setUp.fingerprint),
};
