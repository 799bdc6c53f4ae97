import { greatest, sort, sum } from 'd3-array';
import { labelsOf, meansYes } from '../../table/labels';
import { association, isWithinUnit, levelCounts, memoised, usedCodes } from '../../table/statistics';
import { isNumber, missingCode, type Column, type Table } from '../../table/table';
import { areTwins, isYesNo } from '../model/agreement';
import { hintsOf, isNamedOutput, means, phraseOf, wordsOf } from '../columns/column-names';
import { constantReason } from '../columns/non-features';
import { isCutOf } from '../model/relations';
import { blendsOf } from './blends';
import { namesPrompt, namesTruth, toolSays } from './names';

const spelledScore = /^(?<score>-?\d+([.,]\d+)?)( ?(\/|out of) ?(?<scale>\d+))?$/;
const noScore = /^(n\/?a|none|null|unknown|skipped|invalid|unpars\w+|(parse|parsing|judge)[ _]\w+)$/i;
const mostSpellings = 2000;

/** Of a verdict in words, such as PASS and FAIL, the one that is good. Inspect writes C, I, P and N. */
export function passingValue(column: Column): string | undefined {
  const all = (column.kind === 'category' && column.levels.length < 10 && labelsOf(column)?.used) || [];
  const used = all.filter(({ level }) => !noScore.test(level));
  if (namesScore(column) && used.every(({ key }) => /^[cipn]$/.test(key)))
    return used.find(({ key }) => key === 'c')?.level;
  const passing = used.find(({ key }) => means(key, 'passing'));
  const fails = (key: string): boolean => means(key, 'failing') || means(wordsOf(key)[0], 'shortOf');
  return used.every(({ key }) => key === passing?.key || fails(key)) ? passing?.level : undefined;
}

/** By code, the scores in a column that mostly spells them: `4` or `8/10`, beside a `parse_error`, which is NaN. */
export const spelledScores = memoised((column: Column): number[] | undefined => {
  if (column.kind !== 'category' || column.levels.length > mostSpellings || isYesNo(column)) return undefined;
  const parts = column.levels.map((level) => spelledScore.exec(level)?.groups);
  const scales = new Set(parts.map((part) => part?.scale).filter(Boolean));
  const values = parts.map((part, code) => {
    if (!part) return Number((namesScore(column) ? meansYes(column.levels[code]) : undefined) ?? NaN);
    const score = Number(part.score.replace(',', '.'));
    // Zero is zero on any scale.
    return scales.size > 1 && score !== 0 ? score / Number(part.scale ?? NaN) : score;
  });
  const rows = levelCounts(column);
  // `3+` is a step of a scale, and no lack of a score.
  const hasSteps = column.levels.some((level, code) => !parts[code] && /^\W*\d/.test(level));
  const scored = sum(values, (value, code) => (Number.isFinite(value) ? rows[code] : 0));
  return !hasSteps && scored > (column.codes.length - rows[missingCode]) / 2 ? values : undefined;
});

/** A column of scores or verdicts, with the levels marked that are neither. */
export function withUnscored(column: Column): Column {
  if (column.kind !== 'category') return column;
  const scores = spelledScores(column);
  const levels = usedCodes(column)
    .filter((code) =>
      scores ? !Number.isFinite(scores[code]) : passingValue(column) && noScore.test(column.levels[code]),
    )
    .map((code) => column.levels[code]);
  return levels.length > 0 ? { ...column, unscored: { of: column, levels } } : column;
}

const isVerdict = (column: Column): boolean => isYesNo(column) || passingValue(column) !== undefined;

/** By its name alone: `judge_score` and `passed`, but not `credit_score`, `correct_answer` or `judge_tokens`. */
export function namesScore(column: { readonly name: string }): boolean {
  const { has, words } = hintsOf(column);
  if (namesTruth(column) || has('sureScore') || words.some((word) => /^(id|tokens|threshold|weight)$/.test(word)))
    return false;
  if (/\b(grade level|school grade)\b/.test(phraseOf(column))) return false;
  if (has('sureMetric', 'likelyMetric')) return true;
  // ragas scores the context, which is otherwise part of the case.
  return has('merit', 'possibleMetric') && !words.some((word) => word !== 'context' && means(word, 'ofCase'));
}

/** The columns that would be scores if the table were a log. */
export function possibleScores(table: Table): Column[] {
  // Beside `human_label`, it is the judge that is to be audited.
  const isLabel = (column: Column): boolean => hintsOf(column).has('usualTruth', 'sureTruth') && isYesNo(column);
  const isJudge = (column: Column): boolean =>
    hintsOf(column).has('judge') &&
    isYesNo(column) &&
    !table.columns.some((other) => other !== column && isLabel(other));
  const passes = (column: Column): boolean => passingValue(column) !== undefined && !hintsOf(column).has('ofCase');
  const named = table.columns
    .filter((column) => namesScore(column) || toolSays(table, 'scores', column) || passes(column) || isJudge(column))
    .filter(
      (column) =>
        constantReason(column) !== 'empty' && (isNumber(column) || isVerdict(column) || spelledScores(column)),
    );
  return [...named, ...blendsOf(table, named.filter(isNumber), ({ name }) => isGoodScore(name))];
}

export function isSureScore(column: Column): boolean {
  return hintsOf(column).has('sureMetric', 'judge') || /exact match/.test(phraseOf(column));
}

/** Whether one of the `scores` is an evaluation's by its name, in a table that has nothing left to predict. */
export function hasClearScore({ columns }: Table, scores: readonly Column[]): boolean {
  const targets = columns.filter((column) => !scores.includes(column)).map((column) => hintsOf(column).truth);
  const isAsked = columns.some(namesPrompt);
  const isLikely = (column: Column): boolean =>
    (hintsOf(column).has('likelyMetric') || (isAsked && /^(score|pass(ed)?|success)$/.test(phraseOf(column)))) &&
    (isNumber(column) ? isWithinUnit(column) : true) &&
    // `f1` may only be the feature before `f2`.
    !(/^f1$/i.test(column.name) && columns.some(({ name }) => /^f[02]$/i.test(name)));
  const isJudged = isAsked && scores.some(passingValue) && !columns.some(isNamedOutput);
  if (isJudged || scores.some(isSureScore)) return targets.every((strength) => strength < 2);
  return scores.some(isLikely) && targets.every((strength) => strength === 0);
}

/** The same score again, or a verdict that was cut from it. */
const restates = (other: Column, score: Column): boolean =>
  isVerdict(other) && (isCutOf(score, other) || (isVerdict(score) && areTwins(score, other)));

/** Those that each say something of their own, the likeliest to be meant first. */
export function distinctScores(table: Table, scores: readonly Column[]): Column[] {
  const main = scores.filter((column) => toolSays(table, 'main', column));
  if (main.length > 0) return main;
  const varying = scores.filter((column) => !constantReason(column));
  const rankOf = (column: Column): number => {
    const { subject, words } = hintsOf(column);
    if (subject.length === 0 || words.includes('overall')) return 0;
    if (isSureScore(column) || hintsOf(column).has('likelyMetric')) return 1;
    return subject.some((word) => means(word, 'merit')) ? 2 : 3;
  };
  const finestFirst = sort(varying.length > 0 ? varying : scores, (column) => +isVerdict(column), rankOf);
  const distinct = finestFirst.filter((other, at) => !finestFirst.slice(0, at).some((own) => restates(other, own)));
  return sort(distinct, rankOf);
}

/** A blend has the direction of the score that it follows most closely. Nothing for a score with a name of its own. */
export function isGoodBlend(table: Table, score: Column, scores: readonly Column[]): boolean | undefined {
  const isNamed = (column: Column): boolean => namesScore(column) || toolSays(table, 'scores', column);
  if (!isNumber(score) || isNamed(score) || isVerdict(score)) return undefined;
  const links = scores
    .filter(isNumber)
    .filter(isNamed)
    .map(({ name, values }) => (isGoodScore(name) ? 1 : -1) * association(score.values, values).correlation);
  return Number(greatest(links, (link) => Math.abs(link))) > 0;
}

/** Of a log's score, more is better unless it counts something bad. `no_hallucination` does not. */
export function isGoodScore(name: string): boolean {
  // `non_llm_context_recall` denies nothing of its recall.
  const { words, has } = hintsOf({ name: name.replace(/non_llm|without_reference/i, '') });
  return words.some((word) => means(word, 'harm', 'failure') && !means(word, 'denial')) === has('denial');
}
