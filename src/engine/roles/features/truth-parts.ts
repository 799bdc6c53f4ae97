import { sort } from 'd3-array';
import { fewLabelsOf } from '../../table/labels';
import { cellsOf } from '../../table/statistics';
import { isNumber, type NumberColumn } from '../../table/table';
import { hintsOf } from '../columns/column-names';
import type { Feature } from '../dataset';
import { actsAsInput } from '../model/relations';
import { fewestRows, likeness, mayTell, stretchesOf, strongest, tells } from '../model/separation';
import { plainWays } from './joint-leaks';
import { canTell, mostParts, suspectsAmong, type ClassSample } from './sample';

// A column that was made from the truth need not match it exactly. It knows the truth far better than the model does,
// which none of the model's inputs can.

const givesClasses = (
  { actual, predicted, errors }: ClassSample,
  keysFor: (codes: Uint32Array) => Uint32Array,
): boolean => tells(keysFor(actual), actual, errors) && !tells(keysFor(predicted), predicted, errors);

const givesByCuts = (sample: ClassSample, values: Float64Array): boolean =>
  mayTell(values, sample.actual) && givesClasses(sample, (codes) => stretchesOf(values, codes));

/** Without the number that its classes were cut from, a model can only guess on either side of a cut. */
function isUnseen(sample: ClassSample, own: NumberColumn, parts: Feature[]): boolean {
  const { actual, wrong, errors, output, features } = sample;
  const keys = stretchesOf(own.values, actual);
  const order = sort(keys.keys(), (row) => own.values[row]).filter((row) => keys[row] > 0);
  const reach = Math.ceil(Math.max(fewestRows, errors) / 2);
  const near = order.flatMap((row, at) =>
    at > 0 && keys[row] !== keys[order[at - 1]] ? order.slice(Math.max(0, at - reach), at + reach) : [],
  );
  const others = features.filter((other) => !parts.includes(other));
  return near.filter((row) => wrong[row]).length >= near.length / 4 && !actsAsInput(own, output, others);
}

function givesAlone(sample: ClassSample, own: Feature): boolean {
  const { actual, errors, classCount } = sample;
  const isNamed = hintsOf(own).truth > 0 || hintsOf(own).has('finerTruth');
  if (errors < (isNamed ? 1 : fewestRows)) return false;
  const labels = fewLabelsOf(own, isNamed ? Math.max(12, 2 * classCount) : classCount);
  if (labels) return givesClasses(sample, () => Uint32Array.from(labels.column.codes));
  // Nothing is a value of its own, as with an amount or a date that only one class has.
  if (!isNumber(own)) return givesClasses(sample, () => Uint32Array.from(cellsOf(own), (cell) => +!!cell));
  const values = own.values.map((value) => value || NaN);
  if (!givesByCuts(sample, values)) return false;
  return isNamed || !stretchesOf(values, actual).includes(2) || isUnseen(sample, { ...own, values }, [own]);
}

/** The columns that give the true classes alone, and the numbers whose sum, difference or ratio they were cut from. */
export function partsOfTruth(sample: ClassSample): Feature[] {
  const { actual, errors, output, features, numbers, knowledge } = sample;
  if (!canTell(sample, actual)) return [];
  // What gives the classes alone would also give them beside any small number.
  const isWhole = ({ values }: NumberColumn): boolean => tells(stretchesOf(values, actual), actual, errors);
  const isPart = (own: NumberColumn): boolean => {
    const closeness = (other: NumberColumn): number => Math.max(knowledge(other), likeness(own.values, other.values));
    const isPartner = (other: NumberColumn): boolean =>
      plainWays.some((way) => {
        const values = own.values.map((value, at) => way(value, other.values[at]));
        return givesByCuts(sample, values) && !isWhole(other) && isUnseen(sample, { ...own, values }, [own, other]);
      });
    const partner = strongest(numbers, closeness).find((other) => other !== own && isPartner(other));
    return !!partner && knowledge(own) > knowledge(partner) / 2 && !isWhole(own) && !actsAsInput(own, output, features);
  };
  const suspects = errors < fewestRows ? [] : suspectsAmong(numbers, knowledge).slice(0, mostParts);
  return [...features.filter((own) => givesAlone(sample, own)), ...suspects.filter(isPart)];
}
