import { Transform } from 'node:stream';

/** A header counts only before a message, plain or gzipped: a banner may hold an HTTP header too. */
const frameStart = /Content-Length: (\d{1,10})\r\n\r\n(?=\{"jsonrpc"|.\x8b)/;
/** Enough to hold a header that a chunk's end has cut. */
const longestStart = 64;

/** Passes on the host's messages, and drops what a banner or a shell prints before or between them. */
export function framesOnly(onNoise: (noise: Buffer) => void): Transform {
  let held: Buffer = Buffer.alloc(0);
  let owed = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let rest = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
      for (;;) {
        const body = rest.subarray(0, owed);
        if (body.length > 0) this.push(body);
        owed -= body.length;
        rest = rest.subarray(body.length);
        const start = frameStart.exec(rest.toString('latin1'));
        const noise = start?.index ?? Math.max(0, rest.length - longestStart);
        if (noise > 0) onNoise(rest.subarray(0, noise));
        rest = rest.subarray(noise);
        if (!start) break;
        owed = start[0].length + Number(start[1]);
      }
      held = rest;
      done();
    },
    flush(done) {
      onNoise(held);
      done();
    },
  });
}
