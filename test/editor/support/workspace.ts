import { cpSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const projectRoot = resolve(import.meta.dirname, '../../..');
export const sampleFolder = join(projectRoot, 'media/sample');

/** A fresh folder with the sample in it. `files` maps further names to their content, or to `{ copy: path }`. */
export function createWorkspace(files = {}) {
  const folder = join(realpathSync(mkdtempSync(join(tmpdir(), 'blindspot-'))), 'project');
  cpSync(sampleFolder, folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content.copy && !Buffer.isBuffer(content)) cpSync(content.copy, path, { recursive: true });
    else writeFileSync(path, content);
  }
  return folder;
}
