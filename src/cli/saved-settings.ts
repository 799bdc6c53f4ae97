import type { Entry } from '../project/settings-document';
import { entryOf, keyOfFile, namedFiles, readDocument, rootListing } from '../project/settings-file';

export interface SavedEntry extends Entry {
  /** The `blindspot.json` that has an entry for the file. */
  path?: string;
  /** Every file that it names. */
  namedFiles?: string[];
}

export const noSettings: SavedEntry = { settings: {}, unknownKeys: [] };

export async function savedSettings(file: string): Promise<SavedEntry> {
  const root = await rootListing([process.cwd()], file);
  if (root === undefined) return noSettings;
  const document = await readDocument(root);
  const key = await keyOfFile(document, file);
  return key === undefined
    ? noSettings
    : { ...entryOf(document, key), path: document.path, namedFiles: namedFiles(document) };
}
