import type { OptionKey } from './options/table';

/** By code: the text, or the function of its parameters. `present/say.ts` fills this in, so each is declared once. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Wordings {}

export type MessageCode = keyof Wordings;
/** Of a message with no parameters. */
export type PlainCode = { [Code in MessageCode]: Wordings[Code] extends string ? Code : never }[MessageCode];

/** A message's option as its reader knows it: a flag, or a control. A wording that takes one requires the option. */
export type Spelled = string & { readonly isSpelled: true };

export type MessageArguments<Code extends MessageCode> = Wordings[Code] extends (...params: infer Params) => unknown
  ? Params extends [...infer Own, Spelled]
    ? [params: Own, option: OptionKey]
    : [params: Params, option?: OptionKey]
  : [params?: [], option?: OptionKey];

/** Something to tell the user, as JSON. Only `present` turns it into words. */
export interface Message {
  code: string;
  params: unknown[];
  /** The option that it concerns. */
  option?: OptionKey;
}

export function message<Code extends MessageCode>(
  code: Code,
  ...[params = [], option]: MessageArguments<Code>
): Message {
  return { code, params, ...(option && { option }) };
}

export const hasCode = (given: Message | undefined, code: MessageCode): boolean => given?.code === code;
