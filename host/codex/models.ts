import type { Host } from '../core/host.ts';
import type { Model } from '../protocol/proposals.ts';
import { appServer } from './app-server.ts';

interface Page {
  data: {
    model: string;
    description: string;
    defaultReasoningEffort: string;
    supportedReasoningEfforts: { reasoningEffort: string }[];
  }[];
  nextCursor: string | null;
}

/** The models of Codex's own picker, in its order. */
export async function listModels(host: Host, cursor?: string): Promise<Model[]> {
  const { data, nextCursor } = await appServer(host).request<Page>('model/list', { cursor });
  const models = data.map((each) => ({
    name: each.model,
    description: each.description,
    efforts: each.supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort),
    defaultEffort: each.defaultReasoningEffort,
  }));
  return nextCursor ? [...models, ...(await listModels(host, nextCursor))] : models;
}
