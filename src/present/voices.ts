import type { OptionSpec } from '../model/options/option';
import { allOptions, type OptionKey } from '../model/options/table';
import { settingsFileName } from '../model/project';

/** How a reader sets an option. A `value` in capitals is a placeholder. */
export type Voice = (option: OptionKey, value?: string | number) => string;

export const flagName = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** For the terminal and reports. */
export const asFlag: Voice = (option, value) =>
  value === undefined ? flagName(option) : `${flagName(option)} ${value}`;

export const labelOf = (option: OptionKey): string | undefined => (allOptions[option] as OptionSpec).label;

/** For the editor. */
export const asControl: Voice = (option, value) => {
  const named = `“${labelOf(option) ?? option}${value === undefined || value === 'FILE' ? '' : `: ${value}`}”`;
  return labelOf(option) ? named : `${named} in ${settingsFileName}`;
};
