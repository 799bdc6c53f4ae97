import type { PlainCode } from '../../../model/message';
import { medianOf } from '../../table/statistics';
import { isNumber, take, type NumberColumn } from '../../table/table';
import type { Feature, FreeTarget, NumberTarget } from '../dataset';
import { actsAsInput } from '../model/relations';
import { fewestRows, isBeyondChance, leftOver, likeness, strongest } from '../model/separation';
import { jointBands } from './joint-bands';
import { standingsInGroups } from './standings';

type Way = (own: number, other: number) => number;

const total: Way = (own, other) => own + other;
const difference: Way = (own, other) => own - other;
const ratio: Way = (own, other) => own / other;
export const plainWays = [difference, ratio, total];

const products: Way[] = [
  (own, other) => own * other,
  ratio,
  (own, other) => other / own,
  // A return or a discount, also in percent or as a logarithm.
  ...[1, -1, 0.01, -0.01].map((unit) => (own: number, other: number) => (1 + unit * own) * other),
  (own, other) => Math.exp(own) * other,
];
const midpoint: Way = (own, other) => (own + other) / 2;
const sums: Way[] = [total, midpoint, difference, (own, other) => other - own];
const ways = [...products, ...sums];

/** Whether two columns give the `wanted` values on most rows, a product in any unit. A few rows refute most ways. */
function rebuilds(wanted: Float64Array, tolerance: number, way: Way, own: Float64Array, other: Float64Array): boolean {
  return [fewestRows, wanted.length].every((count) => {
    const rebuilt = own.subarray(0, count).map((value, at) => way(value, other[at]));
    const unit = sums.includes(way) ? 1 : medianOf(rebuilt.map((value, at) => wanted[at] / value));
    return rebuilt.filter((value, at) => Math.abs(unit * value - wanted[at]) <= tolerance).length > (2 / 3) * count;
  });
}

/** The columns that give the truth back: alone, or with one feature as a price per area does. */
export function nearLeaksOfNumbers(
  features: readonly Feature[],
  target: NumberTarget | FreeTarget,
  sample: Uint32Array,
): (feature: Feature) => PlainCode | undefined {
  if (target.kind === 'outcome' || !target.truth) return () => undefined;
  const { truth, model } = target;
  // One row for each value, since a truth that is mostly 0 is matched by anything times 0.
  const usable = sample.filter((row) => Number.isFinite(truth[row] + model[row]));
  const rows = Uint32Array.from(new Map(Array.from(usable, (row) => [truth[row], row])).values());
  const actual = take(truth, rows);
  const residuals = actual.map((value, at) => value - model[rows[at]]);
  const shares = residuals.map((residual, at) => residual / (Math.abs(actual[at]) + Math.abs(model[rows[at]])));
  const numbers = (rows.length < fewestRows ? [] : features.filter(isNumber)).map((feature) => {
    const values = take(feature.values, rows);
    return { feature, values, knowledge: Math.max(likeness(values, residuals), likeness(values, shares)) };
  });
  // What was worked out from the truth is about as varied, and a quantity that the model lacks is not.
  const suspects = strongest(numbers, ({ knowledge }) => knowledge).filter(
    ({ values }) => new Set(values).size >= rows.length / 4,
  );

  const tolerance = leftOver * medianOf(residuals.map(Math.abs));
  const byWay = (way: Way, own: Float64Array, other: Float64Array): boolean =>
    rebuilds(actual, tolerance, way, own, other);
  const output: NumberColumn = { kind: 'number', name: '', values: model };
  const made = suspects.filter(({ feature, values, knowledge }) => {
    const partnersBy = (some: readonly Way[]): typeof numbers =>
      numbers.filter((other) => other.feature !== feature && some.some((way) => byWay(way, values, other.values)));
    const knows = isBeyondChance({ correlation: knowledge, rows: rows.length });
    const partners = knows ? partnersBy(ways) : [];
    if (knows && byWay((value) => value, values, values)) return true;
    // Either of the two follows from the truth and the other. The model's input is the one that knows little of its error.
    if (partners.some((other) => other.knowledge < knowledge / 2)) return true;
    // Two that know alike are the truth's parts, and two around it are its ends, unless the model was given them.
    const isPart = partners.some((other) => other.knowledge < 2 * knowledge) || partnersBy([midpoint]).length > 0;
    return isPart && !actsAsInput(feature, output, features);
  });
  const isStanding = standingsInGroups(features, truth, model);
  const isMade = (feature: Feature): boolean => made.some((each) => each.feature === feature);
  const bands = jointBands(
    features.filter((feature) => !isMade(feature)),
    truth,
    model,
  );
  return (feature) => (isMade(feature) || isStanding(feature) ? 'theTruth' : bands.get(feature.name));
}
