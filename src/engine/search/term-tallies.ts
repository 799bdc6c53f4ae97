import { documentOfRows, type DocumentColumn } from '../table/documents';
import { lexiconOf, type Lexicon } from '../table/lexicon';
import { RowSet } from '../table/row-set';
import { memoised } from '../table/statistics';
import { contrastOf, emptyTally, varianceOf, type Tally } from '../table/tally';
import { kindsOfRow, type SplitSample } from './trees/histogram';

export interface TalliedTerm {
  /** In the lexicon, where the commonest come first. */
  readonly number: number;
  readonly tally: Tally;
}

/** Most of a lexicon of over so many terms lies within two standard errors, and is not worth scoring; the commonest always are. */
const [manyTerms, commonestTerms] = [2000, 20];

function addRows(totals: Int32Array, column: DocumentColumn, rows: Uint32Array, step: number): Int32Array {
  const [{ starts, held }, documents] = [lexiconOf(column), documentOfRows(column)];
  for (let index = 0; index < rows.length; index++) {
    const document = documents[rows[index]];
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) totals[held[at]] += step;
  }
  return totals;
}

const countEveryRow = memoised((column: DocumentColumn) => {
  // Its rows are the documents.
  if (column.kind === 'text' && !column.origin) return lexiconOf(column).counts;
  const rows = new Uint32Array(documentOfRows(column).length).map((_, row) => row);
  return addRows(new Int32Array(lexiconOf(column).terms.length), column, rows, 1);
});

/** Adds each row's outcome and its square, times `sign`, to each of its terms. */
function addOutcomes(
  moments: Float64Array,
  column: DocumentColumn,
  rows: Uint32Array,
  outcomes: Float64Array,
  sign: number,
): Float64Array {
  const [{ starts, held }, documents] = [lexiconOf(column), documentOfRows(column)];
  for (let index = 0; index < rows.length; index++) {
    const document = documents[rows[index]];
    const value = sign * outcomes[rows[index]];
    if (!value) continue;
    const square = sign * value * value;
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) {
      const place = 2 * held[at];
      moments[place] += value;
      moments[place + 1] += square;
    }
  }
  return moments;
}

function areOpposite(left: Float64Array, right: Float64Array): boolean {
  for (let row = 0; row < left.length; row++) if ((left[row] || 0) !== -(right[row] || 0)) return false;
  return true;
}

const lastSummed = new WeakMap<DocumentColumn, { outcomes: Float64Array; moments: Float64Array }>();

const momentsOfEveryRow = memoised((outcomes: Float64Array) =>
  memoised((column: DocumentColumn): Float64Array => {
    const last = lastSummed.get(column);
    // A test's two tails are searched in turn, and differ only in the sign of each sum.
    if (last && areOpposite(outcomes, last.outcomes)) return last.moments.map((each, at) => (at % 2 ? each : -each));
    const moments = new Float64Array(2 * lexiconOf(column).terms.length);
    lastSummed.set(column, { outcomes, moments });
    return addOutcomes(moments, column, kindsOfRow(outcomes).nonZero.indices(), outcomes, 1);
  }),
);

/** By term. An audit tallies hundreds of times, and fresh memory would cost more than the sums. */
const scratchOf = memoised(({ terms: { length } }: Lexicon) => ({
  rows: new Int32Array(length),
  undefinedCounts: new Int32Array(length),
  moments: new Float64Array(2 * length),
}));

/** `counted` holds the table's other rows where those are far fewer. */
const listsOf = memoised(({ rows, outcomes }: SplitSample) => {
  const { defined, nonZero } = kindsOfRow(outcomes);
  const areAbsent = rows.size > 0.6 * rows.rowCount;
  return {
    counted: { rows: (areAbsent ? RowSet.all(rows.rowCount).without(rows) : rows).indices(), areAbsent },
    nonZero: rows.and(nonZero).indices(),
    undefinedRows: rows.without(defined).indices(),
  };
});

/** The terms that part these rows. Costs a step for each term of each row, or of each other row where those are far fewer. */
export function talliedTerms(column: DocumentColumn, sample: SplitSample, leastRows = 1): TalliedTerm[] {
  const { outcomes, tally: all } = sample;
  const { counted, nonZero, undefinedRows } = listsOf(sample);
  const { rows, undefinedCounts, moments } = scratchOf(lexiconOf(column));
  if (counted.areAbsent) {
    rows.set(countEveryRow(column));
    moments.set(momentsOfEveryRow(outcomes)(column));
    addRows(rows, column, counted.rows, -1);
    addOutcomes(moments, column, counted.rows, outcomes, -1);
  } else {
    addRows(rows.fill(0), column, counted.rows, 1);
    addOutcomes(moments.fill(0), column, nonZero, outcomes, 1);
  }
  addRows(undefinedCounts.fill(0), column, undefinedRows, 1);

  const dull = rows.length > manyTerms ? (4 * varianceOf(all)) / all.defined : -Infinity;
  const tallied: TalliedTerm[] = [];
  const tally = emptyTally();
  for (let number = 0; number < rows.length; number++) {
    if (rows[number] < leastRows || rows[number] === all.rows) continue;
    tally.defined = rows[number] - undefinedCounts[number];
    tally.sum = moments[2 * number];
    if (number >= commonestTerms && contrastOf(tally, all) < dull) continue;
    tallied.push({
      number,
      tally: { rows: rows[number], defined: tally.defined, sum: tally.sum, squares: moments[2 * number + 1] },
    });
  }
  return tallied;
}
