import { UserError } from '../../model/user-error';
import type { Input } from '../table/input';
import { labelsOf } from '../table/labels';
import { byName } from '../table/order';
import { isProbability, rangeOf } from '../table/statistics';
import { namesOf, type Column } from '../table/table';
import { fitOf } from './agreement';
import { hintsOf } from './column-names';
import { isNamedOutput, namedOutputs } from './find-outputs';

/** Columns whose values follow the truth, for a file whose names do not tell. */
function mirrorsOf(
  truth: Column,
  pool: readonly Column[],
): { column: Column; agreement: number; isDistinctive: boolean }[] {
  return pool
    .filter((column) => column !== truth && column.kind !== 'date' && column.kind !== 'text')
    .map((column) => {
      const fit = fitOf(truth, column);
      const agreement = fit?.as === 'score' && !isProbability(column) ? 0 : (fit?.agreement ?? 0);
      return {
        column,
        agreement,
        isDistinctive: fit?.as !== 'score' && !labelsOf(truth)?.isYesNo && !hintsOf(column).isDecoy,
      };
    })
    .sort((a, b) => b.agreement - a.agreement || byName(a.column, b.column));
}

export function noPrediction(pool: readonly Column[], truth?: Column): UserError {
  const others = truth ? mirrorsOf(truth, pool).map(({ column }) => column) : pool.toReversed();
  const likeliest = [
    ...new Set([...namedOutputs(pool).filter((column) => !truth || isNamedOutput(column)), ...others]),
  ];
  return new UserError('noPrediction', [], 'prediction').offering(namesOf(likeliest));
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

/** The one column that follows the truth, under a name that says nothing. */
export function mirrorAsPrediction(truth: Column, pool: readonly Column[]): Column | undefined {
  // Only a file of predictions calls a column `y_true`; a budget has its `actual` too.
  const [mirror, next] = hintsOf(truth).truth === 3 ? mirrorsOf(truth, pool) : [];
  const isPredictionsFile =
    mirror && (!/^actual/i.test(truth.name) || hintsOf(mirror.column).words.includes('expected'));
  if (isPredictionsFile && mirror.isDistinctive && mirror.agreement >= 0.5 && !(next?.agreement > mirror.agreement / 2))
    return mirror.column;
  return undefined;
}
