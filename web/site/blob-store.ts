// Contents too large for sessionStorage. They are in IndexedDB, encrypted under a key that only sessionStorage holds,
// so they cannot be read once the tab is closed.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { createStore, del, delMany, entries, get, keys, set } from 'idb-keyval';
import type { Content } from './history-codec.js';
import { createRandomBytes, createRandomId } from './random.js';

const KEY_NAME = 'betahat encryption key';
/** A closed tab cannot be told from one that will return by Back, so its blobs are kept for this long. */
export const LEASE_DURATION_MS = 24 * 60 * 60 * 1000;

interface EncryptedBlob {
  iv: Uint8Array<ArrayBuffer>;
  ciphertext: ArrayBuffer;
}

/** The blobs that one page needs. A duplicated tab shares blobs with its original, so a blob has no single owner. */
interface Lease {
  expiry: number;
  blobIds: string[];
}

const blobStore = createStore('betahat-blobs', 'blobs');
const leaseStore = createStore('betahat-leases', 'leases');
const leaseId = createRandomId();

function getEncryptionKey(): Promise<CryptoKey> {
  const encoded = sessionStorage.getItem(KEY_NAME) ?? toBase64(createRandomBytes(32));
  sessionStorage.setItem(KEY_NAME, encoded);
  return crypto.subtle.importKey('raw', fromBase64(encoded), 'AES-GCM', false, ['encrypt', 'decrypt']);
}

async function writeBlob(blobId: string, content: Content): Promise<void> {
  const iv = createRandomBytes(12);
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : (content as Uint8Array<ArrayBuffer>);
  const ciphertext = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await getEncryptionKey(), bytes);
  await set(blobId, { iv, ciphertext } satisfies EncryptedBlob, blobStore);
}

/** `undefined` if the blob was never written, has been deleted, or storage is denied. */
export async function loadBlob(blobId: string): Promise<Uint8Array | undefined> {
  try {
    const blob = await get<EncryptedBlob>(blobId, blobStore);
    if (!blob) return undefined;
    const key = await getEncryptionKey();
    return new Uint8Array(await crypto.subtle.decrypt({ name: 'AES-GCM', iv: blob.iv }, key, blob.ciphertext));
  } catch {
    return undefined;
  }
}

/** Renews this page's lease, deletes the blobs that no page has a lease on, and writes those that are absent. */
export async function synchronizeBlobs(blobs: Map<string, Content>): Promise<void> {
  const now = Date.now();
  const lease: Lease = { expiry: now + LEASE_DURATION_MS, blobIds: [...blobs.keys()] };
  await (blobs.size ? set(leaseId, lease, leaseStore) : del(leaseId, leaseStore));
  // A lease is written before its blobs and read after them, so another tab's new blob is never taken as abandoned.
  const storedIds = await keys<string>(blobStore);
  const leases = await entries<string, Lease>(leaseStore);
  const leasedIds = new Set(leases.flatMap(([, { expiry, blobIds }]) => (expiry > now ? blobIds : [])));
  await delMany(
    leases.flatMap(([id, { expiry }]) => (expiry > now ? [] : [id])),
    leaseStore,
  );
  await delMany(
    storedIds.filter((blobId) => !leasedIds.has(blobId)),
    blobStore,
  );
  // Newest first: the present step matters most if a reload or the quota interrupts.
  for (const [blobId, content] of [...blobs].reverse()) {
    if (!storedIds.includes(blobId)) await writeBlob(blobId, content);
  }
}
