/** A doubt that one option settles. The editor asks it; the CLI's message names the flag. */
export interface Question {
  /** A key of the options schema. */
  option: string;
  prompt: string;
  /** Best guess first. */
  candidates: { value: string; detail?: string }[];
}

/** An error as it crosses a thread or the webview's border. */
export interface Failure {
  kind: 'input' | 'cancelled' | 'fault';
  message: string;
  question?: Question;
}

/** Bad input or usage. The message names the cause and the remedy, and is shown with no stack trace. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly question?: Question,
  ) {
    super(message);
  }
}

export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof UserError) return { kind: 'input', message: error.message, question: error.question };
  if (error instanceof Cancelled) return { kind: 'cancelled', message: error.message };
  return { kind: 'fault', message: error instanceof Error ? error.message : String(error) };
}

export function fromFailure({ kind, message, question }: Failure): Error {
  if (kind === 'input') return new UserError(message, question);
  return kind === 'cancelled' ? new Cancelled() : new Error(message);
}
