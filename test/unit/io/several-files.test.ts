import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { partName } from '../../../src/model/part-names';
import { said } from '../../support/wording';
import { contentOf, newFolder, read, readPath, refusal, save, times } from './files';

function folderOf(files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) save(content, name, folder);
  return folder;
}

describe('folders', () => {
  it('reads plain folders to any depth, and says so', async () => {
    const input = await readPath(
      folderOf({ 'EU/a/0.csv': 'x\n1\n', 'US/0.csv': 'x\n2\n', '_temporary/0.csv': 'x\n3\n' }),
    );
    assert.deepEqual(contentOf(input), { x: [1, 2] });
    assert.match(said(input.notices), /Read 2 files in the folders of/);
  });

  for (const name of ['part-0.csv', 'data_0.csv', '000000_0', '00000000.csv', `${'ab'.repeat(16)}-0.csv`])
    it(`takes ${name} for its partitioned table, unless it is set against another`, async () => {
      const folder = folderOf({
        [`a=1/b=u/${name}`]: 'x\n1\n',
        [`a=2/b=v/${name}`]: 'x\n2\n',
        'a=1/b=u/train.csv': 'x\n3\n',
        _SUCCESS: '',
      });
      const [first, second] = ['a=1/b=u', 'a=2/b=v'].map((inner) => join(folder, inner, name));
      const input = await readPath(first);
      assert.deepEqual(contentOf(input), { x: [1, 2], a: [1, 2], b: ['u', 'v'] });
      assert.match(said(input.notices), /which was read whole/);
      assert.equal((await readPath(first, { reference: second })).firstReferenceRow, 1);
    });

  for (const name of ['p.csv', '10.csv', '2024_01.csv', '20240131.csv', 'data_2024.csv'])
    it(`reads one run's ${name} alone`, async () => {
      const folder = folderOf({ [`rate=1/${name}`]: 'x\n1\n', [`rate=2/${name}`]: 'x\n2\n' });
      assert.deepEqual(contentOf(await readPath(join(folder, 'rate=1', name))), { x: [1] });
    });

  it('offers the same parts in the menus', () => {
    const { menus } = JSON.parse(readFileSync('package.json', 'utf8')).contributes;
    const clauses = Object.values(menus)
      .flat()
      .map(({ when = '' }) => when)
      .filter((when) => when.includes('_SUCCESS'));
    assert.deepEqual(
      clauses.map((when) => when.includes(String(partName))),
      [true, true],
    );
  });

  it('reads a part of one JSON line, and refuses a stray file of another format', async () => {
    const parts = { '0.json': '{"x":1,"t":[{"k":1}]}\n', '1.json': '{"x":2}\n{"x":3}\n' };
    assert.deepEqual(contentOf(await readPath(folderOf(parts))).x, [1, 2, 3]);
    await refusal(readPath(folderOf({ '0.csv': 'x\n1\n', 'metrics.json': '{"auc":1}' })), /formats differ/);
  });
});

describe('keys of over 256 characters', () => {
  const key = (row) => `${'Answer the question. '.repeat(20)}${row}`;
  for (const rows of [50, 2000])
    it(`joins ${rows} of them to 2,000`, async () => {
      const truth = save(`prompt,y\n${times(2000, (row) => `${key(1999 - row)},${1999 - row}\n`).join('')}`, 't.csv');
      const input = await read(`prompt,p\n${times(rows, (row) => `${key(row)},1\n`).join('')}`, {
        join: truth,
        on: 'prompt',
      });
      assert.deepEqual(contentOf(input).y, times(rows, Number));
    });
});

describe('two files with different decimal marks', () => {
  const point = (count) => `x,z,kind\n${times(count, (row) => `${row}.5,1.125,v1.2\n`).join('')}`;
  const comma = (count) => `x;z;kind\n${times(count, (row) => `${row},5;1,125;v1.2\n`).join('')}`;
  const lines = (count) => times(count, (row) => `{"x":${row}.5,"z":1.125,"kind":"v1.2"}\n`).join('');

  it('goes by the delimiters where the digits leave doubt', async () => {
    const [plain, european] = [(x) => `x,y\n${x},1\n`, (x) => `x;y\n${x};1\n`];
    const both = async (first, second) => contentOf(await read(first, { test: save(second, 'old.csv') })).x;
    assert.deepEqual(await both(european('1,5'), plain('2.125')), [1.5, 2.125]);
    assert.deepEqual(await both(plain('1.5'), european('2,125')), [1.5, 2.125]);
    assert.deepEqual(await both(european('1,200.5'), european('2,125')), [1200.5, 2125]);
  });

  for (const counts of [
    [4, 3000],
    [30, 30],
  ])
    it(`names the cause where ${counts[1]} rows of JSON follow ${counts[0]} with commas`, () => {
      const [first, second] = [comma(counts[0]), lines(counts[1])].map((text) => text.replace(/1[.,]125/g, '1'));
      return refusal(read(first, { reference: save(second, 'old.jsonl') }), /different decimal marks/);
    });

  const pairs = { 'point, comma': [point, comma], 'comma, point': [comma, point], 'JSON, comma': [lines, comma] };
  for (const [name, [first, second]] of Object.entries(pairs))
    for (const count of [4, 3000])
      it(`reads ${name} with ${count} rows`, async () => {
        const { x, z, kind } = contentOf(await read(first(count), { reference: save(second(4), 'old.csv') }));
        assert.deepEqual(
          x,
          [count, 4].flatMap((rows) => times(rows, (row) => row + 0.5)),
        );
        assert.deepEqual([...new Set([...z, ...kind])], [1.125, 'v1.2']);
      });
});
