import { dirname } from 'node:path';
import type { Entry } from '../project/settings-document';
import { entryOf, findProjectRoot, keyOfFile, namedFiles, readDocument } from '../project/settings-file';

export interface SavedSettings extends Entry {
  /** The `blindspot.json` that has an entry for the file. */
  path?: string;
  /** Every file that it names. */
  namedFiles?: string[];
}

export const noSettings: SavedSettings = { settings: {}, unknownKeys: [] };

/** From the first `blindspot.json` that lists the file, looking upward from the working folder and then from the file. */
export async function savedSettings(file: string): Promise<SavedSettings> {
  for (const start of [process.cwd(), dirname(file)]) {
    let root = await findProjectRoot(start);
    while (root !== undefined) {
      const document = await readDocument(root);
      const key = await keyOfFile(document, file);
      if (key !== undefined)
        return { ...entryOf(document, key), path: document.path, namedFiles: namedFiles(document) };
      root = dirname(root) === root ? undefined : await findProjectRoot(dirname(root));
    }
  }
  return noSettings;
}
