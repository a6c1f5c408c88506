import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { consolidate } from './consolidate.ts';
import type { JsonSchema, ModelRequest } from './model-request.ts';
import { extractionOf, type Recap } from './recap.ts';

interface Citation {
  /** Such as `MEMORY.md:3-5|note=[why]`. */
  entries?: string[];
  threadIds?: string[];
}

export interface Reply {
  text?: string;
  /** The answer to a request with a schema, exactly as given. */
  json?: unknown;
  /** The answer to an extraction. `null` finds nothing worth keeping. */
  recap?: Recap | null;
  cite?: Citation;
  /** Searches the web first, which is external context to Codex. */
  webSearch?: boolean;
  /** Raw output items, such as a tool call, in place of a message. */
  items?: object[];
  /** Takes this long over the answer, and sends a word of it every 20 ms, as a real model would. */
  streamMs?: number;
  /** Fails with this HTTP status, and `text` as the body. */
  status?: number;
}

export function defaultReply(request: ModelRequest): Reply {
  if (request.kind === 'consolidation') consolidate(request.cwd);
  if (request.kind === 'extraction') {
    const preferences = request.said.map((message) => message.replaceAll(/\s+/g, ' '));
    return { recap: { title: `Work in ${basename(request.cwd)}`, preferences } };
  }
  return request.schema ? { json: fill(request.schema, request.said[0] ?? '') } : { text: 'Done.' };
}

function fill(schema: JsonSchema, text: string): unknown {
  if (schema.enum) return schema.enum[0];
  if (schema.items) return [fill(schema.items, text)];
  if (schema.properties) {
    return Object.fromEntries(
      Object.entries(schema.properties).map(([key, value]) => [key, fill(value, text)]),
    );
  }
  if (schema.type === 'boolean') return true;
  return schema.type === 'number' || schema.type === 'integer' ? 1 : text;
}

export async function sendReply(
  response: ServerResponse,
  request: ModelRequest,
  reply: Reply,
): Promise<void> {
  if (reply.status !== undefined) {
    response.writeHead(reply.status, { 'content-type': 'application/json' }).end(reply.text);
    return;
  }
  const id = randomUUID();
  const items = reply.items ?? outputItems(request, reply);
  const send = (type: string, fields: object): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('response.created', { response: { id } });
  if (reply.streamMs) {
    send('response.output_item.added', { item: { ...items.at(-1), content: [] } });
    for (const end = Date.now() + reply.streamMs; Date.now() < end; await sleep(20))
      send('response.output_text.delta', { delta: 'word ' });
  }
  for (const item of items) send('response.output_item.done', { item });
  send('response.completed', { response: { id } });
  response.end();
}

function outputItems(request: ModelRequest, reply: Reply): object[] {
  const text = messageText(request, reply) + (reply.cite ? citationBlock(reply.cite) : '');
  const message = {
    type: 'message',
    role: 'assistant',
    id: randomUUID(),
    content: [{ type: 'output_text', text }],
  };
  const action = { type: 'search', query: request.said.at(-1) ?? '' };
  const search = { type: 'web_search_call', id: randomUUID(), status: 'completed', action };
  return reply.webSearch ? [search, message] : [message];
}

function messageText(request: ModelRequest, { text = 'Done.', json, recap }: Reply): string {
  if (recap === undefined) return json === undefined ? text : JSON.stringify(json);
  const extraction = recap
    ? extractionOf(recap, request.cwd)
    : { rollout_summary: '', rollout_slug: '', raw_memory: '' };
  return JSON.stringify(extraction, Object.keys(request.schema?.properties ?? extraction));
}

function citationBlock({ entries = [], threadIds = [] }: Citation): string {
  const tag = (name: string, lines: string[]): string => [`<${name}>`, ...lines, `</${name}>`].join('\n');
  return `\n${tag('oai-mem-citation', [tag('citation_entries', entries), tag('rollout_ids', threadIds)])}`;
}
