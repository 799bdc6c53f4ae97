import { greatest, intersection, max } from 'd3-array';
import { wordsIn } from '../../../model/words';
import { asCategory } from '../../table/as-category';
import { holdsSets, setsOf } from '../../table/sets';
import { cellsOf, sampleRows } from '../../table/statistics';
import { cellText, isNumber, take, type Column, type Table } from '../../table/table';
import { because, type Assignment, type Reasons } from '../assignment';
import { hintsOf, isAbout, phraseOf } from '../columns/column-names';
import { holdsPhrases } from '../columns/prose';
import { soundsDerived } from '../features/causes';
import { inOrder, isBandOf, isFunctionOf } from '../features/leak-tests';
import { stored } from '../features/quantities';
import { fewestRows, likeness, ranked } from '../model/separation';
import { areSameAnswers } from './answers';
import { areSameSets } from './label-sets';
import { isFreeText, isWriting, namesTruth } from './names';

// What restates a log's truth, outputs or scores under a name that does not give it away.

const sampleSize = 300;
/** The rank correlation of a metric such as BLEU with the words that an output shares with its reference. */
const leastLikeness = 0.75;

/** Whether it holds the `source` again. An input that a model hands back unchanged is no copy. */
function isCopyOf({ rowCount }: Table, column: Column, source: Column): boolean {
  const areSame = holdsSets(source) && holdsSets(column) ? areSameSets : areSameAnswers;
  const rows = sampleRows(rowCount, 1000);
  const isEmpty = (row: number): boolean => cellText(source, row) === null;
  return (
    !hintsOf(column).has('ofCase') &&
    rows.every((row) => isEmpty(row) || areSame(source, column, row)) &&
    !rows.every(isEmpty)
  );
}

/** The same sets under other labels, a flag that is named after one label, or the like of `n_predicted`. */
function followsFromSets(column: Column, sets: Column): boolean {
  if (column.kind === 'text') return false;
  const { codes } = asCategory(sets);
  if (!isFunctionOf(cellsOf(column), (row) => codes[row] || NaN)) return false;
  const isInName = (label: string): boolean => ` ${phraseOf(column)} `.includes(` ${phraseOf({ name: label })} `);
  const isNamed = soundsDerived(column) || [...setsOf(sets).labels.values()].some(isInName);
  return isNamed || holdsSets(column);
}

/** `cer_formula` and `bleu_band` are named after a score, and give it or follow from it. An `iou_threshold` does neither. */
function restatesScore({ rowCount }: Table, column: Column, score: Column): boolean {
  const isNamedAfter = isAbout(column, score) && !isAbout(score, column) && !hintsOf(column).has('ofCase');
  // A `language_code` may decide a `language_score`.
  const isMetric = hintsOf(score).has('sureMetric', 'likelyMetric');
  if (!isNamedAfter || score.kind === 'text' || !(isMetric || soundsDerived(column))) return false;
  if (column.kind === 'text' || isWriting(column)) return true;
  const [own, scores] = [column, score].map(cellsOf);
  const isBand =
    isNumber(score) && isBandOf(column, inOrder(stored('theScore', score.values)[0], sampleRows(rowCount, sampleSize)));
  return isFunctionOf(scores, (row) => own[row]) || isBand;
}

/** Dice's coefficient. */
function sharedWords(left: Column, right: Column, row: number): number {
  const [own, other] = [left, right].map((column) => new Set(wordsIn(cellText(column, row)?.slice(0, 2000) ?? '')));
  return (2 * intersection(own, other).size) / (own.size + other.size);
}

/** A metric such as BLEU has a reference. Where no name says which text that is, it is the one whose words it rewards. */
function unnamedReference(
  { columns, rowCount }: Table,
  outputs: readonly Column[],
  scores: readonly Column[],
): Column | undefined {
  const overlaps = scores.filter(isNumber).filter((score) => hintsOf(score).has('overlapMetric'));
  const texts = overlaps.length > 0 ? columns.filter(holdsPhrases) : [];
  const rows = sampleRows(rowCount, sampleSize);
  if (texts.some(namesTruth) || rows.length < fewestRows) return undefined;
  const ranks = overlaps.map(({ values }) => ranked(take(values, rows)));
  const likenessTo = (text: Column, output: Column): number[] => {
    const shared = ranked(Float64Array.from(rows, (row) => sharedWords(text, output, row)));
    return ranks.map((each) => likeness(shared, each));
  };
  const written = texts.filter((text) => outputs.includes(text));
  const candidates = texts
    .filter((text) => !written.includes(text) && !hintsOf(text).has('ofCase'))
    .map((text) => ({ text, likeness: max(written.flatMap((output) => likenessTo(text, output))) ?? 0 }));
  const best = greatest(candidates, ({ likeness }) => likeness);
  return best && best.likeness >= leastLikeness ? best.text : undefined;
}

/** Among the columns that have no reason yet. Classes and numbers have leak tests, and only `areAnswers` need these. */
export function otherForms(table: Table, read: Assignment, scores: readonly Column[], areAnswers: boolean): Reasons {
  const { reasons, roles } = read;
  const open = table.columns.filter((column) => !reasons.has(column));
  const isOfScore = (column: Column): boolean => scores.some((score) => restatesScore(table, column, score));
  const ofScores = because('ofScore', open.filter(isOfScore));
  if (!areAnswers) return ofScores;
  const having = (pattern: RegExp): Column[] =>
    table.columns.filter((column) => pattern.test(reasons.get(column) ?? ''));
  const [truths, outputs] = [having(/^theTruth$/), having(/^(thePrediction|written|\w+Output)$/)];
  const reference = truths.length === 0 ? unnamedReference(table, outputs, scores) : undefined;
  // Two flags or grades that agree may be a cause and its effect.
  const isRole = ({ name }: Column): boolean => name === roles.truth || name === roles.prediction;
  const sources = [...truths, ...outputs].filter((source) => isRole(source) || isFreeText(source));
  const sets = roles.task === 'multilabel' ? sources.filter(isRole) : [];
  const isForm = (column: Column): boolean =>
    sources.some((source) => isCopyOf(table, column, source)) || sets.some((source) => followsFromSets(column, source));
  return [...ofScores, ...because('otherAnswer', open.filter(isForm)), [reference, 'theTruth']];
}
