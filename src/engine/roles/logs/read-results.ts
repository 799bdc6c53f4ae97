import { sort, union } from 'd3-array';
import { hasCode, message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Input } from '../../table/input';
import { columnNamed, namesOf, type Column } from '../../table/table';
import type { Assignment } from '../assignment';
import { hintsOf, isNamedOutput } from '../columns/column-names';
import { baselineBeside, givenColumn } from '../columns/given';
import { readOutcome } from '../model/read-free';
import {
  areFreeForm,
  isDoubtfulScore,
  isRival,
  marksMatches,
  matchingShare,
  readAnswers,
  truthOfAnswers,
} from './answers';
import { areSurelyModels, columnOfModel, type Member } from './model-families';
import { isFreeText, isFromTool, namesAnswer, namesPrompt, startsWithVerdicts, toolSays } from './names';
import { distinctScores, isGoodBlend, isGoodScore, isSureScore } from './scores';

/** What a table holds of an evaluation. It has no scores unless it is a log. */
export interface Log {
  readonly input: Input;
  /** The columns that may have a role. */
  readonly pool: readonly Column[];
  readonly scores: readonly Column[];
  readonly members: readonly Member[];
  /** Reads a truth and a prediction as classes, numbers or a ranking. */
  readonly readUsual: (options: RoleOptions) => Assignment;
}

/** Under this share of matches, the answers are prose, which two authors never word alike. */
const leastMatches = 0.02;

/** With a model named, the other models' columns are out of the question. */
const isOpen = ({ members }: Log, { model, baseline, ignore }: RoleOptions, column: Column): boolean =>
  column.name !== baseline &&
  !ignore?.includes(column.name) &&
  !members.some((member) => member.column === column && (model ? member.model !== model : member.model === baseline));

/** A baseline that is given by its model's name has the column like `own`. */
function withBaselineColumn({ members }: Log, options: RoleOptions, { name }: Column): RoleOptions {
  return { ...options, baseline: columnOfModel(members, options.baseline, name) ?? options.baseline };
}

/** Turns the names of models into those of their predictions. */
export function withModelColumns(log: Log, options: RoleOptions): RoleOptions {
  const isNamed = log.members.some(({ model }) => model === options.model || model === options.baseline);
  const open = log.members.filter(({ column }) => isNamed && namesAnswer(column) && isOpen(log, options, column));
  const own = givenColumn(log.input.table, options.prediction) ?? (open.length === 1 ? open[0].column : undefined);
  return own ? withBaselineColumn(log, { ...options, prediction: own.name }, own) : options;
}

export function readScore(log: Log, options: RoleOptions, score: Column): Assignment {
  // A model's name says nothing of the direction.
  const title = log.members.find(({ column }) => column === score)?.field ?? score.name;
  const isGood = log.scores.includes(score)
    ? (isGoodBlend(log.input.table, score, log.scores) ?? isGoodScore(title))
    : undefined;
  return readOutcome(log.input, log.pool, score, withBaselineColumn(log, options, score), isGood);
}

function readOnlyScore(log: Log, options: RoleOptions, scores: readonly Column[]): Assignment {
  const distinct = distinctScores(log.input.table, scores);
  const areModels =
    toolSays(log.input.table, 'main', distinct[0]) ||
    (areSurelyModels(log.members) && distinct.every((score) => log.members.some(({ column }) => column === score)));
  const code = areModels && !options.model ? 'whoseScore' : 'whichScore';
  if (distinct.length > 1) throw new UserError(code, [], 'outcome').offering(namesOf([...union(distinct, scores)]));
  const read = readScore(log, options, distinct[0]);
  return { ...read, notices: [message('scoreTaken', [distinct[0].name], 'outcome')] };
}

/** The truth, and each model's answer: of a whole response and what was extracted from it, the one that matches more. */
function findAnswers(log: Log, options: RoleOptions): { truth: Column; answers: Column[] } | undefined {
  const { table } = log.input;
  const given = givenColumn(table, options.prediction);
  const open = table.columns.filter((column) => column !== given && isOpen(log, options, column));
  const named = given ? [given] : open.filter(namesAnswer);
  if (named.length === 0) return undefined;
  const truth =
    options.truth === undefined
      ? truthOfAnswers({ ...table, columns: open }, named)
      : givenColumn(table, options.truth);
  if (!truth) return undefined;
  const best = sort(named, (answer) => -matchingShare(table, truth, answer)).filter((column) => column !== truth);
  const modelOf = (answer: Column): string | undefined => log.members.find(({ column }) => column === answer)?.model;
  const ofModels = best.filter(
    (answer, at) => modelOf(answer) && best.findIndex((other) => modelOf(other) === modelOf(answer)) === at,
  );
  const rivals =
    ofModels.length > 0
      ? ofModels
      : best.filter((other, at) => at === 0 || hintsOf(other).has('llm') || isRival(table, truth, best[0], other));
  const answers = table.columns.filter((column) => rivals.includes(column));
  return answers.length > 0 ? { truth, answers } : undefined;
}

/** Nothing where the usual reading finds no model, or takes a score for the truth, or a copy of the truth for a prediction. */
function usualModel({ input: { table }, scores, readUsual }: Log, options: RoleOptions): Assignment | undefined {
  try {
    const read = readUsual(options);
    const { task, truth, prediction, score } = read.roles;
    const output = columnNamed(table, String(prediction ?? score));
    const { prediction: asPrediction, score: asScore } = hintsOf(output);
    const isNamed = asPrediction + asScore > 0 || namesAnswer(output) || output.name === options.prediction;
    const isScored = namesOf(scores).includes(String(truth)) || (scores.includes(output) && isSureScore(output));
    return task === 'ranking' || (isNamed && !isScored) ? read : undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const hasModel = table.columns.some(
      (column) => isNamedOutput(column) && !scores.includes(column) && !isFreeText(column),
    );
    const hasTruth = table.columns.some((column) => hintsOf(column).truth >= 2);
    if (hasModel && (hasTruth || !scores.some(isSureScore)) && !hasCode(error.failure.message, 'noPrediction'))
      throw error;
    return undefined;
  }
}

/** Classes and numbers come first, then a log's scores, and then exact match, which knows less than a judge does. */
export function readResults(log: Log, options: RoleOptions): Assignment {
  const { input, readUsual } = log;
  const { table } = input;
  const found = findAnswers(log, options);
  const isFree = found !== undefined && areFreeForm(table, found.truth, found.answers[0]);
  const isGiven = (options.truth ?? options.prediction ?? options.score) !== undefined;
  const yieldsToMatches = (score: Column): boolean =>
    found?.answers.every(
      (answer) =>
        matchingShare(table, found.truth, answer) >= leastMatches && isDoubtfulScore(table, score, found.truth, answer),
    ) ?? false;
  const scores = isGiven ? [] : log.scores.filter((score) => isOpen(log, options, score) && !yieldsToMatches(score));
  const isMark = (score: Column): boolean =>
    found?.answers.some((answer) => marksMatches(table, score, found.truth, answer)) ?? false;
  const mixed = !isGiven && scores.length === 0 && table.columns.find(startsWithVerdicts);
  if (mixed) throw new UserError('verdictsInOutputs', [mixed.name]);
  const isAsked = found && table.columns.some(namesPrompt);
  if (!isFree && !isAsked && scores.length === 0) return readUsual(withModelColumns(log, options));

  const mayBeUsual = !isFree && !(isFromTool(table) && scores.length > 0);
  const usual = mayBeUsual && usualModel(log, withModelColumns(log, options));
  if (usual) return usual;
  if (!found || !scores.every(isMark)) return readOnlyScore(log, options, scores);
  const { truth, answers } = found;
  const current = answers.filter((column) => !hintsOf(column).has('earlier'));
  const [answer, rival] = current.length === 1 ? current : answers;
  if (rival) throw new UserError('severalModels', [], 'prediction').offering(namesOf(answers));
  const own = withBaselineColumn(log, options, answer);
  const matches = matchingShare(table, truth, answer) >= leastMatches;
  if (!isFree) return readUsual(matches ? { ...own, truth: truth.name, prediction: answer.name } : own);
  if (!matches && (options.truth === undefined || options.prediction === undefined))
    throw new UserError('nothingMatches', [answer.name, truth.name]);
  return readAnswers(input, truth, answer, baselineBeside(input, answer, own));
}

/** Reads as an audit does, but scores give no classes for a rule to be about. */
export function readForRules(log: Log, options: RoleOptions): Assignment {
  try {
    const read = readResults(log, options);
    if (read.roles.task === 'outcome') throw new UserError('rulesOfLog', []);
    return read;
  } catch (error) {
    const codes = ['whichScore', 'whoseScore', 'nothingMatches'] as const;
    const isOfLog = error instanceof UserError && codes.some((code) => hasCode(error.failure.message, code));
    throw isOfLog ? new UserError('rulesOfLog', []) : error;
  }
}
