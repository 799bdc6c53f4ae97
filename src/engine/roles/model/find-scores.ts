import { greatest, maxIndex } from 'd3-array';
import { UserError } from '../../../model/message';
import { byName } from '../../table/order';
import { association, isProbability, rangeOf, sampleRows } from '../../table/statistics';
import { isNumber, namesOf, take, type Codes, type Column, type NumberColumn } from '../../table/table';
import { classColumnsOf, classInName, vectorProbabilities, type ClassColumns } from './class-columns';
import { hintsOf, modelTag, soundsLikeModelScore } from '../columns/column-names';
import type { OutputColumns } from './model-columns';
import { cutOf } from './score-scale';
import { meansBy, strays, stretchesOf, tells } from './separation';

/** Every class's probability, or else one column. */
export type Scores = { readonly sources: readonly Column[] } & (
  | { readonly form: 'classes'; readonly probabilities: readonly Float64Array[] }
  /** The probability of whichever class was predicted. */
  | { readonly form: 'confidence'; readonly column: NumberColumn }
  /** One class's score. `ofClass` is missing where neither name nor values tell which. */
  | { readonly form: 'single'; readonly column: NumberColumn; readonly ofClass?: number; readonly isNamed: boolean }
);

/** A model's columns, and the columns among which its scores may be. */
export interface ModelSource extends OutputColumns {
  readonly pool: readonly Column[];
}

interface ScoreSearch extends ModelSource {
  readonly rowCount: number;
  readonly keys: readonly string[];
  readonly truth?: Column;
  /** Whether the file holds other models too, so that a plain name may be another's. */
  readonly hasRivals: boolean;
}

/** Whether the name goes with that of the model's prediction. */
function isOwn(named: { readonly name: string }, { prediction, truth, hasRivals }: ScoreSearch): boolean {
  const tag = modelTag(named, truth);
  return prediction !== undefined && (tag === modelTag(prediction, truth) || (tag === '' && !hasRivals));
}

/** The one of two classes whose rows have the higher values, where that is beyond chance. */
function favouredClass(values: Float64Array, classes: Codes): number | undefined {
  const known = values.map((_, row) => (classes[row] < 2 ? classes[row] : NaN));
  const { correlation, rows } = association(values, known);
  return Math.abs(correlation) > Math.max(0.05, Math.min(0.5, 3 / Math.sqrt(rows))) ? +(correlation > 0) : undefined;
}

/** Columns whose names are no classes have the order that their values show, or else that of their numbers. */
function inClassOrder(set: ClassColumns, guide: Codes | undefined, keys: readonly string[]): ClassColumns | undefined {
  const { probabilities, sources, isNamed, isNumbered } = set;
  if (isNamed || !guide || (isNumbered && keys.every((key, index) => key === String(index)))) return set;
  const favoured = probabilities.map((values) => maxIndex(meansBy(guide, values, keys.length).means));
  const order = keys.map((_, index) => favoured.indexOf(index));
  if (order.includes(-1)) return isNumbered ? set : undefined;
  const inOrder = <Each>(some: readonly Each[]): Each[] => order.map((at) => some[at]);
  const inClasses = sources.length === 2 || !isNumbered ? inOrder(sources) : sources;
  return { ...set, probabilities: inOrder(probabilities), sources: inClasses };
}

function classScoresFor(search: ScoreSearch): ClassColumns | undefined {
  const { score, pool, keys, rowCount } = search;
  const isVector = (column: Column): boolean => !isNumber(column) && hintsOf(column).score > 0 && isOwn(column, search);
  const set = classColumnsOf(pool, keys).find((found) =>
    score ? found.sources.includes(score) : isOwn(found, search),
  );
  return (score ? [score] : pool.filter(isVector))
    .sort(byName)
    .reduce((found, column) => found ?? vectorProbabilities(column, rowCount, keys.length), set);
}

function isConfidence(column: NumberColumn, predicted: Codes, classCount: number): boolean {
  const { least, most } = rangeOf(column);
  const isPercent = most > 1 && most <= 100 && least >= 100 / classCount;
  if (!isPercent && !(most <= 1 + 1e-6 && least >= 1 / classCount - 0.005)) return false;
  return classCount > 2 || !cutOf(column.values, predicted);
}

/** A score may have been overruled here and there. An input that the model merely leans on is so far more often. */
function nearlyDecides({ values }: NumberColumn, predicted: Codes): boolean {
  const rows = sampleRows(values.length, 2000).filter((row) => predicted[row] < 2 && values[row] >= 0);
  const classes = rows.map((row) => predicted[row]);
  return strays(classes) > 0 && tells(stretchesOf(take(values, rows), classes), classes);
}

function bestSingle(search: ScoreSearch, predicted: Codes): NumberColumn | undefined {
  const { prediction, truth, pool, hasRivals } = search;
  const classCount = search.keys.length;
  const numbers = pool.filter(isNumber).filter((column) => column !== prediction && column !== truth);
  const merit = (column: NumberColumn): number => {
    const hints = hintsOf(column);
    const isNamed = hints.score === 2 || (hints.prediction === 2 && isProbability(column));
    if (!isNamed && hints.score === 0) return 0;
    if (isNamed && isOwn(column, search)) return 3;
    if (classCount === 2 && cutOf(column.values, predicted) && (!rangeOf(column).isWhole || rangeOf(column).most > 1))
      return 2;
    if (!isOwn(column, search) && (hasRivals || !soundsLikeModelScore(column, truth))) return 0;
    const isBorneOut = (): boolean => isConfidence(column, predicted, classCount) || nearlyDecides(column, predicted);
    return +(isProbability(column) && isBorneOut());
  };
  const best = greatest(numbers.toSorted(byName), (column) => 2 * merit(column) + +isProbability(column));
  if (best && merit(best) > 0) return best;
  if (classCount > 2) return undefined;
  // Under any name: the file's only probability, where 0.5 on it gives the prediction.
  const [only, other] = numbers.filter(isProbability);
  const gap = only && !other ? cutOf(only.values, predicted)?.gap : undefined;
  return gap && gap[0] <= 0.5 && gap[1] >= 0.5 ? only : undefined;
}

/** The scores of one model: those given, or else those that go with its predicted labels. */
export function findScores(search: ScoreSearch, predicted?: Codes, actual?: Codes): Scores | undefined {
  const { keys } = search;
  const guide = predicted ?? actual;
  const found = classScoresFor(search);
  const family = found && inClassOrder(found, guide, keys);
  if (family) return { ...family, form: 'classes' };
  if (!predicted && search.set) throw new UserError('unmatchedSet', [namesOf(search.set.sources)], 'prediction');
  const column = search.score ?? (predicted && bestSingle(search, predicted));
  if (column?.kind !== 'number') return undefined;
  const inName = classInName(column, keys);
  const isNamed = inName !== undefined;
  const sources = [column];
  if (predicted && !isNamed && isConfidence(column, predicted, keys.length))
    return { form: 'confidence', column, sources };
  const byValues = (): number | undefined =>
    (predicted && cutOf(column.values, predicted)?.above) ?? inName ?? (guide && favouredClass(column.values, guide));
  const ofClass = keys.length > 2 ? inName : byValues();
  // As after `predict_proba(X)[:, 0]`. Under other keys the 1 of a name may be a place, and no class.
  if (inName === 1 && ofClass === 0 && isProbability(column) && keys.join() === '0,1')
    throw new UserError('scoreAgainstName', [column.name, keys[inName]], 'score');
  return { form: 'single', column, sources, isNamed, ofClass };
}
