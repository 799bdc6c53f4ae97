import type { SearchOptions } from '../../model/options/search';
import { UserError } from '../../model/user-error';
import type { Feature } from '../roles/dataset';
import { compareText } from '../table/order';
import { rankValues, type Ranks } from '../table/rank-values';
import { roundestBetween } from '../table/round-bounds';
import { allocateCodes, missingCode, type Codes, type NumberColumn } from '../table/table';
import { take, takeColumn } from '../table/take-rows';
import type { CategoryAxis } from './category-axis';

export interface NumberAxis {
  readonly kind: 'number';
  readonly feature: NumberColumn;
  readonly family: string;
  readonly ranks: Ranks;
  /** `cuts`: the user's, one code for each range. `observed`: a bound is a value of the column, as in the paper. */
  readonly bounds: 'cuts' | 'observed' | 'round';
}

/** A feature as small integer codes, which is all that trees and searches look at. */
export type Axis = NumberAxis | CategoryAxis;

/** In a larger table, cuts are tried about every thousandth of the rows, which spares sorting each column. */
const mostCellsRankedExactly = 1_000_000;

export const codesOf = (axis: Axis): Codes => (axis.kind === 'number' ? axis.ranks.codes : axis.feature.codes);
export const codeCountOf = (axis: Axis): number =>
  (axis.kind === 'number' ? axis.ranks.highs : axis.feature.levels).length;

/** The bound between a code and the next. */
export function cutAfter({ ranks, bounds, feature }: NumberAxis, code: number): number {
  const isAsGiven = bounds !== 'round' && Number.isFinite(ranks.highs[code]);
  return isAsGiven ? ranks.highs[code] : roundestBetween(ranks.highs[code], ranks.lows[code + 1], feature.kind);
}

function ranksOfCuts(values: Float64Array, given: readonly number[]): Ranks {
  const cuts = [...new Set(given)].sort((left, right) => left - right);
  const codes = allocateCodes(values.length, cuts.length + 2);
  for (let row = 0; row < values.length; row++) {
    let code = 1;
    while (code <= cuts.length && values[row] > cuts[code - 1]) code++;
    codes[row] = Number.isNaN(values[row]) ? missingCode : code;
  }
  return { codes, lows: Float64Array.of(NaN, -Infinity, ...cuts), highs: Float64Array.of(NaN, ...cuts, Infinity) };
}

export function checkCuts(features: readonly Feature[], cuts: SearchOptions['cuts'] = {}): void {
  const numeric = features.filter((feature) => feature.kind !== 'category').map((feature) => feature.name);
  const unknown = Object.keys(cuts).find((name) => !numeric.includes(name));
  if (unknown === undefined) return;
  throw new UserError(
    `--cuts names "${unknown}", which is not a numeric feature. Those are: ${numeric.join(', ') || 'none'}.`,
  );
}

export function numberAxis(
  feature: NumberColumn,
  featureCount: number,
  { cuts = {}, published = false }: Pick<SearchOptions, 'cuts' | 'published'>,
): NumberAxis {
  const { name, values } = feature;
  const axis = { kind: 'number', feature, family: name } as const;
  if (Object.hasOwn(cuts, name)) return { ...axis, ranks: ranksOfCuts(values, cuts[name]), bounds: 'cuts' };
  const ranks = rankValues(values, published || values.length * featureCount <= mostCellsRankedExactly, true);
  return { ...axis, ranks, bounds: published ? 'observed' : 'round' };
}

/** The axis of a table that has only these rows. */
export function takeAxis(axis: Axis, rows: Uint32Array): Axis {
  if (axis.kind === 'category') return { ...axis, feature: takeColumn(axis.feature, rows) };
  const feature = takeColumn(axis.feature, rows);
  const hasFewCodes = codeCountOf(axis) <= rows.length / 4 || axis.bounds === 'cuts';
  return {
    ...axis,
    feature,
    ranks: hasFewCodes
      ? { ...axis.ranks, codes: take(axis.ranks.codes, rows) }
      : rankValues(feature.values, false, true),
  };
}

/** By name, so that the order of a file's columns changes nothing. */
export function sortAxes(axes: readonly Axis[]): Axis[] {
  return axes.toSorted(
    (left, right) => compareText(left.family, right.family) || compareText(left.feature.name, right.feature.name),
  );
}
