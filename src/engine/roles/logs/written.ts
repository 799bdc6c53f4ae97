import type { PlainCode } from '../../../model/message';
import type { Column, Table } from '../../table/table';
import { hintsOf, means, phraseOf } from '../columns/column-names';
import { isFreeText, isWriting, namesAnswer, namesTruth, toolSays } from './names';

const outputSize =
  /\b(output|response|completion|generation|generated|answer|reply|pred|prediction|reasoning|thinking|total|new)\b.*\b(len|length|tokens?|words?|chars?|time|ms)\b|\b(len|length|tokens|words|chars) (out|output|response|answer|used|generated)$|^(tokens|duration ms|time (s|ms|sec|seconds|taken))$|^(token )?usage\b|\btool calls$/;

/** A classifier may well be given another model's `response`, so beside its predictions a name must say more. */
export function isPlainlyWritten(column: Column): boolean {
  const { has, words } = hintsOf(column);
  const isModels = has('judge') || words.some((word) => /^(model|llm|raw|generated|output|completion)$/.test(word));
  return (
    !has('ofCase') && (has('commentary') || (isModels && (has('judge') || namesAnswer(column)))) && isWriting(column)
  );
}

/** For a column that came from the model or a judge. A finding on one would only tell its failures by their looks. */
export function reasonInLog(table: Table, column: Column): PlainCode | undefined {
  const { has, words } = hintsOf(column);
  if (toolSays(table, 'bookkeeping', column)) return 'bookkeeping';
  if (toolSays(table, 'written', column)) return 'written';
  if (namesTruth(column) || (has('ofCase') && words.at(-1) === 'answer'))
    return isFreeText(column) ? 'theTruth' : undefined;
  if (has('judge') && !/^(model|name|id|judge)$/.test(words.at(-1) ?? '')) return 'written';
  if (has('ofCase')) return undefined;
  // A few kinds of `reasoning` or `reason` sort the cases.
  if (namesAnswer(column) || (has('commentary') && isFreeText(column))) return 'written';
  if (means(words.at(-1) ?? '', 'remark') && isWriting(column)) return 'written';
  const isOfRun = has('ofRun') && (isFreeText(column) || words.join() !== 'reason');
  return isOfRun || outputSize.test(phraseOf(column)) ? 'ofRun' : undefined;
}
