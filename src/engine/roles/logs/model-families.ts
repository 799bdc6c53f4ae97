import { greatest, groups } from 'd3-array';
import type { Column, Table } from '../../table/table';
import { hintsOf, means } from '../columns/column-names';
import { namesAnswer } from './names';
import { namesScore } from './scores';

/** A column that is named after a model: `tools` and `correct` in `tools_correct`. */
export interface Member {
  readonly column: Column;
  readonly model: string;
  readonly field: string;
}

interface Cut extends Member {
  readonly isPrefix: boolean;
}

function cutsOf(column: Column): Cut[] {
  return [...column.name.matchAll(/[\s_./:-]+/g)].flatMap(({ index, 0: gap }) => {
    const [head, tail] = [column.name.slice(0, index), column.name.slice(index + gap.length)];
    return [
      { column, model: head, field: tail, isPrefix: true },
      { column, model: tail, field: head, isPrefix: false },
    ];
  });
}

/** `bleu_score` beside `rouge_score`, or `recall_5` beside `recall_10`, are one model's. */
function mayNameModel(name: string): boolean {
  const { has, words } = hintsOf({ name });
  return (
    /\p{L}{2}|^[a-dA-D]$|^[vm]\d/u.test(name) &&
    words[0] !== 'at' &&
    words.every((word) => !means(word, 'harm', 'failure') || means(word, 'denial') || word === 'default') &&
    !has('merit', 'sureMetric', 'possibleMetric', 'judge', 'criterion', 'ofCase', 'answer', 'sureTruth', 'usualTruth')
  );
}

/** Whether the name could hardly be anything else, as `home` in `home_score` could. */
export const soundsLikeModel = (name: string): boolean =>
  /^([ab]|v\d+)$/i.test(name) || hintsOf({ name }).has('llm', 'modelName', 'possiblePrediction', 'earlier', 'later');

/** `tone_score` and `clarity_score` may as well be two scores of one model. */
export const areSurelyModels = (members: readonly Member[]): boolean =>
  members.some(
    ({ model, field }) =>
      soundsLikeModel(model) ||
      namesAnswer({ name: field }) ||
      hintsOf({ name: field }).has('sureMetric', 'likelyMetric', 'judge'),
  );

/** Every column of the models that each have one of the `results` under the same name, but for their own. */
export function modelFamilies({ columns }: Table, results: readonly Column[]): Member[] {
  const cuts = results
    .flatMap(cutsOf)
    .filter(({ model, field }) => mayNameModel(model) && (namesScore({ name: field }) || namesAnswer({ name: field })));
  const alike = groups(cuts, ({ field, isPrefix }) => `${+isPrefix}${field}`).map(([, same]) => same);
  const widest = greatest(alike, (a, b) => a.length - b.length || a[0].field.length - b[0].field.length) ?? [];
  if (widest.length < 2) return [];
  const isOfModel = (cut: Cut): boolean =>
    widest.some(({ model, isPrefix }) => model === cut.model && isPrefix === cut.isPrefix);
  return columns.flatMap((column) => greatest(cutsOf(column).filter(isOfModel), ({ model }) => model.length) ?? []);
}

/** For the model `b`, `score` and `a_score` stand for `b_score`. */
export function columnOfModel(members: readonly Member[], model?: string, name?: string): string | undefined {
  const field = members.find(({ column }) => column.name === name)?.field ?? name;
  return members.find((member) => member.model === model && member.field === field)?.column.name;
}
