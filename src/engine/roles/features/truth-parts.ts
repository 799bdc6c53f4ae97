import { sort } from 'd3-array';
import { labelCount, labelsOf } from '../../table/labels';
import { cellsOf, isWithinUnit, memoised } from '../../table/statistics';
import { isNumber, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import type { Feature } from '../dataset';
import { actsAsInput } from '../model/relations';
import { fewestRows, isBeyondChance, likeness, mayTell, stretchesOf, strongest, tells } from '../model/separation';
import { besides, canTell, type ClassSample } from './class-sample';
import { plainWays } from './formulas';

// A column that was made from the truth need not match it exactly. It knows the truth far better than the model does,
// which none of the model's inputs can.

const mostParts = 6;

/** Without the number that its classes were cut from, a model can only guess on either side of a cut. */
function guessesAtCuts({ actual, wrong, errors }: ClassSample, values: Float64Array): boolean {
  const keys = stretchesOf(values, actual);
  const order = sort(keys.keys(), (row) => values[row]).filter((row) => keys[row] > 0);
  const reach = Math.ceil(Math.max(fewestRows / 2, errors / 4));
  const near = order.flatMap((row, at) =>
    at > 0 && keys[row] !== keys[order[at - 1]] ? order.slice(Math.max(0, at - reach), at + reach) : [],
  );
  return near.filter((row) => wrong[row]).length >= near.length / 4;
}

const isUnseen = (sample: ClassSample, own: Feature, values: Float64Array, others: Feature[]): boolean =>
  guessesAtCuts(sample, values) && !actsAsInput(own, sample.output, others);

const givesClasses = (
  { actual, predicted, errors }: ClassSample,
  keysFor: (codes: Uint32Array) => Uint32Array,
): boolean => tells(keysFor(actual), actual, errors) && !tells(keysFor(predicted), predicted, errors);

/** Of two numbers whose sum, difference or ratio the classes were cut from, an input knows little of the model's errors. */
export function partsOfTruth(sample: ClassSample): NumberColumn[] {
  const { actual, predicted, errors, events, score, output, classCount } = sample;
  if (!canTell(sample, actual) || errors < fewestRows) return [];
  const numbers = sample.features.filter(isNumber);
  const misses =
    score && isWithinUnit(output)
      ? [events.map((event, at) => event - score[at])]
      : Array.from({ length: Math.min(3, classCount) }, (_, own) =>
          Float64Array.from(actual, (code, at) => +(code === own) - +(predicted[at] === own)),
        );
  const knowledge = memoised(({ values }: NumberColumn) => Math.max(...misses.map((each) => likeness(values, each))));
  const knowing = numbers.filter((own) => isBeyondChance({ correlation: knowledge(own), rows: actual.length }));
  return strongest(knowing, knowledge)
    .slice(0, mostParts)
    .flatMap((own) => {
      // What gives the classes alone would also give them beside any small number.
      const isWhole = ({ values }: NumberColumn): boolean => tells(stretchesOf(values, actual), actual, errors);
      const closeness = (other: NumberColumn): number => Math.max(knowledge(other), likeness(own.values, other.values));
      const isPartner = (other: NumberColumn): boolean =>
        other !== own &&
        plainWays.some((way) => {
          const values = own.values.map((value, at) => way(value, other.values[at]));
          const gives = mayTell(values, actual) && givesClasses(sample, (codes) => stretchesOf(values, codes));
          return gives && !isWhole(other) && isUnseen(sample, { ...own, values }, values, besides(sample, own, other));
        });
      const partner = isWhole(own) ? undefined : strongest(numbers, closeness).find(isPartner);
      return partner && knowledge(own) > knowledge(partner) / 2 && !actsAsInput(own, output, besides(sample, own))
        ? [own]
        : [];
    });
}

/** Whether `own`, the sampled `feature`, gives the true classes by itself. */
export function givesTruth(sample: ClassSample, own: Feature, feature: Feature): boolean {
  const { actual, errors, classCount } = sample;
  const isNamed = hintsOf(feature).truth > 0 || hintsOf(feature).has('finerTruth');
  if (errors < (isNamed ? 1 : fewestRows)) return false;
  const most = isNamed ? Math.max(12, 2 * classCount) : classCount;
  const isFew = labelCount(own) <= most && labelCount(feature) <= most;
  const labels = isFew ? labelsOf(own)?.column : undefined;
  // Nothing is a value of its own, as with an amount or a date that only one class has.
  const amounts = !labels && isNumber(own) ? own.values.map((value) => value || NaN) : undefined;
  const keysFor = (codes: Uint32Array): Uint32Array =>
    amounts
      ? stretchesOf(amounts, codes)
      : Uint32Array.from(labels?.codes ?? cellsOf(own), (cell) => (labels ? cell : +!!cell));
  if ((amounts && !mayTell(amounts, actual)) || !givesClasses(sample, keysFor)) return false;
  const isCut = amounts && !isNamed && keysFor(actual).includes(2);
  return !isCut || isUnseen(sample, own, amounts, besides(sample, own));
}
