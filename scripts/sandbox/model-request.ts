import type { IncomingHttpHeaders } from 'node:http';
import { basename } from 'node:path';

export type RequestKind = 'turn' | 'extraction' | 'consolidation' | 'title';

export interface JsonSchema {
  type?: string | string[];
  enum?: unknown[];
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
}

interface InputItem {
  role?: string;
  content?: { text?: string }[];
}

interface RequestBody {
  model: string;
  input: InputItem[];
  text?: { format?: { schema?: JsonSchema } };
}

/** One call of Codex to the model. */
export interface ModelRequest {
  kind: RequestKind;
  /** The thread that speaks or, in an extraction, the thread that is mined. */
  threadId: string | undefined;
  /** That thread's folder. In a consolidation it is the memory folder. */
  cwd: string;
  /** What the user typed in that thread, oldest first. */
  said: string[];
  /** The memory summary that the model was given, if any. */
  summary: string | undefined;
  schema: JsonSchema | undefined;
  /** The text of every message. */
  text: string;
  body: RequestBody;
  headers: IncomingHttpHeaders;
}

const threadIdPattern = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const injectedByCodex = /^(?:<[a-z_]+[ >]|# AGENTS\.md instructions)/;
const quotedUserMessage = /"role":"user","content":\[\{"type":"input_text","text":("(?:[^"\\]|\\.)*")/g;

export function parseRequest(headers: IncomingHttpHeaders, json: string): ModelRequest {
  const body = JSON.parse(json) as RequestBody;
  const schema = body.text?.format?.schema;
  const text = body.input.map(textOf).join('\n');
  const summary = /MEMORY_SUMMARY BEGINS[ =]*\n([^]*?)\n?[ =]*MEMORY_SUMMARY ENDS/.exec(text)?.[1];
  const common = { summary, schema, text, body, headers };

  const minedRollout = schema?.properties?.rollout_summary && /^- rollout_path: (.+)$/m.exec(text)?.[1];
  if (minedRollout) {
    const quoted = Array.from(text.matchAll(quotedUserMessage), ([, literal = '']) =>
      String(JSON.parse(literal)),
    );
    return {
      ...common,
      kind: 'extraction',
      threadId: threadIdPattern.exec(basename(minedRollout))?.[0],
      cwd: /^- rollout_(?:primary_)?cwd(?:_hint)?: (.+)$/m.exec(text)?.[1] ?? '',
      said: typedByUser(quoted),
    };
  }
  return {
    ...common,
    kind: kindOfConversation(headers, schema),
    threadId: threadIdPattern.exec(String(headers['x-codex-window-id']))?.[0],
    cwd: /<cwd>(.*?)<\/cwd>/.exec(text)?.[1] ?? '',
    said: typedByUser(body.input.filter((item) => item.role === 'user').map(textOf)),
  };
}

function kindOfConversation(headers: IncomingHttpHeaders, schema: JsonSchema | undefined): RequestKind {
  if (headers['x-openai-subagent'] === 'memory_consolidation') return 'consolidation';
  return Object.keys(schema?.properties ?? {}).join() === 'title' ? 'title' : 'turn';
}

function textOf(item: InputItem): string {
  return item.content?.map((part) => part.text ?? '').join('') ?? '';
}

function typedByUser(messages: string[]): string[] {
  return messages.filter((message) => !injectedByCodex.test(message));
}
