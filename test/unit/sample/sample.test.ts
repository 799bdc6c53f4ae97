import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sampleFiles, sampleFolder } from '../../../bench/make-sample';

describe('the sample', () => {
  it('is what its generator writes', () => {
    for (const [name, text] of Object.entries(sampleFiles())) {
      const committed = readFileSync(join(sampleFolder, name), 'utf8').replaceAll('\r\n', '\n');
      assert.ok(committed === text, `${name} is stale: run "npx tsx bench/make-sample.ts".`);
    }
  });
});
