import { sort } from 'd3-array';
import { termAxis, type Axis, type CategoryAxis } from '../features/axis';
import type { DocumentColumn } from '../table/documents';
import { lexiconOf } from '../table/lexicon';
import { contrastOf, tallyWithout, type Tally } from '../table/tally';
import { holdsCode, newTermColumn, termColumns } from '../table/terms';
import { rowsIn } from './region';
import { leastDefined } from './scan';
import { talliedTerms, type TalliedTerm } from './term-tallies';
import { splitSample, type SplitSample } from './trees/histogram';

// A text has too many words to give each an axis. Every search, on real or on shuffled outcomes, picks its own few from
// the whole lexicon, so the chance test pays for all of them.

type Worth = (tally: Tally) => number;

const termsPerColumn = 12;
/** In more rows than this, a term that matters shows more than the best of noise does, and the others only cost time. */
const [tallRows, beyondNoise] = [20_000, 3];

/** The numbers of the terms whose rows, or whose other rows, are worth most, and more than `least`. */
function bestTerms(
  column: DocumentColumn,
  tallied: readonly TalliedTerm[],
  all: Tally,
  worthOf: Worth,
  most: number,
  least: number,
): number[] {
  const best: { number: number; worth: number; rows: number }[] = [];
  const sayingOf = (number: number): number => {
    const words = lexiconOf(column).terms[number].split(' ');
    return Math.max(...words.map(({ length }) => length)) - words.length / 2;
  };
  for (const { number, tally } of tallied) {
    const worth = Math.max(worthOf(tally), worthOf(tallyWithout(all, tally)));
    if (!(worth > least && worth >= (best[most - 1]?.worth ?? least))) continue;
    // The words of a template all stand in the same rows, and would crowd out the others. The longest says most.
    const twins = column.isList ? [] : best.filter((other) => other.worth === worth && other.rows === tally.rows);
    const weaker = twins.find((other) => sayingOf(other.number) < sayingOf(number));
    const place = weaker ? best.indexOf(weaker) : best.findLastIndex((other) => other.worth >= worth) + 1;
    if (twins.length === 2 && weaker) best.splice(best.indexOf(twins[1]), 1);
    if (twins.length < 2 || weaker) best.splice(place, 0, { number, worth, rows: tally.rows });
    best.length = Math.min(best.length, most);
  }
  return best.map(({ number }) => number);
}

function axesOf(column: DocumentColumn, numbers: readonly number[]): CategoryAxis[] {
  const { terms } = lexiconOf(column);
  return termColumns(
    column,
    numbers.map((number) => terms[number]),
  ).map(termAxis);
}

export function bestTermAxes(
  column: DocumentColumn,
  sample: SplitSample,
  worthOf: Worth,
  most: number,
): CategoryAxis[] {
  return axesOf(column, bestTerms(column, talliedTerms(column, sample), sample.tally, worthOf, most, -Infinity));
}

/** What two terms must reach together, where worths are log-likelihood ratios. */
export interface Pairing {
  readonly bar: number;
  /** For each term, beside a word's freedom. */
  readonly price: number;
}

/** Noise gives about three terms whose worth comes within `leadSlack` of the log of their rank, whatever the lexicon's size. */
const [mostLeads, leadSlack] = [4, 1];
/** A lead of more rows must promise more, so that noise costs no more time in a tall table. */
const cheapRows = 2000;

/**
 * Terms that beat the bar in pairs. Each half of a pair stands out a little alone, and the less so the commoner it is. But
 * common terms are few, so those that stand out for their rank are the leads, and each picks a partner on its own rows.
 */
function pairedTerms(
  column: DocumentColumn,
  tallied: readonly TalliedTerm[],
  { rows, outcomes }: SplitSample,
  worthOf: Worth,
  pairing: Pairing,
): number[] {
  const leads = tallied.flatMap(({ number, tally }) => {
    const worth = worthOf(tally);
    const promise = worth + leadSlack - Math.log((number + 1) * Math.max(1, tally.rows / cheapRows));
    return worth > 0 && promise > 0 ? { number, worth, promise } : [];
  });
  return sort(leads, ({ promise }) => -promise)
    .slice(0, mostLeads)
    .flatMap(({ number, worth }) => {
      const axis = termAxis(newTermColumn(column, lexiconOf(column).terms[number]));
      const price = pairing.price + (axis.freedom ?? 0);
      const own = splitSample(rowsIn(rows, [{ axis, codes: [holdsCode] }]), outcomes);
      const least = Math.max(pairing.bar + price, worth) + price;
      return bestTerms(column, talliedTerms(column, own, leastDefined), own.tally, worthOf, 1, least).flatMap(
        (partner) => [number, partner],
      );
    });
}

const leastLikelihoodOf = (column: DocumentColumn, { tally }: SplitSample): number =>
  tally.rows > tallRows ? Math.log(lexiconOf(column).terms.length) + beyondNoise : -Infinity;

/**
 * Each axis of a text's or a list's length is followed by those of its best terms on these rows. The default for the
 * `least` that a term must be worth suits a log-likelihood ratio.
 */
export function withTermAxes(
  axes: readonly Axis[],
  sample: SplitSample,
  worthOf: Worth,
  { least, pairing }: { least?: number; pairing?: Pairing } = {},
): Axis[] {
  return axes.flatMap((axis) => {
    const column = axis.kind === 'number' && axis.feature.lengthOf;
    if (!column) return axis;
    const tallied = talliedTerms(column, sample);
    const alone = bestTerms(
      column,
      tallied,
      sample.tally,
      worthOf,
      termsPerColumn,
      least ?? leastLikelihoodOf(column, sample),
    );
    const paired = pairing ? pairedTerms(column, tallied, sample, worthOf, pairing) : [];
    return [axis, ...axesOf(column, [...new Set([...alone, ...paired])])];
  });
}

/** Their contrast, for rows that are enough. */
export const contrastWith =
  (all: Tally, minRows: number) =>
  (part: Tally): number =>
    part.rows < minRows ? -Infinity : contrastOf(part, all);
