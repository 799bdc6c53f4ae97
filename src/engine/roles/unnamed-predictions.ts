import { UserError } from '../../model/message';
import type { Input } from '../table/input';
import { labelsOf } from '../table/labels';
import { byName } from '../table/order';
import { isProbability, rangeOf } from '../table/statistics';
import { namesOf, type Column } from '../table/table';
import { fitOf } from './agreement';
import { hintsOf, isNamedOutput } from './column-names';
import { namedOutputs } from './find-outputs';

/** Columns whose values follow the truth, for a file whose names do not tell. */
function mirrorsOf(truth: Column, pool: readonly Column[]): { column: Column; agreement: number; isScore: boolean }[] {
  return pool
    .filter((column) => column !== truth && column.kind !== 'date' && column.kind !== 'text')
    .map((column) => {
      const fit = fitOf(truth, column);
      const isScore = fit?.as === 'score';
      return { column, isScore, agreement: isScore && !isProbability(column) ? 0 : (fit?.agreement ?? 0) };
    })
    .sort((a, b) => b.agreement - a.agreement || byName(a.column, b.column));
}

export function noPrediction(pool: readonly Column[], truth?: Column): UserError {
  const others = truth ? mirrorsOf(truth, pool).map(({ column }) => column) : pool.toReversed();
  const named = namedOutputs(pool).filter((column) => !truth || isNamedOutput(column));
  return new UserError('noPrediction', [], 'prediction').offering(namesOf([...new Set([...named, ...others])]));
}

/** PyCaret 2 calls its prediction `Label`; `Score` is then the confidence in it, and numbers have more digits. */
export function labelAsPrediction(pool: readonly Column[]): Column | undefined {
  const [label, score] = ['Label', 'Score'].map((name) => pool.find((column) => column.name === name));
  if (!label || namedOutputs(pool).some((column) => hintsOf(column).prediction === 2)) return undefined;
  const classes = labelsOf(label)?.keys.length;
  if (classes)
    return score?.kind === 'number' && isProbability(score) && rangeOf(score).least >= 1 / classes ? label : undefined;
  const [mirror] = mirrorsOf(label, pool);
  const distinct = (column: Column): number => (column.kind === 'number' ? new Set(column.values).size : Infinity);
  return mirror?.agreement >= 0.5 && distinct(mirror.column) < distinct(label) ? label : undefined;
}

/** A submission and its answers call their column the same, and the join has renamed the second: `Survived (answers.csv)`. */
export function joinedNamesakes(
  input: Input,
  pool: readonly Column[],
): { prediction: Column; truth: Column } | undefined {
  const file = input.files.find(({ role }) => role === 'join')?.name;
  if (file === undefined || pool.some(isNamedOutput)) return undefined;
  const pairs = pool.flatMap((prediction) => {
    const truth = pool.find(({ name }) => name === `${prediction.name} (${file})`);
    return truth && (fitOf(truth, prediction)?.agreement ?? 0) < 1 - 1e-9 ? [{ prediction, truth }] : [];
  });
  return pairs.length === 1 ? pairs[0] : undefined;
}

/** The one column that follows the truth, under a name that says nothing. Without one, the user is asked. */
export function mirrorAsPrediction(truth: Column, pool: readonly Column[]): Column {
  const [mirror, next] = hintsOf(truth).truth === 3 ? mirrorsOf(truth, pool) : [];
  if (!mirror) throw noPrediction(pool, truth);
  const { words, isDecoy } = hintsOf(mirror.column);
  // Only a file of predictions calls a column `y_true`; a budget has its `actual` too.
  const isPredictionsFile = !/^actual/i.test(truth.name) || words.includes('expected');
  const isDistinctive = !mirror.isScore && !labelsOf(truth)?.isYesNo && !isDecoy;
  const standsOut = mirror.agreement >= 0.5 && !(next?.agreement > mirror.agreement / 2);
  if (isPredictionsFile && isDistinctive && standsOut) return mirror.column;
  throw noPrediction(pool, truth);
}
