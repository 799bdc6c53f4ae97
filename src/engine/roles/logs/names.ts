import { holdsDocuments, someTexts } from '../../table/documents';
import { memoised, usedCodes } from '../../table/statistics';
import type { Column, Table } from '../../table/table';
import { hintsOf, phraseOf } from '../columns/column-names';
import { logTools, type LogTool } from '../columns/conventions';
import { holdsProse, holdsSentences } from '../columns/prose';

const toolsOf = memoised(({ columns }: Table) =>
  logTools.filter(({ signs }) => signs.every((sign) => columns.some(({ name }) => sign.test(name)))),
);

export const isFromTool = (table: Table): boolean => toolsOf(table).length > 0;

/** Whether the tool that wrote the table gives the column this part. */
export const toolSays = (table: Table, part: Exclude<keyof LogTool, 'name' | 'signs'>, { name }: Column): boolean =>
  toolsOf(table).some((tool) => tool[part]?.test(name));

/** As in promptfoo's CSV until late 2025, where each output under `[provider] prompt` starts with `[PASS]` or `[FAIL]`. */
export function startsWithVerdicts(column: Column): boolean {
  const texts = holdsDocuments(column) && /^\[.+\] /.test(column.name) ? someTexts(column) : [];
  return texts.length > 0 && texts.every((text) => /^\[(PASS|FAIL|ERROR)\]/.test(text));
}

/** With more values than this, answers are no choice among a few. */
export const mostChoices = 20;

export const isFreeText = (column: Column): boolean =>
  column.kind === 'text' || (column.kind === 'category' && usedCodes(column).length > mostChoices);

/** Many different codes are no writing. */
export const isWriting = (column: Column): boolean => isFreeText(column) && holdsSentences(column);

/** As DeepEval has it, what the model actually said. Beside another output, it is the truth after all. */
export const namesActualOutput = (column: { readonly name: string }): boolean =>
  /\bactual (output|response|completion)s?$/.test(phraseOf(column));

/** `expected_answer` and `reference`, but not `target_language`. */
export function namesTruth(column: { readonly name: string }): boolean {
  const { truth, has, words } = hintsOf(column);
  if (namesActualOutput(column)) return false;
  return truth >= 2 || (has('answer') && (has('usualTruth') || has('ideal') || /^(correct|right)$/.test(words[0])));
}

export const namesPrompt = (column: Column): boolean => isFreeText(column) && hintsOf(column).has('prompt');

/** `response`, `gpt4_output` and `prediction`, but not `output_tokens` or `answer_type`. */
export function namesAnswer(column: { readonly name: string }): boolean {
  const { has } = hintsOf(column);
  return (
    has('answer', 'surePrediction', 'llm') &&
    !namesTruth(column) &&
    !has('merit', 'sureScore', 'possibleScore', 'judge', 'commentary', 'ofRun', 'ofCase', 'ofAnswer')
  );
}

/** Whether its names show that a model was prompted. A forum's questions and answers do not. */
export function holdsOutputs({ columns, rowCount }: Table): boolean {
  const isText = (column: Column): boolean =>
    isFreeText(column) &&
    (('isList' in column && column.isList === true) || holdsSentences(column) || holdsProse(column, rowCount));
  const prompts = columns.filter((column) => namesPrompt(column) && isText(column));
  // With no prompt, an `output` of single words is a code.
  const answers = columns.filter((column) => namesAnswer(column) && (prompts.length > 0 ? isFreeText : isText)(column));
  return (
    columns.some(({ name }) => /(^|\.)(messages|conversations?)\.(role|assistant)\b/.test(name)) ||
    answers.some((column) => hintsOf(column).has('possiblePrediction', 'surePrediction', 'llm')) ||
    (answers.length > 0 && columns.some(namesTruth)) ||
    (prompts.length > 0 && answers.some((column) => hintsOf(column).words.join() !== 'answer')) ||
    columns.some((column) => /\b(prompt|completion)\b/.test(phraseOf(column)) && isText(column))
  );
}
