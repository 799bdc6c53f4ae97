import { greatest } from 'd3-array';
import { message, type Message } from '../../../model/message';
import { labelKey } from '../../table/labels';
import { asCategory } from '../../table/as-category';
import { itemsIn } from '../../table/documents';
import { holdsLists } from '../../table/sets';
import { association, sampleRows, usedCodes } from '../../table/statistics';
import { cellText, isNumber, takeColumn, type Column, type Table } from '../../table/table';
import { amountsOf, isYesNo } from '../model/agreement';
import { reasonsOf, type Assignment } from '../assignment';
import { hintsOf } from '../columns/column-names';
import {
  isFreeText,
  isWriting,
  mostChoices,
  namesActualOutput,
  namesAnswer,
  namesPrompt,
  namesTruth,
  toolSays,
} from './names';
import { isSureScore } from './scores';
import { finiteMean } from '../model/separation';
import type { Input } from '../../table/input';
import { baselineName } from '../columns/given';

const sampleSize = 2000;

/** Letter case, spacing, a full stop and the spelling of a number make no other answer. */
function answerKey(text: string): string {
  const bare = text
    .normalize('NFKC')
    .trim()
    .replace(/(?<=.)[.。]$/, '');
  const number = /^[+-]?\d{1,3}(,\d{3})+(\.\d+)?$/.test(bare) ? bare.replaceAll(',', '') : bare;
  return /^[+-]?[\d.]+$/.test(number) ? labelKey(number) : number.toLowerCase().replace(/\s+/g, ' ');
}

/** 1 for a wrong answer or none, and NaN where there is no truth. A list of truths allows each of them. */
function mistakeAt(truth: Column, answer: Column, row: number): number {
  const [right, given] = [cellText(truth, row), cellText(answer, row)];
  if (right === null) return NaN;
  if (given === null || given === right) return +(given === null);
  const allowed = holdsLists(truth) && !holdsLists(answer) ? itemsIn(right) : [right];
  return +!allowed.some((text) => text !== null && answerKey(text) === answerKey(given));
}

export const areSameAnswers = (left: Column, right: Column, row: number): boolean => mistakeAt(left, right, row) === 0;

const someMistakes = ({ rowCount }: Table, truth: Column, answer: Column): Float64Array =>
  Float64Array.from(sampleRows(rowCount, sampleSize), (row) => mistakeAt(truth, answer, row));

export const matchingShare = (table: Table, truth: Column, answer: Column): number =>
  finiteMean(someMistakes(table, truth, answer).map((isWrong) => 1 - isWrong)) || 0;

/** Whether `other` is right where `answer` is not, as a response never is beside what was extracted from it. */
export function isRival(table: Table, truth: Column, answer: Column, other: Column): boolean {
  const [own, theirs] = [answer, other].map((column) => someMistakes(table, truth, column));
  return own.filter((isWrong, row) => isWrong > theirs[row]).length > own.length / 100;
}

/** How closely a score goes with the mistakes. */
function likenessOf(table: Table, score: Column, truth: Column, answer: Column): number {
  const values = amountsOf(takeColumn(score, sampleRows(table.rowCount, sampleSize)));
  return values ? association(values, someMistakes(table, truth, answer)).correlation : NaN;
}

/** Whether a score only says which answers match. */
export const marksMatches = (table: Table, score: Column, truth: Column, answer: Column): boolean =>
  isYesNo(score) && likenessOf(table, score, truth, answer) < 1e-9 - 1;

/** A judge rates the answers that match above the rest, by more standard deviations than this. */
const leastJudgedGap = 0.75;

/** Whether only a vague name speaks for a score, and its values do not tell right answers from wrong ones. */
export function isDoubtfulScore(table: Table, score: Column, truth: Column, answer: Column): boolean {
  if (score.kind !== 'number' || isSureScore(score) || hintsOf(score).has('likelyMetric')) return false;
  if (toolSays(table, 'scores', score) || toolSays(table, 'main', score)) return false;
  const share = matchingShare(table, truth, answer);
  return Math.abs(likenessOf(table, score, truth, answer)) < leastJudgedGap * Math.sqrt(share * (1 - share));
}

/** A `grade` that does not grade the answers is the question's. */
export const isFactOfCase = (table: Table, score: Column, truth: Column, answer: Column): boolean =>
  hintsOf(score).words.includes('grade') && isDoubtfulScore(table, score, truth, answer);

/** Of the columns named as a truth, or else a plain `answer`, the one that the `answers` match most. */
export function truthOfAnswers(table: Table, answers: readonly Column[]): Column | undefined {
  // A person's label may be a verdict on the answers, and not what they should have been.
  const isVerdict = (column: Column): boolean =>
    hintsOf(column).has('person') &&
    !isFreeText(column) &&
    answers.every((answer) => matchingShare(table, column, answer) === 0);
  const named = table.columns.filter((column) => namesTruth(column) && column.kind !== 'date' && !isVerdict(column));
  const plain = table.columns.filter(
    (column) => /^(answers?(,text)?|solution)$/.test(hintsOf(column).words.join()) || namesActualOutput(column),
  );
  return greatest(named.length > 0 ? named : plain, (truth) =>
    Math.max(...answers.map((answer) => (answer === truth ? -1 : matchingShare(table, truth, answer)))),
  );
}

/** From this share of exact matches on, numbers are no estimates. */
const leastExactShare = 0.2;

/** A classifier may have a few words for "I do not know". */
const leastStrayAnswers = 5;

/** A classifier's mistakes are other classes, while a writer's are mostly no row's truth. */
function straysFromTruths(table: Table, truth: Column, answer: Column): boolean {
  const { levels } = asCategory(truth);
  const truths = new Set(usedCodes(asCategory(truth)).map((code) => answerKey(levels[code])));
  const wrong = Array.from(sampleRows(table.rowCount, sampleSize))
    .filter((row) => mistakeAt(truth, answer, row) === 1)
    .flatMap((row) => cellText(answer, row) ?? []);
  const stray = wrong.map(answerKey).filter((key) => !truths.has(key));
  const areStrays = stray.length > wrong.length / 2 && new Set(stray).size >= leastStrayAnswers;
  return areStrays && matchingShare(table, truth, answer) >= leastExactShare;
}

/** Whether they are neither classes nor amounts: nearly every row has a truth of its own, or they answer questions. */
export function areFreeForm(table: Table, truth: Column, answer: Column): boolean {
  const saysAnswer = [truth, answer].some((column) =>
    hintsOf(column).words.some((word) => /^(answers?|extracted|solution)$/.test(word)),
  );
  const isAsked = saysAnswer || table.columns.some(namesPrompt);
  if (!isAsked && (isNumber(truth) || !isFreeText(truth))) return false;
  // A question may as well be the input of a regression, whose whole numbers often match.
  const isOutputText = (column: Column): boolean =>
    namesAnswer(column) &&
    (isWriting(column) || (hintsOf(column).has('answer') && column === answer && !isNumber(column)));
  if (isNumber(truth) && !saysAnswer && !table.columns.some(isOutputText)) return false;
  const distinct = truth.kind === 'text' ? table.rowCount : usedCodes(asCategory(truth)).length;
  if (distinct <= mostChoices) return isFreeText(answer) && matchingShare(table, truth, answer) < leastExactShare;
  if (isNumber(truth))
    return !isNumber(answer) || matchingShare(table, truth, answer) >= leastExactShare / (saysAnswer ? 10 : 1);
  return (
    saysAnswer || distinct > table.rowCount / (isAsked ? 5 : 2) || (isAsked && straysFromTruths(table, truth, answer))
  );
}

/** Judges each row as right or wrong: by exact match, unless `isWrongAt` has another way. */
export function readAnswers(
  input: Input,
  truth: Column,
  answer: Column,
  baseline?: Column,
  isWrongAt = mistakeAt,
): Assignment {
  const mistakesOf = (own: Column): Float64Array =>
    new Float64Array(input.table.rowCount).map((_, row) => isWrongAt(truth, own, row));
  const [values, others] = [mistakesOf(answer), baseline && mistakesOf(baseline)];
  const unanswered = (column: Column, name: string): Message | false => {
    const rows = values.filter((value, row) => !Number.isNaN(value) && cellText(column, row) === null).length;
    return rows > 0 && message('unanswered', [rows, name]);
  };
  const unjudged = values.filter(Number.isNaN).length;
  const compared = baseline && { baseline: baselineName(input, baseline) };
  return {
    target: { kind: 'outcome', values, baseline: others, isMerit: false, areMistakes: true },
    roles: { task: 'answers', truth: truth.name, prediction: answer.name, score: null, ...compared },
    reasons: reasonsOf([
      [baseline, 'baselineOutput'],
      [answer, 'thePrediction'],
      [truth, 'theTruth'],
    ]),
    // No row is left out, since a filter for the others would have to list their answers.
    required: [],
    notices: [
      unanswered(answer, answer.name),
      compared && unanswered(baseline, compared.baseline),
      unjudged > 0 && message('unjudgedAnswers', [unjudged, truth.name]),
    ].filter((notice) => !!notice),
  };
}
