import { documentOfRows, type DocumentColumn } from '../table/documents';
import { lexiconOf } from '../table/lexicon';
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

function addRows(totals: Float64Array, column: DocumentColumn, rows: Uint32Array, step: number): Float64Array {
  const [{ starts, held }, documents] = [lexiconOf(column), documentOfRows(column)];
  for (let index = 0; index < rows.length; index++) {
    const document = documents[rows[index]];
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) totals[held[at]] += step;
  }
  return totals;
}

const countEveryRow = memoised((column: DocumentColumn) => {
  const rows = new Uint32Array(documentOfRows(column).length).map((_, row) => row);
  return addRows(new Float64Array(lexiconOf(column).terms.length), column, rows, 1);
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

const noMoments = (column: DocumentColumn): Float64Array => new Float64Array(2 * lexiconOf(column).terms.length);
const momentsOfEveryRow = memoised((outcomes: Float64Array) =>
  memoised((column: DocumentColumn) =>
    addOutcomes(noMoments(column), column, kindsOfRow(outcomes).nonZero.indices(), outcomes, 1),
  ),
);

/** The terms that part these rows. Costs a step for each term of each row, or of each other row where those are far fewer. */
export function talliedTerms(column: DocumentColumn, sample: SplitSample, leastRows = 1): TalliedTerm[] {
  const { counted, nonZero, undefinedRows, outcomes, tally: all } = sample;
  const start = counted.areAbsent ? countEveryRow(column).slice() : new Float64Array(lexiconOf(column).terms.length);
  const rows = addRows(start, column, counted.rows, counted.areAbsent ? -1 : 1);
  const defined = undefinedRows.length > 0 ? addRows(rows.slice(), column, undefinedRows, -1) : rows;
  const moments = counted.areAbsent
    ? addOutcomes(momentsOfEveryRow(outcomes)(column).slice(), column, counted.rows, outcomes, -1)
    : addOutcomes(noMoments(column), column, nonZero.rows, outcomes, 1);

  const dull = rows.length > manyTerms ? (4 * varianceOf(all)) / all.defined : -Infinity;
  const tallied: TalliedTerm[] = [];
  const tally = emptyTally();
  for (let number = 0; number < rows.length; number++) {
    if (rows[number] < leastRows || rows[number] === all.rows) continue;
    tally.defined = defined[number];
    tally.sum = moments[2 * number];
    if (number >= commonestTerms && contrastOf(tally, all) < dull) continue;
    tallied.push({
      number,
      tally: { rows: rows[number], defined: tally.defined, sum: tally.sum, squares: moments[2 * number + 1] },
    });
  }
  return tallied;
}
