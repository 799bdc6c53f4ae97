import { termAxis, type Axis, type CategoryAxis } from '../features/axis';
import { documentOfRows, type DocumentColumn } from '../table/documents';
import { lexiconOf } from '../table/lexicon';
import { memoised } from '../table/statistics';
import { contrastOf, tallyWithout, varianceOf, type Tally } from '../table/tally';
import { termColumns } from '../table/terms';
import { kindsOfRow, type SplitSample } from './trees/histogram';

// A text has too many words to give each an axis. Every search, on real or on shuffled outcomes, picks its own few from
// the whole lexicon, so the chance test pays for all of them.

const [termsPerColumn, manyTerms] = [12, 2000];
/** In more rows than this, a term that matters shows more than the best of noise does, and the others only cost time. */
const [tallRows, beyondNoise] = [20_000, 3];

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

/** Costs a step for each term of each row, or of each other row where those are far fewer. */
function talliesOf(column: DocumentColumn, sample: SplitSample): (term: number) => Tally {
  const { counted, nonZero, undefinedRows, outcomes } = sample;
  const start = counted.areAbsent ? countEveryRow(column).slice() : new Float64Array(lexiconOf(column).terms.length);
  const rows = addRows(start, column, counted.rows, counted.areAbsent ? -1 : 1);
  const defined = addRows(rows.slice(), column, undefinedRows, -1);
  const moments = counted.areAbsent
    ? addOutcomes(momentsOfEveryRow(outcomes)(column).slice(), column, counted.rows, outcomes, -1)
    : addOutcomes(noMoments(column), column, nonZero.rows, outcomes, 1);
  return (term) => ({
    rows: rows[term],
    defined: defined[term],
    sum: moments[2 * term],
    squares: moments[2 * term + 1],
  });
}

/** The axes of the terms whose rows, or whose other rows, are worth most. */
export function bestTermAxes(
  column: DocumentColumn,
  sample: SplitSample,
  worthOf: (tally: Tally) => number,
  most = termsPerColumn,
  least = -Infinity,
): CategoryAxis[] {
  const [{ terms }, tallyOf] = [lexiconOf(column), talliesOf(column, sample)];
  // Most of a large lexicon lies within two standard errors, and is not worth scoring.
  const dull = (4 * varianceOf(sample.tally)) / sample.tally.defined;
  const best: { term: string; worth: number; rows: number }[] = [];
  for (let number = 0; number < terms.length; number++) {
    const tally = tallyOf(number);
    if (tally.rows === 0 || tally.rows === sample.tally.rows) continue;
    if (terms.length > manyTerms && contrastOf(tally, sample.tally) < dull) continue;
    const worth = Math.max(worthOf(tally), worthOf(tallyWithout(sample.tally, tally)));
    if (!(worth > (best[most - 1]?.worth ?? least))) continue;
    // The words of a template all stand in the same rows, and would crowd out the others.
    const isTwin =
      !column.isList && best.filter((other) => other.worth === worth && other.rows === tally.rows).length > 1;
    if (!isTwin)
      best.splice(best.findLastIndex((other) => other.worth >= worth) + 1, 0, {
        term: terms[number],
        worth,
        rows: tally.rows,
      });
    best.length = Math.min(best.length, most);
  }
  return termColumns(
    column,
    best.map(({ term }) => term),
  ).map(termAxis);
}

const leastLikelihoodOf = (column: DocumentColumn, { tally }: SplitSample): number =>
  tally.rows > tallRows ? Math.log(lexiconOf(column).terms.length) + beyondNoise : -Infinity;

/**
 * Each axis of a text's or a list's length is followed by those of its best terms on these rows. The default for what a
 * term must be worth suits a log-likelihood ratio.
 */
export function withTermAxes(
  axes: readonly Axis[],
  sample: SplitSample,
  worthOf: (tally: Tally) => number,
  least?: number,
): Axis[] {
  return axes.flatMap((axis) => {
    const column = axis.kind === 'number' && axis.feature.lengthOf;
    if (!column) return axis;
    return [axis, ...bestTermAxes(column, sample, worthOf, termsPerColumn, least ?? leastLikelihoodOf(column, sample))];
  });
}

/** Their contrast, for rows that are enough. */
export const contrastWith =
  (all: Tally, minRows: number) =>
  (part: Tally): number =>
    part.rows < minRows ? -Infinity : contrastOf(part, all);
