// Starts the engine when it is first needed, and again after it has failed or grown.
import createEngine from 'betahat-engine';
import { BetahatError } from '../errors.js';
import type { ErrorCode } from '../types/common.js';
import { Host } from './host.js';
import type { Entry, Instance } from './instance.js';
import { Reply, Request } from './message.js';

/** Defined by the build, in scripts/supported-browsers.mjs. */
declare const SUPPORTED_BROWSERS: string;

/** WebAssembly memory never shrinks, so an engine larger than this is let go after its call. */
const MOST_BYTES_KEPT = 256 * 2 ** 20;

let running: Instance | undefined;

function start(): Instance {
  try {
    return createEngine() as Instance;
  } catch (cause) {
    throw new BetahatError(
      'engine-failure',
      'betahat could not start, because WebAssembly is blocked or too old here. ' +
        `It needs Node 20, ${SUPPORTED_BROWSERS}, and 'wasm-unsafe-eval' in any Content Security Policy.`,
      { cause },
    );
  }
}

function explain(cause: unknown): BetahatError {
  if (cause instanceof BetahatError) return cause;
  const detail = cause instanceof Error ? cause.message : 'no reason given';
  if (cause instanceof RangeError) {
    return new BetahatError('too-large', `There is not enough memory for this (${detail}). Use less data.`, { cause });
  }
  return new BetahatError('engine-failure', `The engine stopped (${detail}). The next call starts it afresh.`, {
    cause,
  });
}

/** One call into the engine. A lookup may make another call meanwhile; `read` may not. */
export function callEngine<Result>(
  entry: Entry,
  write: (request: Request) => void,
  read: (reply: Reply) => Result,
): Result {
  running ??= start();
  const instance = running;
  const host = new Host(instance);
  const request = new Request(host);
  write(request);

  const outerHost = instance.host;
  instance.host = host;
  let reply: Reply;
  try {
    reply = new Reply(host, instance[entry](request.send()));
  } catch (cause) {
    // Whatever unwinds the engine from outside leaves its stack and heap unusable.
    running = undefined;
    throw explain(cause);
  } finally {
    instance.host = outerHost;
    if (instance.HEAPU8.length > MOST_BYTES_KEPT) running = undefined;
  }
  if (reply.failed) throw new BetahatError(reply.text() as ErrorCode, reply.text());
  return read(reply);
}
