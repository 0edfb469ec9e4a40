// The whole state in a link's fragment, which browsers send to no server: #v1.<data>, or #embed.v1.<data> for a frame.
// The data is the state's JSON, gzipped for its checksum as much as for its size, in base64url.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { getDataSize, type State, stateFromJson, stateToJson } from '../state/state.js';

const LINK_VERSION = 1;
export const MOST_LINK_CHARACTERS = 60_000;
const MOST_JSON_BYTES = 2_000_000;
/** A browser inflates each piece whole, to as much as a thousand times its size. */
const PIECE_BYTES = 1024;

const DAMAGED = 'This link is damaged, perhaps cut short on its way to you. Ask for it again, or for a lesson file.';
const TOO_LARGE = 'This link holds more data than a link may. Ask for a lesson file instead.';
const TOO_NEW = 'This link was made by a later release of betahat than this one.';

/** Resolves to `undefined` if the state is too large for a link. */
export async function packState(state: State): Promise<string | undefined> {
  if (getDataSize(state.data) > MOST_JSON_BYTES) return undefined;
  const json = new Blob([stateToJson(state)]);
  if (json.size > MOST_JSON_BYTES) return undefined;
  const gzipped = await new Response(json.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const text = toBase64url(new Uint8Array(gzipped));
  return text.length > MOST_LINK_CHARACTERS ? undefined : `v${LINK_VERSION}.${text}`;
}

export const pageLink = (address: string, packed: string) => `${address}#${packed}`;
export const embedLink = (address: string, packed: string) => `${address}#embed.${packed}`;

/** Resolves to `undefined` as soon as the text passes the limit. */
async function inflate(bytes: Uint8Array): Promise<string | undefined> {
  const pieces = new ReadableStream({
    start(controller) {
      for (let first = 0; first < bytes.length; first += PIECE_BYTES) {
        controller.enqueue(bytes.slice(first, first + PIECE_BYTES));
      }
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('gzip')).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_JSON_BYTES) return void reader.cancel().catch(() => {});
    parts.push(next.value);
  }
  return new Blob(parts).text();
}

async function unpackState(text: string): Promise<{ state?: State; problem?: string }> {
  if (text.length > MOST_LINK_CHARACTERS) return { problem: TOO_LARGE };
  let json: string | undefined;
  try {
    // A mail program may escape some characters, or take the sentence's full stop for part of the link.
    const base64url = decodeURIComponent(text).replace(/[.,;:!?)\]>"']{1,3}$/, '');
    json = await inflate(fromBase64url(base64url));
  } catch {
    return { problem: DAMAGED };
  }
  if (json === undefined) return { problem: TOO_LARGE };
  try {
    return { state: stateFromJson(json) };
  } catch (error) {
    return {
      problem: error instanceof SyntaxError ? DAMAGED : `This link cannot be opened. ${(error as Error).message}`,
    };
  }
}

export interface Opening {
  state?: State;
  problem?: string;
  /** The embed view. */
  compact: boolean;
}

const FRAGMENT = /^#(?<embed>embed(?:\.|$))?(?:v(?<version>\d+)(?:\.|$)(?<data>.*))?/s;

/** A fragment that is not of betahat's making, such as a host's anchor, opens nothing. */
export async function readFragment(fragment: string): Promise<Opening> {
  const { embed, version, data } = FRAGMENT.exec(fragment)?.groups ?? {};
  const compact = Boolean(embed);
  if (version === undefined) return fragment.startsWith('#embed.') ? { compact, problem: DAMAGED } : { compact };
  if (Number(version) > LINK_VERSION) return { compact, problem: TOO_NEW };
  return { compact, ...(await unpackState(data)) };
}
