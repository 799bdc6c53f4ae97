import { group as groupBy } from 'd3-array';
import { UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import { association, sampleRows } from '../../table/statistics';
import { columnNamed, isNumber, type Column, type NumberColumn, type Table } from '../../table/table';
import { hintsOf, phraseOf, wordsOf } from '../columns/column-names';
import { isDenied } from '../columns/given';
import { finiteMean } from './separation';

/** A quantile of the model's forecast. An end of an interval may not say which. */
interface Bound {
  readonly column: NumberColumn;
  readonly level?: number;
}

/** The bounds of one interval or one set of quantiles, lowest first. */
export interface BoundFamily {
  /** What their names share. */
  readonly stem: string;
  readonly bounds: readonly Bound[];
}

const quantileName =
  /^(?:(.*?)[\s_.-]+)??(?:(?:q|p|quantile|percentile|pct)[\s_-]?(\d*\.?\d+)|(0\.\d+)|(\d+\.?\d*)%)$/i;
const [lowerWord, upperWord] = [/^(lower|lwr|lo|lb|lcl|low|down)$/, /^(upper|upr|hi|ub|ucl|high|up)$/];
/** A share's `low` and `high` are no interval. */
const intervalWord = /^(pi|ci|interval|bound|conf|pred|predicted|prediction|forecast|yhat|hat)$/;
/** Quantiles may cross on a few rows. */
const orderedShare = 0.9;

/** 0.1, 10, 05 and 975 are all levels. */
const levelOf = (digits: string): number =>
  /^0?\./.test(digits) ? Number(digits) : Number(digits) / (/^(?!100)\d{3}$/.test(digits) ? 1000 : 100);

export function quantileLevel({ name }: Column): number | undefined {
  const digits = quantileName.exec(name.trim())?.slice(2).find(Boolean);
  return digits && levelOf(digits) > 0 && levelOf(digits) < 1 ? levelOf(digits) : undefined;
}

function readBound(column: NumberColumn): (Bound & { stem: string; key: string; side: number })[] {
  const level = quantileLevel(column);
  const stem = wordsOf(quantileName.exec(column.name.trim())?.[1] ?? '').join(' ');
  if (level !== undefined) return [{ column, level, stem, key: `${stem}\0`, side: level - 0.5 }];
  const { words } = hintsOf(column);
  const end = words.find((word) => lowerWord.test(word) || upperWord.test(word));
  if (!end || (/^(low|high)$/.test(end) && !words.some((word) => intervalWord.test(word)))) return [];
  // `pred_down` and `pred_up` are the shares of two classes.
  if (/^(down|up)$/.test(end) && !words.some((word) => /^(pi|ci|interval|bound|conf)$/.test(word))) return [];
  const side = lowerWord.test(end) ? -0.5 : 0.5;
  const rest = words.filter((word) => word !== end);
  const percent = rest.findLast((word) => /^[5-9]\d$/.test(word));
  const named = rest.filter((word) => word !== percent).join(' ');
  return [
    { column, stem: named, key: rest.join(' '), side, ...(percent && { level: (100 + 2 * side * +percent) / 200 }) },
  ];
}

function isUnder(low: Float64Array, high: Float64Array): boolean {
  const rows = sampleRows(low.length, 500).filter((row) => !Number.isNaN(low[row] + high[row]));
  return rows.filter((row) => low[row] <= high[row]).length > orderedShare * rows.length;
}

export const endsOf = ({ bounds }: BoundFamily): [Float64Array, Float64Array] => [
  bounds[0].column.values,
  bounds[bounds.length - 1].column.values,
];

/** By their names alone. */
export function namedFamilies(columns: readonly Column[]): BoundFamily[] {
  return [...groupBy(columns.filter(isNumber).flatMap(readBound), ({ key }) => key).values()].flatMap((found) => {
    const bounds = found.toSorted((left, right) => left.side - right.side);
    return bounds[0].side < 0 && bounds[bounds.length - 1].side > 0 ? { stem: bounds[0].stem, bounds } : [];
  });
}

/** Those whose values are in order. */
export const boundFamilies = (columns: readonly Column[]): BoundFamily[] =>
  namedFamilies(columns).filter((family) => isUnder(...endsOf(family)));

/** The columns that a family stands around: its median, or the one that it is named after. */
export function centresOf({ stem, bounds }: BoundFamily, columns: readonly Column[]): Column[] {
  const namesakes = columns.filter((column) => phraseOf(column) === stem && hintsOf(column).truth === 0);
  const median = bounds.find(({ level }) => level === 0.5);
  return median ? [median.column] : namesakes;
}

/** The ends of a feature's range can lie around a prediction too, but they do not move with it as closely. */
const leastLikeness = 0.5;

/**
 * The families that are a prediction's own: they lie around it, move with it, and their names hold no word but its own,
 * the truth's and those of an interval. Those that are named after it come first, and then the widest.
 */
export function familiesOf(
  prediction: NumberColumn,
  truth: string | null,
  families: readonly BoundFamily[],
): BoundFamily[] {
  const known = [...hintsOf(prediction).words, ...wordsOf(truth ?? '')];
  const isKnown = (word: string): boolean =>
    known.includes(word) || intervalWord.test(word) || /^(y|obs|mean|quantiles?)$/.test(word);
  const { values } = prediction;
  const found = families.flatMap((family) => {
    const [low, high] = endsOf(family);
    const isMember = family.bounds.some(({ column }) => column === prediction);
    const middles = low.map((value, row) => value + high[row]);
    const isAround =
      isUnder(low, values) && isUnder(values, high) && association(middles, values).correlation > leastLikeness;
    if (!isMember && !(isAround && wordsOf(family.stem).every(isKnown))) return [];
    const width = finiteMean(high.map((value, row) => value - low[row]));
    return { family, width, isOwn: isMember || family.stem === phraseOf(prediction) };
  });
  return found.sort((a, b) => +b.isOwn - +a.isOwn || b.width - a.width).map(({ family }) => family);
}

export function givenFamily(table: Table, { lower, upper }: RoleOptions): BoundFamily | undefined {
  if ((lower === undefined && upper === undefined) || [lower, upper].some((end) => isDenied(table, end)))
    return undefined;
  if (lower === undefined || upper === undefined)
    throw new UserError('halfAnInterval', [], lower === undefined ? 'lower' : 'upper');
  const [low, high] = (['lower', 'upper'] as const).map((option) => {
    const column = columnNamed(table, option === 'lower' ? lower : upper);
    if (!isNumber(column)) throw new UserError('noBound', [column.name], option);
    return { column, level: readBound(column).at(0)?.level };
  });
  if (lower === upper || !isUnder(low.column.values, high.column.values))
    throw new UserError('boundsCross', [lower, upper], 'lower');
  return { stem: '', bounds: [low, high] };
}
