import { valueTypeOf } from '../../model/notation';
import type { AuditOptions } from '../../model/options/table';
import { ownBound } from '../../model/times';
import { binValues } from '../table/bins';
import { rankValues, type Ranks } from '../table/rank-values';
import { roundestBetween } from '../table/round-bounds';
import { ascendingDistinct, memoised } from '../table/statistics';
import { take, takeColumn, type Codes, type NumberColumn } from '../table/table';
import type { TermColumn } from '../table/terms';
import type { Levels } from '../table/value-structure';
import type { LevelSource } from './level-conditions';

export interface NumberAxis {
  readonly kind: 'number';
  readonly feature: NumberColumn;
  readonly family: string;
  readonly ranks: Ranks;
  /** `cuts`: the user's, one code for each range. `observed`: a bound is a value of the column, as in the paper. */
  readonly bounds: 'cuts' | 'observed' | 'round';
  /** It offers only the paper's conditions. */
  readonly published?: boolean;
}

/** A category column, or one part of a date, with the levels that are known without looking at the outcome. */
export interface CategoryAxis extends LevelSource, Levels {
  readonly kind: 'category';
  /** A subgroup has at most one condition from the axes of one family. It is also the hierarchy's name. */
  readonly family: string;
  /** It offers only the paper's conditions: no missing values and no learned sets. */
  readonly published?: boolean;
  /** For a word: the log of how many more there were to pick from than a table has columns. */
  readonly freedom?: number;
  /** In a dependency: the next coarser feature and, by code, the code there that most of its rows have. */
  readonly parent?: { readonly feature: string; readonly codeOf: Uint32Array };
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
  return isAsGiven ? ranks.highs[code] : roundestBetween(ranks.highs[code], ranks.lows[code + 1], valueTypeOf(feature));
}

function ranksOfCuts(values: Float64Array, given: readonly number[]): Ranks {
  const cuts = ascendingDistinct(given);
  const { codes } = binValues(values, cuts);
  return { codes, lows: Float64Array.of(NaN, -Infinity, ...cuts), highs: Float64Array.of(NaN, ...cuts, Infinity) };
}

export function numberAxis(
  feature: NumberColumn,
  featureCount: number,
  { cuts = {}, published = false }: Pick<AuditOptions, 'cuts' | 'published'>,
): NumberAxis {
  const { name, values } = feature;
  const axis = { kind: 'number', feature, family: feature.lengthOf ? `${name} (length)` : name } as const;
  if (Object.hasOwn(cuts, name))
    return {
      ...axis,
      ranks: ranksOfCuts(
        values,
        cuts[name].map((cut) => ownBound(feature, cut)),
      ),
      bounds: 'cuts',
    };
  const ranks = rankValues(values, published || values.length * featureCount <= mostCellsRankedExactly, true);
  return { ...axis, ranks, bounds: published ? 'observed' : 'round' };
}

/** Where the column is missing, the axis of its length says so. */
export const termAxis = memoised((feature: TermColumn): CategoryAxis => ({
  kind: 'category',
  feature,
  family: JSON.stringify(feature.term),
  origin: 'word' in feature.term ? 'words' : 'items',
  groups: [],
  published: true,
  freedom: 'word' in feature.term ? Math.max(1, Math.log(feature.choices) - 2) : 0,
}));

/** The axis of a table that has only these rows. */
export function takeAxis(axis: Axis, rows: Uint32Array, keepsCodes = false): Axis {
  if (axis.kind === 'category') return { ...axis, feature: takeColumn(axis.feature, rows) };
  const feature = takeColumn(axis.feature, rows);
  const hasFewCodes = keepsCodes || codeCountOf(axis) <= rows.length / 4 || axis.bounds === 'cuts';
  return {
    ...axis,
    feature,
    ranks: hasFewCodes
      ? { ...axis.ranks, codes: take(axis.ranks.codes, rows) }
      : rankValues(feature.values, false, true),
  };
}
