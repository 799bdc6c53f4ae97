import { message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { labelCount, labelsOf, levelsOf, meansYes } from '../../table/labels';
import { isProbability } from '../../table/statistics';
import { decode, isNumber, namesOf, type Column, type Table } from '../../table/table';
import { indicatorOf } from './agreement';
import { because, reasonsOf, type Assignment, type Reasons } from '../assignment';
import { hasPlainName, hintsOf, isNamedOutput, namesGood } from '../columns/column-names';
import { baselineBeside, baselineName, givenColumn, isDenied } from '../columns/given';
import { keyNamed } from './label-mismatch';
import { passingValue, spelledScores, withUnscored } from '../logs/scores';
import { relevanceColumn, relevancesOf } from '../rows/queries';

const noModel = { truth: null, prediction: null, score: null };

/** A file with no model under audit may still hold one; its plainly named columns are no features. */
function modelReasons(table: Table, pool: readonly Column[], options: RoleOptions): Reasons {
  const outputs = pool.filter((column) => isNamedOutput(column) && hasPlainName(column));
  const truths = pool.filter((column) => hasPlainName(column) && hintsOf(column).truth >= (outputs.length > 0 ? 2 : 3));
  return [
    ...because('someOutput', outputs),
    ...because('theTruth', truths),
    [givenColumn(table, options.truth), 'theTruth'],
    [givenColumn(table, options.prediction), 'thePrediction'],
    [givenColumn(table, options.score), 'ownScore'],
  ];
}

function outcomeValues(column: Column, positive: string | undefined): Float64Array {
  if (column.kind === 'number' && positive === undefined)
    return column.values.map((value) => (Number.isFinite(value) ? value : NaN));
  const scores = positive === undefined && spelledScores(column);
  if (scores && column.kind === 'category') return decode(column.codes, scores, new Float64Array(column.codes.length));
  const labels = labelsOf(column);
  if (!labels) throw new UserError('noOutcome', [column.name], 'outcome');
  if (positive === undefined && labels.isYesNo) return indicatorOf(labels, '1');
  const key = positive === undefined ? undefined : keyNamed(labels, positive);
  const used = labels.used.filter(({ level }) => !labels.column.unscored?.levels.includes(level));
  if (key !== undefined) return indicatorOf({ ...labels, used }, key);
  throw new UserError('whichValue', [column.name, positive ?? null], 'positive').offering(levelsOf(labels).sort());
}

/** `isGood` is given for a log's score. */
export function readOutcome(
  input: Input,
  pool: readonly Column[],
  outcome: Column,
  options: RoleOptions,
  isGood?: boolean,
): Assignment {
  const baseline = baselineBeside(input, outcome, options);
  const positive = options.positive ?? passingValue(outcome);
  const isMerit =
    positive === undefined || meansYes(positive)
      ? (isGood ?? namesGood(outcome.name))
      : namesGood(positive) || positive === passingValue(outcome);
  const sides = baseline ? [outcome, baseline] : [outcome];
  const required = options.positive === undefined ? sides.map(withUnscored) : sides;
  const [values, others] = required.map((column) => outcomeValues(column, positive));
  return {
    target: { kind: 'outcome', values, baseline: others, isMerit, areScores: isGood !== undefined },
    roles: {
      task: 'outcome',
      ...noModel,
      outcome: outcome.name,
      ...(baseline && { baseline: baselineName(input, baseline) }),
      ...(positive !== undefined && { positive }),
    },
    reasons: reasonsOf([
      ...modelReasons(input.table, pool, options),
      [baseline, 'baselineOutput'],
      [outcome, 'theOutcome'],
    ]),
    required,
    notices: [],
  };
}

const isRank = (column: Column): boolean => /^(rank|ranking|position)$/.test(hintsOf(column).subject.join(' '));

function rankingScore(pool: readonly Column[], isUndone: boolean): Column {
  const numbers = pool.filter(isNumber);
  const named = numbers.filter(
    (column) => hintsOf(column).prediction + hintsOf(column).score > 0 && labelCount(column) > 2,
  );
  const plain = named.filter(hasPlainName);
  const [only, other] =
    [plain.filter(isProbability), plain, numbers.filter(isRank), named].find((found) => found.length > 0) ?? [];
  if (only && !other && !isUndone) return only;
  throw new UserError('whichOrder', [], 'score').offering(namesOf([...new Set([...named, ...numbers])]));
}

/** Higher comes first, so a column of places, where 1 is the top, is turned over. */
function orderOf(column: Column): Float64Array {
  if (column.kind !== 'number') throw new UserError('ordersNothing', [column.name], 'score');
  return isRank(column) && !hintsOf(column).score ? column.values.map((place) => -place) : column.values;
}

export function readRanking(
  input: Input,
  pool: readonly Column[],
  options: RoleOptions,
  hasQueries: boolean,
): Assignment {
  const { table } = input;
  const given = givenColumn(table, options.score) ?? givenColumn(table, options.prediction);
  const graded = pool.filter((column) => column !== given && column.name !== options.baseline);
  const isJudged = hasQueries && !isDenied(table, options.truth);
  const truth = isJudged ? (givenColumn(table, options.truth) ?? relevanceColumn(graded)) : undefined;
  const others = graded.filter((column) => column !== truth);
  const score = given ?? rankingScore(others, isDenied(table, options.score));
  const baseline = baselineBeside(input, score, options);
  const model = orderOf(score);
  return {
    target: { kind: 'numbers', model, truth: truth && relevancesOf(truth), baseline: baseline && orderOf(baseline) },
    roles: {
      task: 'ranking',
      ...noModel,
      truth: truth?.name ?? null,
      score: score.name,
      ...(baseline && { baseline: baselineName(input, baseline) }),
    },
    reasons: reasonsOf([
      ...modelReasons(table, pool, options),
      ...because('ownOutput', hasQueries ? pool.filter(isRank) : []),
      [truth, 'theTruth'],
      [baseline, 'baselineOutput'],
      [score, 'ownScore'],
    ]),
    required: [truth, score, baseline].filter((column) => column !== undefined),
    notices: score.kind === 'number' && model === score.values ? [] : [message('readAsPlace', [score.name])],
  };
}
