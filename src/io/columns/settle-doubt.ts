import { message, UserError } from '../../model/message';
import type { ReadingOptions } from '../../model/options/table';
import { plainNumbers, type Notation, type Parsing, type Texts } from './notation';

/** What tells how 1,234 or 01/02/2024 is meant. */
export interface NotationClues {
  readonly options: ReadingOptions;
  /** The conventions that the file's other columns leave no doubt about. */
  readonly shown: ReadonlySet<Notation['convention']>;
  /** Spreadsheets separate fields by semicolons where the comma is the decimal mark. */
  readonly hasSemicolons: boolean;
}

/** Chooses between two readings that fit a column equally well, or asks. */
export function settleDoubt(name: string, texts: Texts, readings: readonly Parsing[], clues: NotationClues): Parsing {
  const [first, second] = readings;
  const differing = first.values.findIndex((value, index) => !Object.is(value, second.values[index]));
  if (differing < 0) return first;
  const isDate = first.notation.kind === 'date';
  const option = isDate ? 'dateOrder' : 'decimal';
  const chosen = readings.find(({ notation }) => notation.convention === clues.options[option]);
  if (chosen) return chosen;
  const shown = readings.filter(({ notation }) => clues.shown.has(notation.convention));
  // 1.234 is plain unless the file is plainly a European one.
  if (first.notation === plainNumbers && (!clues.hasSemicolons || shown.includes(first))) {
    if (shown.includes(first) || shown.length === 0) return first;
  } else if (shown.length === 1) return shown[0];

  const answers = (clues.hasSemicolons && !isDate ? [second, first] : readings).map(({ notation, values }) => ({
    value: String(notation.convention),
    detail: message('readAs', [values[differing], isDate]),
  }));

  throw new UserError('twoReadings', [name, texts.textAt(differing), option, answers], option).offering(answers);
}
