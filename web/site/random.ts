import { toBase64 } from '@exodus/bytes/base64.js';

export const createRandomBytes = (length: number) => crypto.getRandomValues(new Uint8Array(length));

/** `crypto.randomUUID` is absent on plain http. */
export const createRandomId = (): string => toBase64(createRandomBytes(12));
