import type { Host } from '../core/host.ts';
import { Failure } from '../protocol/failure.ts';
import { AppServerProcess } from './app-server-process.ts';
import { quietThread } from './quiet-thread.ts';

interface Question {
  threadId: string;
  cwd: string;
  prompt: string;
  /** The JSON schema of the answer. */
  schema: object;
}

interface TurnEvent {
  threadId?: string;
  item?: { type: string; text?: string };
  turn?: { status: string; error?: { message: string } | null };
}

/**
 * Asks one question of a copy of a thread. The copy is ephemeral, so it is not stored and starts no pipeline.
 * It has a process of its own, whose end is what cancels the turn.
 */
export async function askFork(host: Host, question: Question, signal: AbortSignal): Promise<string> {
  const codex = await AppServerProcess.start(host);
  const cancel = (): void => void codex.stop();
  signal.addEventListener('abort', cancel);
  try {
    signal.throwIfAborted();
    const threadId = await fork(codex, question);
    const input = [{ type: 'text', text: question.prompt, text_elements: [] }];
    const [answer] = await Promise.all([
      answerOn(codex, threadId),
      codex.request('turn/start', { threadId, input, outputSchema: question.schema }),
    ]);
    return answer;
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    signal.removeEventListener('abort', cancel);
    await codex.stop();
  }
}

async function fork(codex: AppServerProcess, { threadId, cwd }: Question): Promise<string> {
  const params = await quietThread(codex, cwd, {
    'features.memories': false,
    'features.shell_tool': false,
    'features.multi_agent': false,
    web_search: 'disabled',
  });
  const { thread } = await codex.request<{ thread: { id: string } }>('thread/fork', {
    ...params,
    threadId,
    ephemeral: true,
    excludeTurns: true,
  });
  return thread.id;
}

function answerOn(codex: AppServerProcess, threadId: string): Promise<string> {
  return new Promise((resolve, reject) => {
    let answer = '';
    codex.events.on('notification', (method, params) => {
      const { threadId: own, item, turn } = (params ?? {}) as TurnEvent;
      if (own !== threadId) return;
      if (method === 'item/completed' && item?.type === 'agentMessage') answer = item.text ?? '';
      if (method !== 'turn/completed' || !turn) return;
      if (turn.status === 'completed') resolve(answer);
      else reject(new Failure({ code: 'codex-refused', cause: turn.error?.message ?? turn.status }));
    });
    void codex.exited.then((cause) => reject(new Failure({ code: 'codex-stopped', cause })));
  });
}
