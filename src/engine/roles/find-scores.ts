import { byName } from '../table/order';
import { association, countCodes, isProbability, rangeOf, sampleRows } from '../table/statistics';
import type { Codes, Column, NumberColumn } from '../table/table';
import { take, takeColumn } from '../table/take-rows';
import { classColumnsOf, classInName, vectorProbabilities, type ClassColumns } from './class-columns';
import type { ClassLabels } from './class-labels';
import { hintsOf, modelTag, soundsLikeModelScore } from './column-names';
import type { OutputColumns } from './model-columns';

export type Scores =
  | { readonly form: 'classes'; readonly sources: readonly Column[]; readonly probabilities: readonly Float64Array[] }
  /** The probability of whichever class was predicted. */
  | { readonly form: 'confidence'; readonly column: NumberColumn }
  /** One class's score. `ofClass` is missing where neither name nor values tell which. */
  | { readonly form: 'single'; readonly column: NumberColumn; readonly ofClass?: number; readonly isNamed: boolean };

export interface ScoreSearch {
  readonly pool: readonly Column[];
  readonly rowCount: number;
  readonly labels: ClassLabels;
  readonly truth?: Column;
  readonly actual?: Codes;
  /** Whether the file holds other models too, so that a plain name may be another's. */
  readonly hasRivals: boolean;
}

/** The least and the most of `values` in each of two classes. */
function extents(values: Float64Array, classes: Codes): number[][] {
  const [least, most] = [Float64Array.of(Infinity, Infinity, 0), Float64Array.of(-Infinity, -Infinity, 0)];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least[classes[row]]) least[classes[row]] = values[row];
    if (values[row] > most[classes[row]]) most[classes[row]] = values[row];
  }
  return [0, 1].map((code) => [least[code], most[code]]);
}

/** Where one threshold on the column gives the two classes: the class above it, and the gap that it lies in. */
function cutOf({ values }: NumberColumn, classes: Codes): { above: number; gap: number[] } | undefined {
  const sides = extents(values, classes);
  const above = [1, 0].find((code) => sides[code][0] >= sides[1 - code][1] && sides[code][1] > sides[1 - code][0]);
  return above === undefined || !sides.flat().every(Number.isFinite)
    ? undefined
    : { above, gap: [sides[1 - above][1], sides[above][0]] };
}

/** The one of two classes whose rows have the higher values, where that is beyond chance. */
function favouredClass(values: Float64Array, classes: Codes): number | undefined {
  const known = new Float64Array(classes.length);
  for (let row = 0; row < known.length; row++) known[row] = classes[row] < 2 ? classes[row] : NaN;
  const { correlation, rows } = association(values, known);
  return Math.abs(correlation) > Math.max(0.05, Math.min(0.5, 3 / Math.sqrt(rows))) ? +(correlation > 0) : undefined;
}

/** Numbered columns follow the model's own order of the classes, which the values show. */
function inClassOrder(
  { probabilities, isNamed }: ClassColumns,
  guide: Codes | undefined,
  keys: readonly string[],
): readonly Float64Array[] {
  if (isNamed || !guide || keys.every((key, index) => key === String(index))) return probabilities;
  const rows = countCodes(guide, keys.length + 1);
  const favoured = probabilities.map((values) => {
    const means = new Float64Array(keys.length + 1);
    for (let row = 0; row < values.length; row++) means[guide[row]] += (values[row] || 0) / rows[guide[row]];
    return means.indexOf(Math.max(...means.subarray(0, keys.length)));
  });
  return new Set(favoured).size < keys.length
    ? probabilities
    : keys.map((_, index) => probabilities[favoured.indexOf(index)]);
}

function classScoresFor(
  model: OutputColumns,
  search: ScoreSearch,
  isOwn: (column: { name: string }) => boolean,
): ClassColumns | undefined {
  const { pool, labels, rowCount } = search;
  const { score } = model;
  const families = classColumnsOf(pool, labels.keys);
  const family = families.find((found) => (score ? found.sources.includes(score) : isOwn(found)));
  if (family) return family;
  const vectors = score
    ? [score]
    : pool.filter((column) => column.kind !== 'number' && hintsOf(column).score > 0 && isOwn(column));
  for (const column of vectors.toSorted(byName)) {
    const found = vectorProbabilities(column, rowCount, labels.keys.length);
    if (found) return found;
  }
  return undefined;
}

function isConfidence(column: NumberColumn, predicted: Codes, classCount: number): boolean {
  const { least, most } = rangeOf(column);
  const isPercent = most > 1 && most <= 100 && least >= 100 / classCount;
  if (!isPercent && !(most <= 1 + 1e-6 && least >= 1 / classCount - 0.005)) return false;
  return classCount > 2 || !cutOf(column, predicted);
}

function bestSingle(
  model: OutputColumns,
  predicted: Codes,
  search: ScoreSearch,
  isOwn: (column: Column) => boolean,
): NumberColumn | undefined {
  const classCount = search.labels.keys.length;
  const truth = search.truth && hintsOf(search.truth);
  const numbers = search.pool.filter(
    (column): column is NumberColumn =>
      column.kind === 'number' && column !== model.prediction && column !== search.truth,
  );
  const merit = (column: NumberColumn): number => {
    const hints = hintsOf(column);
    const isNamed = hints.score === 2 || (hints.prediction === 2 && isProbability(column));
    if (!isNamed && hints.score === 0) return 0;
    if (isNamed && isOwn(column)) return 3;
    if (classCount === 2 && cutOf(column, predicted) && (!rangeOf(column).isWhole || rangeOf(column).most > 1))
      return 2;
    if (!isOwn(column) && (search.hasRivals || !soundsLikeModelScore(hints, truth) || isNamed)) return 0;
    const follows =
      isProbability(column) &&
      (isConfidence(column, predicted, classCount) || favouredClass(column.values, predicted) !== undefined);
    return follows ? 1 : 0;
  };
  const [best] = numbers
    .map((column) => ({ column, merit: merit(column) }))
    .filter((candidate) => candidate.merit > 0)
    .sort(
      (a, b) => b.merit - a.merit || +isProbability(b.column) - +isProbability(a.column) || byName(a.column, b.column),
    );
  if (best || classCount > 2) return best?.column;
  // Under any name: the file's only probability, where 0.5 on it gives the prediction.
  const [only, other] = numbers.filter(isProbability);
  const gap = only && !other ? cutOf(only, predicted)?.gap : undefined;
  return gap && gap[0] <= 0.5 && gap[1] >= 0.5 ? only : undefined;
}

/** The scores of one model: those given, or else those that go with its predicted labels. */
export function findScores(
  model: OutputColumns,
  predicted: Codes | undefined,
  search: ScoreSearch,
): Scores | undefined {
  const { labels, actual } = search;
  const tagOf = (column: { name: string }): string => modelTag(hintsOf(column), search.truth && hintsOf(search.truth));
  const ownTags = model.prediction ? [tagOf(model.prediction), ...(search.hasRivals ? [] : [''])] : [];
  const isOwn = (column: { name: string }): boolean => ownTags.includes(tagOf(column));

  const family = classScoresFor(model, search, isOwn);
  if (family)
    return {
      form: 'classes',
      sources: family.sources,
      probabilities: inClassOrder(family, predicted ?? actual, labels.keys),
    };
  const column = model.score ?? (predicted && bestSingle(model, predicted, search, isOwn));
  if (column?.kind !== 'number') return undefined;
  const inName = classInName(column, labels.keys);
  const isNamed = inName !== undefined;
  if (predicted && !isNamed && isConfidence(column, predicted, labels.keys.length))
    return { form: 'confidence', column };
  if (labels.keys.length > 2) return { form: 'single', column, ofClass: inName, isNamed };
  // Which way a score runs shows in any sample that has both classes.
  const rows = sampleRows(search.rowCount, 1000);
  const byLabels =
    predicted && (cutOf(takeColumn(column, rows), take(predicted, rows)) ?? cutOf(column, predicted))?.above;
  const guide = predicted ?? actual;
  return {
    form: 'single',
    column,
    ofClass: byLabels ?? inName ?? (guide && favouredClass(column.values, guide)),
    isNamed,
  };
}
