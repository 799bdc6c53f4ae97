import { deviation, greatest, sort } from 'd3-array';
import { fewLabelsOf } from '../../table/labels';
import { association, hasAtMost, medianOf, memoised, sampleRows } from '../../table/statistics';
import { isNumber, take, type NumberColumn } from '../../table/table';
import { hintsOf, means } from '../columns/column-names';
import type { Feature } from '../dataset';
import { actsAsInput, unexplainedBy } from '../model/relations';
import { fewestRows, isBeyondChance, leftOver, likeness } from '../model/separation';
import { soundsDerived } from './causes';
import { inOrder, isBandOf, mostBands, type Ordered } from './leak-tests';
import { knowledgeOf, mostParts, suspectsAmong, type Leaks, type Sample } from './sample';

// One test for every column that was worked out from the truth, an error or a score together with one feature:
// a price per area, a return, the cost of an error, an expected loss. Its unit and its scale do not matter.

type Way = (quantity: number, partner: number) => number;

const difference: Way = (quantity, partner) => quantity - partner;
const ratio: Way = (quantity, partner) => quantity / partner;
const product: Way = (quantity, partner) => quantity * partner;
const otherEnd: Way = (quantity, partner) => 2 * quantity - partner;
const alone: Way = (quantity) => quantity;
export const plainWays: Way[] = [difference, ratio, (quantity, partner) => quantity + partner];
const errorWays: Way[] = [product, ratio].flatMap((way) => [way, (error, partner) => way(error ** 2, partner)]);

const [orderedRows, steps, mostTerms] = [600, 50, 8];

/** Of the column, a partner and a way, it says whether the column was worked out last. */
type Direction = (own: NumberColumn, partner: NumberColumn, way: Way) => boolean;

/**
 * The numbers that give a quantity back, once that is joined with a partner: in their order, most rows lie on the line
 * between their neighbours, to a tenth of what a `guess` at the quantity or at the partner is off by.
 */
function madeFrom(
  { features, numbers }: Sample,
  [quantity, guess = quantity.toReversed()]: readonly Float64Array[],
  ways: readonly Way[],
  cameLast: Direction,
  knowledge = knowledgeOf([quantity]),
): Feature[] {
  // One row for each value, since a truth that is mostly 0 is matched by anything times 0; and from all over the file.
  const scattered = sort(sampleRows(quantity.length, orderedRows), (row) => (row * Math.SQRT2) % 1);
  const rows = [...new Map(scattered.map((row) => [quantity[row], row])).values()];
  return suspectsAmong(features, knowledge).filter((own) => {
    if (!isNumber(own) || hasAtMost(own.values, fewestRows / 2)) return false;
    const usable = rows.filter((row) => own.values[row] && Number.isFinite(quantity[row]));
    const order = sort(usable, (row) => -own.values[row]);
    const reach = Math.ceil(order.length / steps);
    const gives = (way: Way, partner: Float64Array): boolean => {
      const joined = (row: number): number => way(quantity[row], partner[row]);
      const hits = [0, 0];
      for (let at = 0; at + 2 * reach < order.length && at <= 3 * Math.max(...hits) + fewestRows / 2; at++) {
        const [high, row, low] = [order[at], order[at + reach], order[at + 2 * reach]];
        const rise = joined(high) - joined(low);
        const share = (own.values[row] - own.values[low]) / (own.values[high] - own.values[low]);
        const gap = Math.abs(joined(low) + share * rise - joined(row));
        const byQuantity = Math.abs(joined(row) - way(guess[row], partner[row]));
        const byPartner = Math.abs(joined(row) - way(quantity[row], partner[low])) || Infinity;
        if (gap < Math.min(leftOver * byQuantity, leftOver * byPartner, Math.abs(rise) / 2)) hits[+(rise > 0)]++;
      }
      return Math.max(...hits) > Math.max(fewestRows, order.length) / 2;
    };
    return numbers.some((partner) => ways.some((way) => gives(way, partner.values) && cameLast(own, partner, way)));
  });
}

function madeFromTruth(sample: Sample, truth: Float64Array): Feature[] {
  const { features, numbers, output, knowledge } = sample;
  // Either of the two follows from the truth and the other. The model's input is the one that knows little of its error.
  // Two that know alike are the truth's parts or its ends, unless the model was given them.
  const cameLast: Direction = (own, partner, way) =>
    way === alone ||
    knowledge(partner) < knowledge(own) / 2 ||
    (partner !== own && knowledge(partner) < 2 * knowledge(own) && !actsAsInput(own, output, features));
  const rows = sampleRows(truth.length, orderedRows / 2);
  const formsOf = memoised(({ values }: NumberColumn): Ordered[] =>
    [(_: number, partner: number) => partner, difference, ratio].map((way) =>
      inOrder({ name: 'theTruth', at: (row) => way(truth[row], values[row]), isComputed: true }, rows),
    ),
  );
  const isJointBand = (own: Feature): boolean => {
    const forms = numbers.filter((partner) => partner !== own).map(formsOf);
    const isJoint = forms.some(([, ...joint]) => joint.some((each) => isBandOf(own, each, true)));
    // The bands of a feature stay with it.
    return isJoint && !forms.some(([partner]) => isBandOf(own, partner));
  };
  return [
    ...madeFrom(sample, [truth, output.values], [alone, ...plainWays, product, otherEnd], cameLast, knowledge),
    ...suspectsAmong(features, knowledge).filter((own) => fewLabelsOf(own, mostBands) && isJointBand(own)),
  ];
}

/** With the part, a tenth is left of what is left with the guess. Terms are picked one by one, for what they explain of the rest. */
function isSum([own, part, guess, ...pool]: readonly Float64Array[]): boolean {
  const terms: Float64Array[] = [];
  for (let left = unexplainedBy(own, [part]); terms.length < Math.min(mostTerms, own.length / 10);) {
    const next = greatest(pool, (each) => likeness(each, left));
    if (!next || !isBeyondChance(association(next, left))) return false;
    terms.push(next);
    left = unexplainedBy(own, [part, ...terms]);
    const guessed = unexplainedBy(own, [guess, ...terms]);
    // A plane through a few outliers mends the squares, and not the usual row.
    const sizes = [deviation, (gaps: Float64Array) => medianOf(gaps.map(Math.abs))];
    if (sizes.every((size) => Number(size(left)) + 1e-9 * Number(size(own)) < leftOver * Number(size(guessed))))
      return true;
  }
  return false;
}

/** No values tell "truth = a + b" from "b = truth − a", and the first makes b a cause that the model overlooks. */
const namesSum = (own: Feature): boolean => soundsDerived(own) || means(hintsOf(own).words.at(-1) ?? '', 'sum');

/**
 * The columns that are a weighted sum or a product of the `part` and several features, such as a profit or a total of
 * points. Any term follows from the others, so the one that came last is no input, and knows most: of the model's misses,
 * twice as much as the others, where there is a `guess`, and otherwise of the part.
 */
export function sumsWith(sample: Sample, part: Float64Array, guess?: Float64Array): Feature[] {
  const { features, output } = sample;
  const [knowledge, lead] = guess ? [sample.knowledge, 2] : [knowledgeOf([part]), 1];
  const numbers = sample.numbers.filter(({ values }) => values !== part);
  const suspects = suspectsAmong(numbers.filter(namesSum), knowledge).slice(0, mostParts);
  return suspects.filter((own) => {
    const terms = numbers.filter((other) => lead * knowledge(other) < knowledge(own)).map(({ values }) => values);
    const isSumOn = (scale: (value: number) => number): boolean => {
      const isKnown = (row: number): boolean => Number.isFinite(scale(own.values[row]) + scale(part[row]));
      const rows = sampleRows(part.length, orderedRows / 2).filter(isKnown);
      const whole = terms.filter((values) => rows.every((row) => Number.isFinite(scale(values[row]))));
      const all = [own.values, part, guess ?? new Float64Array(part.length), ...whole];
      return isSum(all.map((values) => take(values, rows).map(scale)));
    };
    // What the model has no notion of is a cause of the truth that it overlooks.
    const link = association(own.values, output.values);
    const holdsOutput = isBeyondChance(link) && Math.abs(link.correlation) > knowledge(own) / 4;
    return holdsOutput && [Number, Math.log].some(isSumOn) && !actsAsInput(own, output, features);
  });
}

export function jointLeaks(sample: Sample): Leaks[] {
  const { truth, events = truth, output, score, errorSizes, misses } = sample;
  const errors = errorSizes ? [misses[0], errorSizes] : [];
  const knowledge = knowledgeOf(errors);
  // An error may itself be the product of two features. Of the three, the two that are least alike came first.
  const isAfterError: Direction = (own, partner) =>
    knowledge(partner) < 0.9 * Math.min(knowledge(own), likeness(own.values.map(Math.abs), partner.values));
  // Debt is a multiple of a score that is debt over income, so here the name must speak too.
  const isNamed: Direction = (own, partner) =>
    partner !== own &&
    (soundsDerived(own) || hintsOf(own).subject.some((word) => hintsOf(partner).subject.includes(word)));
  const shares = score ? [score, score.map((share) => 1 - share)] : [];
  return [
    ['theTruth', truth ? madeFromTruth(sample, truth) : []],
    ['theTruth', events ? sumsWith(sample, events, output.values) : []],
    ['theScore', shares.flatMap((each) => madeFrom(sample, [each], [product], isNamed))],
    ['theError', errors.flatMap((each) => madeFrom(sample, [each], errorWays, isAfterError))],
  ];
}
