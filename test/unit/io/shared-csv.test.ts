import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { seededRandom } from '../../../src/engine/table/random';
import { cellText } from '../../../src/engine/table/table';
import { TableBuilder } from '../../../src/io/columns/table-builder';
import { CsvParser } from '../../../src/io/formats/csv';
import { SharedCsvParser } from '../../../src/io/formats/shared-csv';
import { readInput } from '../../../src/io/read-input';
import { hasCode, UserError } from '../../../src/model/message';
import { scratchFolder } from '../cli/scratch-folder';

/** By kind of column: its usual cell, and an odd one. */
const kinds = [
  [(random) => Math.floor(random() * 5), () => 'NA'],
  [(random) => Math.floor(random() * 1e6), () => '2.5'],
  [(random) => (random() * 100).toFixed(3), () => ''],
  [(random) => (random() * 100).toFixed(3), () => 'broken'],
  [(random) => `${(random() * 100).toFixed(2)}%`, () => '-'],
  [(random) => new Date(random() * 1e12).toISOString(), () => '2001-02-03T04:05:06+02:00'],
  [(random) => 'abc'[Math.floor(random() * 3)], () => '"two\nlines, ""quoted"""'],
  [(random) => 'abc'[Math.floor(random() * 3)], () => '"a \\"backslash\\""'],
  [(random) => `id${Math.floor(random() * 1e9)}`, () => 'é'],
  [(random, row) => `v${Math.floor((random() * row) / 4)}`, () => ''],
  [(random, row) => (row < 600 ? '' : `"{""a"": ${Math.floor(random() * 9)}}"`), () => 'None'],
];

function fileOf(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const columns = Array.from({ length: 2 + Math.floor(random() * 4) }, () => [...pick(kinds), pick([0, 0.001, 0.05])]);
  const header = columns.map((_, field) => `c${field}`).join();
  const oddLine = pick(['', header, '# remark', ','.repeat(columns.length - 1), '1,2,3,4,5,6,7']);
  const oddShare = pick([0, 0, 0.001]);
  const lines = Array.from({ length: 1500 + Math.floor(random() * 100) }, (_, row) =>
    random() < oddShare
      ? oddLine
      : columns.map(([usual, odd, share]) => (random() < share ? odd() : usual(random, row))).join(),
  );
  return [header, ...lines, ...pick([[], [''], [`Total${','.repeat(columns.length - 1)}7`, '']])].join('\n');
}

/** Its tasks are begun, and done, at random times. */
const teamOf = (random) => ({
  size: 1 + Math.floor(random() * 3),
  offer(task, input) {
    let state = 'waiting';
    return {
      withdraw: () => (state = state !== 'waiting' ? state : random() < 0.7 ? 'begun' : 'closed') === 'closed',
      isDone: () => random() < 0.5,
      result: () => structuredClone(task(input)),
      close() {},
    };
  },
});

function read(text, wrap) {
  const pass = (earlier) => {
    const builder = new TableBuilder(() => 1, earlier);
    const parser = wrap(new CsvParser('a.csv', builder));
    for (let start = 0; start < text.length; start += 300) parser.write(text.slice(start, start + 300));
    parser.end();
    builder.endFile({ name: 'a.csv' });
    builder.endInput();
    return builder;
  };
  try {
    const first = pass();
    const builder = first.needsAnotherPass ? pass(first) : first;
    const { columns, rowCount } = builder.finish({}, () => {});
    const textsOf = (column) => Array.from({ length: rowCount }, (_, row) => cellText(column, row));
    return {
      columns: columns.map((column) => (column.kind === 'text' ? textsOf(column) : column)),
      notices: builder.notices,
    };
  } catch (error) {
    if (error instanceof UserError) return error.failure;
    throw error;
  }
}

describe('a CSV file that threads share', () => {
  it('gives the table, the notices and the errors of one thread', () => {
    const seen = { taken: 0, refused: 0, errors: 0, notices: 0 };
    for (let seed = 1; seed <= 150; seed++) {
      const random = seededRandom(seed);
      const text = fileOf(random);
      const shared = read(text, (parser) => {
        const take = parser.takeDigest.bind(parser);
        parser.takeDigest = (digest) => (take(digest) ? ++seen.taken > 0 : ++seen.refused < 0);
        return new SharedCsvParser(parser, teamOf(random), () => {}, 500 + random() * 3000);
      });
      assert.deepEqual(
        shared,
        read(text, (parser) => parser),
        `seed ${seed}`,
      );
      if (!shared.columns) seen.errors++;
      else if (shared.notices.length > 0) seen.notices++;
    }
    for (const [what, count] of Object.entries(seen)) assert.ok(count > 0, what);
  });

  const folder = scratchFolder();
  /** Large enough to be shared. */
  const readLarge = (lineAt, team) => {
    const lines = Array.from({ length: 100_000 }, (_, row) => `${lineAt(row) ?? 'a'},${'b'.repeat(90)}`);
    writeFileSync(folder.path('a.csv'), `path,filler\n${lines.join('\n')}\n`, 'latin1');
    return readInput(folder.path('a.csv'), {}, () => {}, team);
  };

  it('names the first fault, though a later one was met before its block was parsed', async () => {
    const lineAt = (row) => ({ 20_000: 'a,a', 30_000: 'é' })[row];
    await assert.rejects(readLarge(lineAt, teamOf(seededRandom(1))), ({ failure }) =>
      hasCode(failure.message, 'fieldCount'),
    );
  });

  it('reads early backslashes in the dialect that a late one shows', async () => {
    const lineAt = (row) => (row === 60_000 ? '"say \\"no\\", twice"' : row % 1000 === 999 ? '"C:\\\\dir"' : undefined);
    for (const team of [undefined, teamOf(seededRandom(1))]) {
      const [{ levels }] = (await readLarge(lineAt, team)).table.columns;
      assert.deepEqual(levels.slice(1).sort(), ['C:\\dir', 'a', 'say "no", twice']);
    }
  });
});
