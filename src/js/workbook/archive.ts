// The ZIP container of a workbook.
import { unzipSync } from 'fflate';
import { BetahatError } from '../errors.js';

const MAX_UNPACKED_BYTES = 300 * 2 ** 20;
const MAX_DEFLATE_RATIO = 1032;

export interface Archive {
  bytes: Uint8Array;
  /** The unpacked size of each part in bytes, by path. */
  partSizes: Map<string, number>;
}

/** Checks the sizes in the ZIP directory before anything is unpacked. No part is unpacked past its stated size. */
export function openArchive(bytes: Uint8Array): Archive {
  const partSizes = new Map<string, number>();
  let totalSize = 0;
  unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      partSizes.set(name, originalSize);
      totalSize += originalSize || size * MAX_DEFLATE_RATIO;
      if (totalSize <= MAX_UNPACKED_BYTES) return false;
      const limit = `${MAX_UNPACKED_BYTES / 2 ** 20} MB`;
      throw new BetahatError(
        'too-large',
        `The workbook unpacks to more than ${limit}. Save the sheet that you need as CSV.`,
      );
    },
  });
  return { bytes, partSizes };
}

/** Returns the text of the part at `path`, or an empty string if the archive has none. */
export function readPart({ bytes }: Archive, path: string | undefined): string {
  const [part] = Object.values(unzipSync(bytes, { filter: ({ name }) => name === path }));
  return part ? new TextDecoder().decode(part) : '';
}
