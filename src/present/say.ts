import type { Failure, Message, MessageCode } from '../model/message';
import type { OptionSpec } from '../model/options/option';
import { allOptions, type OptionKey } from '../model/options/table';
import { settingsFileName } from '../model/project';
import { quoteAll } from './lists';
import { databaseMessages } from './messages/database';
import { logMessages } from './messages/logs';
import { projectMessages } from './messages/project';
import { readingMessages } from './messages/reading';
import { resultMessages } from './messages/results';
import { roleMessages } from './messages/roles';

/** How a reader sets an option. A `value` in capitals is a placeholder. */
export type Voice = (option: OptionKey, value?: string | number | false) => string;

export const flagName = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Plainer names for a switch's `--no-` form. */
export const opposites: Record<string, string | undefined> = { higherIsBetter: '--lower-is-better' };

/** For the terminal and reports. */
export const asFlag: Voice = (option, value) => {
  if (value === false) return opposites[option] ?? flagName(option).replace('--', '--no-');
  return value === undefined ? flagName(option) : `${flagName(option)} ${value}`;
};

/** For `blindspot check`, whose options are its entries' keys. */
export const asKey: Voice = (option, value) =>
  `"${option}"${value === undefined ? '' : `: ${JSON.stringify(value)}`} in ${settingsFileName}`;

const labelOf = (option: OptionKey): string | undefined => (allOptions[option] as OptionSpec).label;

/** For the editor. */
export const asControl: Voice = (option, value) => {
  const named = `“${labelOf(option) ?? option}${value === undefined || value === false || value === 'FILE' ? '' : `: ${value}`}”`;
  return labelOf(option) ? named : `${named} in ${settingsFileName}`;
};

/** A doubt in two parts, so that the editor can ask it. `advice` replaces the usual list of answers where it cannot. */
export interface Doubt {
  cause: string;
  prompt: string;
  advice?: string;
}

export interface Question extends Doubt {
  option: OptionKey;
  answers: { value: string; detail: string }[];
}

function catalogueIn(voice: Voice) {
  const tools = [voice, (inner: Message): string => say(inner, voice)] as const;
  return {
    ...readingMessages(...tools),
    ...roleMessages(...tools),
    ...logMessages(voice),
    ...databaseMessages(voice),
    ...resultMessages(voice),
    ...projectMessages(...tools),
  };
}

declare module '../model/message' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface Wordings extends ReturnType<typeof catalogueIn> {}
}

function wordingOf({ code, params, option }: Message, voice: Voice): string | Doubt {
  const entry = catalogueIn(voice)[code as MessageCode] as string | ((...params: unknown[]) => string | Doubt);
  return typeof entry === 'string' ? entry : entry(...params, option && voice(option));
}

export function sayFailure(
  { message: said, answers = [] }: Pick<Failure, 'message' | 'answers'>,
  voice = asFlag,
): string {
  const wording = wordingOf(said, voice);
  if (typeof wording === 'string') return wording;
  const { cause, prompt, advice } = wording;
  const choices = answers.length > 0 ? `: ${quoteAll(answers.map(({ value }) => value))}` : '';
  return `${cause} ${advice ?? `${prompt} Say so with ${said.option && voice(said.option)}${choices}.`}`;
}

export const say = (said: Message, voice = asFlag): string =>
  sayFailure({ message: said }, voice) + (said.isOfSample ? ' (Counted in the sample.)' : '');

/** For the editor, where a failure can be answered. */
export function questionOf(failure: Failure | undefined, voice = asControl): Question | undefined {
  const [wording, option] = [failure && wordingOf(failure.message, voice), failure?.message.option];
  if (typeof wording !== 'object' || !option || !failure?.answers) return undefined;
  return {
    ...wording,
    option,
    answers: failure.answers.map(({ value, detail }) => ({ value, detail: detail ? say(detail) : '' })),
  };
}
