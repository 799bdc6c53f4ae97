import { message, type Message, type MessageArguments, type MessageCode } from './message';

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

export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return error.failure;
  if (error instanceof Cancelled) return { kind: 'cancelled', message: message('cancelled') };
  return { kind: 'fault', message: message('fault', [error instanceof Error ? error.message : String(error)]) };
}

export function fromFailure(failure: Failure): Error {
  if (failure.kind === 'input')
    return Object.assign(new UserError('cancelled'), { message: failure.message.code, failure });
  return failure.kind === 'cancelled' ? new Cancelled() : new Error(String(failure.message.params[0]));
}
