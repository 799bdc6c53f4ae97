import type { VNode } from 'preact';
import type { Condition } from '../../../src/model/condition';
import { matchesIn } from '../../../src/model/matches';

/** Characters that are kept before the first mark, where a line must start near it. */
const leadIn = 16;

interface Props {
  text: string;
  column: string;
  conditions: readonly Condition[];
  /** It has one line, which then starts shortly before the first mark. */
  isLine?: boolean;
}

/** A cell with the words and items that the conditions ask for marked. */
export function MarkedText({ text, column, conditions, isLine }: Props): VNode {
  const matches = matchesIn(text, column, conditions);
  const start = isLine && matches.length > 0 && matches[0][0] > 2 * leadIn ? matches[0][0] - leadIn : 0;
  const parts = matches.flatMap(([from, to], at) => [
    text.slice(matches[at - 1]?.[1] ?? start, from),
    <mark>{text.slice(from, to)}</mark>,
  ]);
  return (
    <>
      {start > 0 && '…'}
      {parts}
      {text.slice(matches.at(-1)?.[1] ?? 0)}
    </>
  );
}
