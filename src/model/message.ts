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
  /** What it counts was counted in the sample of a database's table. */
  isOfSample?: true;
}

export function message<Code extends MessageCode>(
  code: Code,
  ...[params = [], option]: MessageArguments<Code>
): Message {
  return { code, params, ...(option && { option }) };
}

export const hasCode = (given: Message | undefined, code: MessageCode): boolean => given?.code === code;

/** A value that the option of a failure's message could be given. */
export interface Answer {
  value: string;
  detail?: Message;
}

/** An error as it crosses a thread or the webview's border. */
export interface Failure {
  kind: 'input' | 'cancelled' | 'fault';
  message: Message;
  /** Where one option settles the doubt: the best guess first. The editor asks, and the command line names the flag. */
  answers?: Answer[];
}

const mostAnswers = 200;

/** Bad input or usage. Its wording names the cause and the remedy, and is shown with no stack trace. */
export class UserError<Code extends MessageCode = MessageCode> extends Error {
  failure: Failure;

  constructor(code: Code, ...details: MessageArguments<Code>) {
    super(code);
    this.failure = { kind: 'input', message: message(code, ...details) };
  }

  /** Makes a question of it, if there is any answer. */
  offering(answers: readonly (string | Answer)[]): this {
    const offered = answers
      .slice(0, mostAnswers)
      .map((answer) => (typeof answer === 'string' ? { value: answer } : answer));
    if (offered.length > 0) this.failure.answers = offered;
    return this;
  }
}

export class Cancelled extends Error {}

/** V8 has no code for these. */
export const isOutOfMemory = (error: unknown): boolean =>
  error instanceof RangeError && /allocation failed|allocate|Unable to grow/.test(error.message);

export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return error.failure;
  if (isOutOfMemory(error)) return { kind: 'input', message: message('outOfMemory') };
  if (error instanceof Cancelled) return { kind: 'cancelled', message: message('cancelled') };
  return { kind: 'fault', message: message('fault', [error instanceof Error ? error.message : String(error)]) };
}

export function fromFailure(failure: Failure): Error {
  if (failure.kind === 'input')
    return Object.assign(new UserError('cancelled'), { message: failure.message.code, failure });
  return failure.kind === 'cancelled' ? new Cancelled() : new Error(String(failure.message.params[0]));
}

export function refuseWriting(path: string): (error: { code?: string }) => never {
  return ({ code }) => {
    throw new UserError('cannotWrite', [path, String(code)]);
  };
}
