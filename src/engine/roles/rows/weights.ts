import { UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { binValues, roundCuts } from '../../table/bins';
import type { Design } from '../../table/design';
import { RowSet } from '../../table/row-set';
import { isProbability, rangeOf, sortedValues } from '../../table/statistics';
import { cellText, isNumber, namesOf, take, type Column, type Table } from '../../table/table';
import { meanOf, tallyOf } from '../../table/tally';
import { phraseOf } from '../columns/column-names';
import type { Dataset, Feature } from '../dataset';
import { givenColumn, none } from '../columns/given';
import { meansBy } from '../model/separation';

const sampleWeightName =
  /^((sample|sampling|instance|row|obs|observation|example|survey|importance) (weights?|wts?|wgt|w)|case (weights|wts)|sampleweights?|ipw)$/;
/** These may be for training, or kilograms. */
const doubtfulName = /^((class|case) (weights?|wts?|w)|weights)$/;

/** A car's `weight` is a feature; sample weights are named as such, or average 1, or sum to it. */
function holdsSampleWeights(column: Column): boolean {
  if (sampleWeightName.test(phraseOf(column))) return true;
  if (column.kind !== 'number' || !/^(case weight|weights?|w)$/.test(phraseOf(column)) || rangeOf(column).least < 0)
    return false;
  const { rows, sum, defined } = tallyOf(column.values);
  return defined === rows && (Math.abs(sum / rows - 1) < 0.02 || (Math.abs(sum - 1) < 1e-3 && isProbability(column)));
}

/** Whether or not they are applied, they are no feature. */
export const namesWeights = (column: Column): boolean =>
  holdsSampleWeights(column) || (column.kind === 'number' && doubtfulName.test(phraseOf(column)));

export function weightColumn(
  table: Table,
  open: readonly Column[],
  { weight, include = [], columns = [] }: RoleOptions,
): Column | undefined {
  if (weight !== undefined) return givenColumn(table, weight);
  const named = open.filter((column) => holdsSampleWeights(column) && ![...include, ...columns].includes(column.name));
  if (named.length > 1) throw new UserError('whichWeight', [], 'weight').offering([...namesOf(named), none]);
  return named.at(0);
}

/** With a mean of 1; nothing where they are all equal. `fileRows` numbers the rows for a message. */
function weightsIn(column: Column, rowCount: number, fileRows?: Uint32Array): Float64Array | undefined {
  const values = isNumber(column)
    ? column.values
    : new Float64Array(rowCount).map((_, row) => Number(cellText(column, row) ?? NaN));
  const bad = values.findIndex((value) => !(value >= 0 && value < Infinity));
  if (bad >= 0) {
    const row = column.isSample ? null : (fileRows?.[bad] ?? bad) + 1;
    throw new UserError('badWeight', [column.name, cellText(column, bad), row], 'weight');
  }
  const { least, most } = rangeOf({ values });
  if (most === 0) throw new UserError('zeroWeights', [column.name], 'weight');
  const shares = values.map((value) => value / most);
  const mean = tallyOf(shares).sum / rowCount;
  return least === most ? undefined : shares.map((share) => share / mean);
}

const rangeCount = 8;
/** A bin's mean weight is believed once it holds about so many rows. */
const priorRows = 20;

/** Divides by the weights' root mean square in each bin of each feature in turn, which leaves every subgroup as noisy as any. */
function stabilise(weights: Float64Array, features: readonly Feature[]): Float64Array {
  const stabilised = weights.slice();
  for (const feature of features) {
    const cuts =
      feature.kind === 'category' ? [] : roundCuts(sortedValues(feature.values, 5000), feature.kind, rangeCount);
    const { codes } = feature.kind === 'category' ? feature : binValues(feature.values, cuts);
    const count = feature.kind === 'category' ? feature.levels.length : cuts.length + 2;
    const squares = stabilised.map((weight) => weight ** 2);
    const { means, counts } = meansBy(codes, squares, count);
    const scales = means.map((mean, bin) => (mean || 1) ** (counts[bin] / (counts[bin] + priorRows) / 2));
    for (let row = 0; row < codes.length; row++) stabilised[row] /= scales[codes[row]];
  }
  return stabilised;
}

export function weightsOf(column: Column, { table, features, fileRows, reference }: Dataset): Partial<Design> {
  const weights = weightsIn(column, table.rowCount, fileRows);
  if (!weights) return {};
  // Two periods may have been sampled at different rates.
  const sides = reference?.rows ? [reference.rows, RowSet.all(table.rowCount).without(reference.rows)] : [];
  for (const side of sides) {
    const mean = meanOf(side.tally(weights)) || 1;
    for (const row of side.indices()) weights[row] /= mean;
  }
  return { weights, stabilised: stabilise(weights, features) };
}

/** A row of a sample stands for as many as were passed over for it. */
export function withChances(
  given: Partial<Design>,
  ofFile: Float64Array,
  { features, fileRows }: Dataset,
): Partial<Design> {
  const chances = fileRows ? take(ofFile, fileRows) : ofFile;
  if (chances.every((chance) => chance === chances[0])) return given;
  const counts = chances.map((chance, row) => (given.weights?.[row] ?? 1) / chance);
  const mean = tallyOf(counts).sum / counts.length;
  const weights = counts.map((count) => count / mean);
  return { weights, stabilised: stabilise(weights, features) };
}
