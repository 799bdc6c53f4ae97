import { codeCountOf, codesOf } from '../features/axis';
import { markCodes, type Clause } from '../features/clause';
import type { Sample } from '../search/row-layout';
import type { Codes } from '../table/table';
import { addOutcome, emptyTally, type Tally } from '../table/tally';

/** A bit for each row of the table, in the table's order, so that it outlasts any one search. */
export type RowSet = Int32Array;

const setsOfClauses = new WeakMap<Clause, RowSet>();

function rowsWithCodes(codes: Codes, isWanted: Uint8Array): RowSet {
  const set = new Int32Array(Math.ceil(codes.length / 32));
  for (let word = 0, row = 0; word < set.length; word++) {
    let bits = 0;
    for (const end = Math.min(codes.length, row + 32); row < end; row++) bits |= isWanted[codes[row]] << row;
    set[word] = bits;
  }
  return set;
}

/** One pass over the table, the first time that a clause is asked for. */
function rowsOfClause(clause: Clause): RowSet {
  let set = setsOfClauses.get(clause);
  if (!set) {
    const isWanted = new Uint8Array(codeCountOf(clause.axis));
    markCodes(clause, isWanted, 1);
    setsOfClauses.set(clause, (set = rowsWithCodes(codesOf(clause.axis), isWanted)));
  }
  return set;
}

/** Every `stride`th of so many rows. */
export function everyRow(count: number, stride = 1): RowSet {
  const set = new Int32Array(Math.ceil(count / 32));
  for (let row = 0; row < count; row += stride) set[row >>> 5] |= 1 << row;
  return set;
}

/** The rows that also meet every clause. */
export function inside(rows: RowSet, clauses: readonly Clause[]): RowSet {
  const kept = rows.slice();
  for (const set of clauses.map(rowsOfClause)) for (let word = 0; word < kept.length; word++) kept[word] &= set[word];
  return kept;
}

/** The rows that lie in none of the regions. */
export function outside(rows: RowSet, regions: readonly (readonly Clause[])[]): RowSet {
  const kept = rows.slice();
  for (const region of regions) {
    const set = inside(rows, region);
    for (let word = 0; word < kept.length; word++) kept[word] &= ~set[word];
  }
  return kept;
}

export function sizeOf(set: RowSet): number {
  let size = 0;
  for (let word = 0; word < set.length; word++) {
    const pairs = set[word] - ((set[word] >>> 1) & 0x55555555);
    const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    size += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}

/** `outcomes` is by row of the table. It costs as much as the set has rows. */
export function sampleOf(set: RowSet, outcomes: Float64Array): Sample {
  const rows = new Uint32Array(sizeOf(set));
  const values = new Float64Array(rows.length);
  for (let word = 0, next = 0; word < set.length; word++) {
    for (let bits = set[word]; bits !== 0; bits &= bits - 1) {
      const row = 32 * word + 31 - Math.clz32(bits & -bits);
      rows[next] = row;
      values[next++] = outcomes[row];
    }
  }
  return { rows, values };
}

/** As `sampleOf`, with nothing allocated. */
export function tallyOfSet(set: RowSet, outcomes: Float64Array): Tally {
  const tally = emptyTally();
  for (let word = 0; word < set.length; word++) {
    for (let bits = set[word]; bits !== 0; bits &= bits - 1)
      addOutcome(tally, outcomes[32 * word + 31 - Math.clz32(bits & -bits)]);
  }
  return tally;
}
