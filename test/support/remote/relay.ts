import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** A loopback hop in front of a port, which can be slow, silent or cut. */
export class Relay {
  /** Added to each round trip. */
  delayMs = 0;
  connections = 0;
  refusing = false;
  readonly #links = new Set<{ sockets: Socket[]; mute: Set<string> }>();
  readonly #server;

  constructor(target: number) {
    this.#server = createServer({ noDelay: true }, (near) => {
      this.connections++;
      if (this.refusing) return void near.destroy();
      const far = connect({ port: target, host: '127.0.0.1', noDelay: true });
      const link = { sockets: [near, far], mute: new Set<string>() };
      this.#links.add(link);
      const carry = (from: Socket, to: Socket, direction: string) => {
        // A queue, so that bytes keep their order when the delay changes.
        let queue = Promise.resolve();
        const later = (action: () => void) => {
          if (link.mute.has(direction)) return;
          const due = sleep(this.delayMs / 2);
          queue = queue.then(() => due).then(action);
        };
        from.on('data', (chunk) => later(() => to.write(chunk)));
        from.on('close', () => later(() => to.end())).on('error', () => undefined);
      };
      carry(near, far, 'requests');
      carry(far, near, 'replies');
    });
  }

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return (this.#server.address() as AddressInfo).port;
  }

  /** The links that are open now swallow what is sent that way, even the news that one end has closed. */
  mute(...directions: ('requests' | 'replies')[]) {
    for (const link of this.#links) for (const direction of directions) link.mute.add(direction);
  }

  cut() {
    for (const link of this.#links) for (const socket of link.sockets) socket.destroy();
    this.#links.clear();
  }

  close() {
    this.cut();
    this.#server.close();
  }
}
