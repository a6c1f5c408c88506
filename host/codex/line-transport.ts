import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  type DataCallback,
  type Disposable,
  type Message,
} from 'vscode-jsonrpc/node';

// The app-server frames JSON-RPC as one object a line.

export class LineReader extends AbstractMessageReader {
  readonly #input: Readable;

  constructor(input: Readable) {
    super();
    this.#input = input;
  }

  listen(callback: DataCallback): Disposable {
    const lines = createInterface({ input: this.#input }).on('line', (line) => {
      try {
        callback(JSON.parse(line) as Message);
      } catch (error) {
        this.fireError(error);
      }
    });
    return { dispose: () => lines.close() };
  }
}

export class LineWriter extends AbstractMessageWriter {
  readonly #output: Writable;

  constructor(output: Writable) {
    super();
    this.#output = output.on('error', (error) => this.fireError(error));
  }

  write(message: Message): Promise<void> {
    this.#output.write(`${JSON.stringify(message)}\n`);
    return Promise.resolve();
  }

  end(): void {
    this.#output.end();
  }
}
