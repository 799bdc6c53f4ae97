import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new empty folder for each test of the enclosing suite. */
export function scratchFolder() {
  let root;
  beforeEach(() => (root = realpathSync(mkdtempSync(join(tmpdir(), 'blindspot-')))));
  afterEach(() => rmSync(root, { recursive: true, force: true }));
  return { path: (name = '') => join(root, name) };
}
