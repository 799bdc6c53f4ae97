import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { withFieldNames } from '../../../src/engine/roles/columns/nested-names';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { lengthsOf } from '../../../src/engine/table/documents';
import { matchRows } from '../../../src/engine/table/match-rows';
import { takeColumn } from '../../../src/engine/table/table';
import { parsePython } from '../../../src/io/columns/python-literal';
import { pythonTools } from '../../support/conda';
import { said } from '../../support/wording';
import { contentOf, newFolder, read, readColumn, readPath, refusal, times } from './files';

const lines = (records) => records.map((record, n) => `${JSON.stringify({ ...record, n })}\n`).join('');
const csv = (cells) => `x,n\n${cells.map((cell, n) => `"${cell.replaceAll('"', '""')}",${n}\n`).join('')}`;
const named = ({ table }, name) => table.columns.find((column) => column.name === name);

describe('nested fields', () => {
  const objects = [{ lang: 'de', user: { age: 7 } }, null, { lang: 'en', new: true }];
  const fields = { 'x.lang': ['de', null, 'en'], 'x.user.age': [7, null, null], 'x.new': [null, null, 'True'] };
  const spelled = objects.map((object) => object && JSON.stringify(object));
  const files = {
    'JSON Lines': [lines(objects.map((x) => ({ x })))],
    'a JSON document': [JSON.stringify(objects.map((x, n) => ({ x, n })))],
    'strings of JSON': [lines(spelled.map((x) => ({ x }))), 'json'],
    'JSON in a CSV': [csv(spelled.map((cell) => cell ?? '')), 'json'],
    'dicts in a CSV': [csv(["{'lang': 'de', 'user': {'age': 7}}", '', "{'lang': 'en', 'new': True}"]), 'python'],
  };
  for (const [form, [content, cells]] of Object.entries(files))
    it(`become columns, from ${form}`, async () => {
      const input = await read(content);
      assert.deepEqual(contentOf(input), { ...fields, n: [0, 1, 2] });
      assert.deepEqual(named(input, 'x.user.age').written, { path: ['x', 'user', 'age'], ...(cells && { cells }) });
    });

  it("leave a name to the file's own column", async () => {
    const input = await read(lines(times(2, () => ({ a: { b: 1, 'c.d': 2, c: { d: 3 } }, 'a.b': 4 }))));
    assert.deepEqual(
      ['a.b', 'a.b (2)', 'a.c.d', 'a.c.d (2)'].map((name) => contentOf(input)[name][0]),
      [4, 1, 2, 3],
    );
    assert.deepEqual(named(input, 'a.c.d').written.path, ['a', 'c.d']);
    assert.match(said(input.notices), /named "a.b \(2\)"/);
  });

  it('say where a string lies in an object', async () => {
    const input = await read(lines(times(2, () => ({ a: { b: '{"c": 1}', tags: "['x', 'y']" } }))));
    assert.deepEqual(named(input, 'a.b.c').written, { path: ['a', 'b', 'c'], cells: 'json', cellsAt: 1 });
    assert.deepEqual(named(input, 'a.tags').written, { path: ['a', 'tags'], cells: 'python', cellsAt: 1 });
  });

  it('are missing where the parent is a plain value', async () => {
    const input = await read(lines([{ x: 'timeout' }, { x: { a: 1 } }, { x: { a: 2 } }]));
    assert.deepEqual(contentOf(input), { 'x.a': [null, 1, 2], n: [0, 1, 2] });
    assert.match(said(input.notices), /"x" holds objects, but other values in 1 row/);
  });

  it('are not made of a few objects among texts', async () => {
    const cells = ['{"a": 1}', 'no', 'yes', '{"a": 1} and more'];
    assert.deepEqual(contentOf(await read(csv(cells))).x, cells);
  });

  it('keep their rows where keys are sparse, and a late value changes a type', async () => {
    const records = times(9000, (row) => ({
      x: { id: row < 8999 ? row : 'z', ...(row % 4000 === 1 && { rare: row }) },
    }));
    const content = contentOf(await read(lines(records.map(({ x }, row) => ({ x: row === 0 ? null : x })))));
    assert.deepEqual(
      content['x.rare'],
      records.map(({ x }) => x.rare ?? null),
    );
    assert.deepEqual([content['x.id'][0], content['x.id'][8998]], [null, 8998]);
  });

  it('make a text and a list of the turns of a chat, without the replies', async () => {
    const [question, answer] = ['What is the capital of France?', 'The capital of France is Paris.'];
    const messages = [
      { role: 'user', content: question },
      { role: 'assistant', content: answer, calls: [{ name: 'map' }], reasoning: answer },
      { role: 'user', content: question },
    ];
    const input = await read(lines([{ messages }, { messages: [] }, {}]));
    assert.deepEqual(contentOf(input), {
      'messages.role': ['["user","assistant","user"]', '[]', null],
      'messages.content': [`${question}\n${question}`, null, null],
      n: [0, 1, 2],
    });
    assert.deepEqual(named(input, 'messages.role').written, { path: ['messages', 'role'], listAt: 0 });
    assert.match(said(input.notices), /"messages.calls" .* is left out/);
    assert.match(said(input.notices), /"messages.reasoning" .* is left out.*assistant/);
  });

  it('are all meant by the name of their object', async () => {
    const { table } = await read(lines(times(2, () => ({ a: { b: 1, c: { d: 2 } }, 'a.z': 3 }))));
    assert.deepEqual(withFieldNames({ ignore: ['a', 'n'], include: ['a.c'] }, table), {
      ignore: ['a.b', 'a.c.d', 'n'],
      include: ['a.c.d'],
    });
  });

  it('are refused where they are too deep or too many', async () => {
    const deep = times(17, String).reduce((inner) => ({ a: inner }), 1);
    await refusal(read(lines([{ x: deep }, {}])), /column "x".* 16 levels of nesting.*Leave that column out/);
    await refusal(read(`{"x": ${'['.repeat(20_000)}${']'.repeat(20_000)}}\n{}\n`), /16 levels of nesting/);
    await refusal(read(lines(times(5001, (row) => ({ x: { [`k${row}`]: 1 } })))), /column "x".* 5,000 nested fields/);
  });
});

describe('structs and maps', () => {
  const folder = newFolder();
  before(function () {
    this.timeout(900_000);
    execFileSync(pythonTools(), [join(import.meta.dirname, 'write-nested.py'), folder]);
  });

  for (const file of ['nested.parquet', 'nested.arrow'])
    it(`keep the declared types of their fields in ${file}`, async () => {
      const input = await readPath(join(folder, file));
      assert.deepEqual(contentOf(input), {
        'meta.lang': ['NA', null],
        'meta.p': [0.1, null],
        'meta.day': ['2024-01-31', null],
        'meta.user.age': [7, null],
        'counts.a': [0.1, null],
        'counts.b': [null, 0.2],
        tags: ['["x","y"]', '[]'],
        'turns.role': ['["user","bot"]', '[]'],
      });
      assert.deepEqual(named(input, 'counts.a').written, { type: 'float32', path: ['counts', 'a'], maps: [0] });
      assert.deepEqual([named(input, 'tags').isList, named(input, 'tags').written], [true, undefined]);
    });
});

describe('lists', () => {
  const notations = {
    JSON: [['["b", "a"]', '[]', '["c"]'], { cells: 'json' }],
    "Python's lists": [["['b', 'a']", '[]', "['c']"], { cells: 'python' }],
    tuples: [["('b', 'a')", '()', "('c',)"], { cells: 'python' }],
    sets: [["{'b', 'a'}", 'set()', "{'c'}"], { cells: 'python' }],
    "numpy's arrays": [["['b'\n 'a']", '[]', "['c']"], { cells: 'python', spaced: true }],
  };
  for (const [notation, [cells, written]] of Object.entries(notations))
    it(`are read from ${notation}`, async () => {
      const input = await read(csv([...cells, '']));
      assert.deepEqual(contentOf(input).x, ['["b","a"]', '[]', '["c"]', null]);
      assert.deepEqual([named(input, 'x').isList, named(input, 'x').written], [true, written]);
    });

  it('of one item have a length and items, and are plain labels as a truth or a prediction', async () => {
    const pet = (row) => (row % 2 ? 'cat' : 'dog');
    for (const spell of [String, (label) => `['${label}']`]) {
      const rows = times(200, (row) => `['${row % 5 ? 'py' : 'sql'}'],${spell(pet(row))},['${pet(row % 7 && row)}']`);
      const input = await read(`tags,label,prediction\n${rows.join('\n')}`);
      const count = (condition) => matchRows(input.table, [{ column: 'tags', ...condition }]).size;
      assert.deepEqual([count({ contains: 'sql' }), count({ part: 'length', gt: 1 })], [40, 0]);
      const { roles } = resolveDataset(input, {}, 'audit');
      assert.deepEqual([roles.task, roles.features], ['binary', ['tags']]);
    }
  });

  it('are read from joined tags that recur, under a name that says so', async () => {
    const tags = ['a,b', 'b,c', 'a,b,c', 'a', ''];
    const column = async (name, cells) => named(await read(csv(cells).replace('x', name)), name);
    for (const separator of [',', '; ', '|']) {
      const cells = tags.map((cell) => cell.replaceAll(',', separator));
      assert.deepEqual((await column('topics', cells)).written, { separator });
    }
    const plain = [
      ['status', tags],
      ['tags', [...tags, 'a;b']],
      ['names', ['Li,Ann', 'Li,Bo', 'Wu,Ann', 'Wu,Bo']],
      ['labels', ['tench,Tinca', 'hen', 'shark,Carcharodon', 'ray,torpedo']],
    ];
    for (const [name, cells] of plain) assert.equal((await column(name, cells)).isList, undefined, name);
  });

  it('are never cut short', async () => {
    const lists = times(200, (row) => times(2000, (item) => `t${row + item}`));
    const input = await read(lines(lists.map((x) => ({ x }))));
    assert.equal(named(input, 'x').isList, true);
    assert.deepEqual(
      contentOf(input).x.map((cell) => JSON.parse(cell)),
      lists,
    );
  });

  const others: Record<string, [string[], boolean]> = {
    'label ids': [['[3, 1]', '[2]'], true],
    "numpy's label ids": [['[3 1]', '[ 2 10  4]'], true],
    probabilities: [['[0.9, 0.1]', '[1, 0]'], false],
    'one-hot rows': [['[0, 1, 0]', '[1, 0, 0]'], false],
    bins: [['[0, 10]', '[11, 20]'], false],
    'single ids': [['[0]', '[1]'], true],
    'single tags': [["['sql']", "['py']"], true],
    'single scores': [['[0.5]', '[1]'], false],
    'words in brackets': [['[none]', '(a, b)'], false],
  };
  for (const [kind, [cells, isList]] of Object.entries(others))
    it(`${isList ? 'include' : 'do not include'} ${kind}`, async () =>
      assert.equal((await readColumn(cells)).isList ?? false, isList));
});

describe("Python's printed values", () => {
  const cases = {
    [String.raw`['it\'s', "a'b", '\xa0\n\\\U0001f600']`]: ["it's", "a'b", '\xa0\n\\😀'],
    '{0: -1e-05, 1: nan, 2: None, 3: (1, 2)}': { 0: -1e-5, 1: null, 2: null, 3: [1, 2] },
    "{'a': array(['x', 'y'], dtype=object), 'b': np.float64(0.5)}": { a: ['x', 'y'], b: 0.5 },
    '(1)': undefined,
    '[1-2]': undefined,
    "['a'": undefined,
    "['a'] b": undefined,
    "{'a': 1, 'b'}": undefined,
  };
  for (const [text, value] of Object.entries(cases))
    it(`${value ? 'include' : 'do not include'} ${text}`, () => assert.deepEqual(parsePython(text)?.value, value));
});

describe('texts', () => {
  const kinds = {
    category: [...times(40, (row) => ['a b', ' a b ', 'a\r\nb', 'e\u0301', 'é'][row % 5]), '  '],
    text: [...times(300, (row) => ` ${row} ${'😀 word '.repeat(row)}`), '  '],
  };
  for (const [kind, texts] of Object.entries(kinds))
    for (const [format, content, cells] of [
      ['CSV', csv(texts), texts],
      ['JSON Lines', lines([...texts, '', null].map((x) => ({ x }))), [...texts, '', null]],
    ] as const)
      it(`have the length that the file gives them, as a ${kind} column of ${format}`, async () => {
        const column = named(await read(content), 'x');
        const lengths = cells.map((text) => (text === null ? NaN : [...text].length));
        assert.deepEqual([column.kind, [...lengthsOf(column).values]], [kind, lengths]);
        assert.deepEqual([...lengthsOf(takeColumn(column, Uint32Array.of(1, 0))).values], [lengths[1], lengths[0]]);
      });

  it('lose no line end but the one of their row', async () =>
    assert.deepEqual(contentOf(await read('n,x\n1,"a\r\nb"\r\n2,c\r\n3,d\r4,e\n')).x, ['a\r\nb', 'c', 'd', 'e']));

  it('are refused past the limit of a cell, unless they hold a file', async () => {
    await refusal(read(lines([{ x: 'word '.repeat(200_001) }, {}])), /column "x".* 1,000,000 characters in one cell/);
    assert.equal((await read(lines([{ x: 'QUJD'.repeat(300_000) }, {}]))).table.rowCount, 2);
  });
});
