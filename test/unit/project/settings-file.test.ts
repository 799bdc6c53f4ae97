import assert from 'node:assert/strict';
import { existsSync, lstatSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { UserError } from '../../../src/model/message';
import { editJson } from '../../../src/project/json-edits';
import { auditRequest, rulesRequest } from '../../../src/project/requests';
import { entryOf, findListing, readDocument, updateFileSettings } from '../../../src/project/settings-file';
import { refusalIn, refusedWith } from '../../support/wording';
import { scratchFolder } from '../cli/scratch-folder';

describe('blindspot.json', () => {
  const folder = scratchFolder();
  const write = (text) => writeFileSync(folder.path('blindspot.json'), text);
  const read = () => readFileSync(folder.path('blindspot.json'), 'utf8');
  async function load(file = 'p.csv') {
    const { document, key } = await findListing(folder.path(file), folder.path());
    return entryOf(document, key).settings;
  }
  const updateWith = (patchOf, file = 'p.csv') => updateFileSettings(folder.path(), folder.path(file), patchOf);
  const update = (patch, file) => updateWith(() => patch, file);
  const withEntry = (entry) => `{\n"version": 1,\n"files": { "p.csv": {\n${entry}\n} } }`;
  const pin = (le) => ({ conditions: [{ column: 'age', le }] });

  it('opens the frozen version 1 file whole', async () => {
    write(readFileSync(join(import.meta.dirname, 'version-1.json')));
    const { files } = parse(read());
    for (const [file, paths] of [
      ['out/loans.csv', ['join', 'taxonomy']],
      ['out/ranks.parquet', ['test', 'baselineFile']],
    ]) {
      const absolute = Object.fromEntries(paths.map((key) => [key, folder.path(files[file][key])]));
      assert.deepEqual(await load(file), { ...files[file], ...absolute });
    }
  });

  it('is created only when there is something to save, with relative paths', async () => {
    assert.deepEqual(await update({ metric: null }), {});
    assert.equal(existsSync(folder.path('blindspot.json')), false);
    const settings = await update({ join: folder.path('sub/t.csv'), truth: 'y' }, 'sub/p.csv');
    assert.deepEqual(settings, { join: folder.path('sub/t.csv'), truth: 'y' });
    assert.deepEqual(JSON.parse(read()), { version: 1, files: { 'sub/p.csv': { join: 'sub/t.csv', truth: 'y' } } });
  });

  it('keeps comments, layout, line ends, the byte order mark and unknown keys', async () => {
    const lines = (...entry) =>
      [
        '\uFEFF// top',
        '{',
        '\t"version":1, "team": "risk",',
        '\t"files": {',
        '\t\t".\\\\p.csv": {',
        ...entry,
        '\t\t}',
        '\t}',
        '}',
      ].join('\r\n');
    const keptPin = '\t\t\t\t{"conditions":[{"column":"age","le":30}], "ticket": 7 /* why */}';
    write(
      lines(
        '\t\t\t"truth" : "y", // agreed',
        '\t\t\t"metric": "fpr",',
        '\t\t\t"pins": [',
        '\t\t\t\t{"conditions":[{"column":"age","le":20}]},',
        keptPin,
        '\t\t\t] // last',
      ),
    );
    await update({ truth: 'z', metric: null, pins: [pin(30), pin(40)], seed: 2 });
    assert.equal(
      read(),
      lines(
        '\t\t\t"truth" : "z", // agreed',
        '\t\t\t"pins": [',
        `${keptPin},`,
        '\t\t\t\t{ "conditions": [{ "column": "age", "le": 40 }] }',
        '\t\t\t], // last',
        '\t\t\t"seed": 2',
      ),
    );
  });

  it('edits any JSON into any other, and keeps the comments around it', () => {
    const record = fc.dictionary(fc.constantFrom('a', 'b', 'c'), fc.jsonValue({ maxDepth: 2 }));
    const plain = (value) => JSON.parse(JSON.stringify(value).replaceAll('__proto__', 'p'));
    const property = fc.property(
      record.map(plain),
      record.map(plain),
      fc.constantFrom(0, 2),
      (before, after, indent) => {
        const text = JSON.stringify(before, null, indent).replace(/\n?}$/, ' // note\n}');
        const edited = editJson(text, [], before, after);
        assert.deepEqual(JSON.parse(edited.replace('// note', '')), after);
        assert.match(edited, /\/\/ note\n/);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('loses none of several updates made at once, and writes through a link', async () => {
    writeFileSync(folder.path('real.json'), '{"version":1}');
    symlinkSync('real.json', folder.path('blindspot.json'));
    await Promise.all([1, 2, 3].map((le) => updateWith(({ pins = [] }) => ({ pins: [...pins, pin(le)] }))));
    assert.deepEqual((await load()).pins, [pin(1), pin(2), pin(3)]);
    assert.ok(lstatSync(folder.path('blindspot.json')).isSymbolicLink());
  });

  it('keeps a column called __proto__', async () => {
    await update({ cuts: JSON.parse('{"__proto__":[1]}') });
    assert.deepEqual(Object.entries((await load()).cuts), [['__proto__', [1]]]);
  });

  for (const [name, text, message] of [
    ['broken JSON', '{\n"version": 1\n"files": {}}', /line 3: comma expected/],
    ['a newer version', '{\n"version": 2, "files": 3}', /line 2: version 2 comes from a newer/],
    ['no version', '{}', /must say "version": 1/],
    ['UTF-16', Buffer.from('\uFEFF{"version":1}', 'utf16le'), /not UTF-8/],
    ['a misspelt key', withEntry('"pin": []'), /line 4: "pin" is not a setting. Did you mean "pins"/],
    ['swapped letters', withEntry('"pins": [{"conditions": [], "limti": 1}]'), /Did you mean "limit"/],
    ['a misspelt bound', withEntry('"pins": [{"conditions": [{"column":"a","lte":1}]}]'), /a condition has/],
    ['a repeated key', withEntry('"pins": [],\n"pins": []'), /line 5: "pins" appears twice/],
    ['a wrong value', withEntry('"support": 5'), /line 4: "support" is wrong/],
    ['a misplaced setting', '{"version":1,"pins":[]}', /Move it under/],
    ['one file listed twice', '{"version":1,"files":{"p.csv":{},"./p.csv":{}}}', /also listed/],
  ]) {
    it(`reports ${name} and leaves the file alone`, async () => {
      write(text);
      const isReported = refusedWith(message);
      await assert.rejects(load(), isReported);
      await assert.rejects(update({ truth: 'y' }), isReported);
      assert.deepEqual(readFileSync(folder.path('blindspot.json')), Buffer.from(text));
    });
  }

  it('refuses to save a wrong value', async () => {
    await assert.rejects(update({ support: 7 }), UserError);
    assert.equal(existsSync(folder.path('blindspot.json')), false);
  });

  it('names unknown keys, but not notes', async () => {
    write(withEntry('"_why": "x", "pins": [{"conditions": [], "atMost": 1}]'));
    const { unknownKeys } = entryOf(await readDocument(folder.path()), 'p.csv');
    assert.equal(unknownKeys.length, 1);
    assert.match(refusalIn(unknownKeys[0]).message, /line 4: "atMost"/);
  });

  it("keeps the audit's support out of the rules, and pins out of both", () => {
    const settings = { truth: 'y', support: 0.2, metric: 'fpr', rules: { bins: 3 }, pins: [] };
    assert.deepEqual(auditRequest('p.csv', settings).options, { truth: 'y', support: 0.2, metric: 'fpr' });
    assert.deepEqual(rulesRequest('p.csv', settings).options, { truth: 'y', bins: 3 });
  });
});
