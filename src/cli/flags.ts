import { resolve } from 'node:path';
import type * as z from 'zod';
import { isAddress } from '../model/database';
import { findingKinds } from '../model/fault';
import { UserError } from '../model/message';
import { valueNotations } from '../model/notation';
import type { OptionSpec, OptionTable } from '../model/options/option';
import { schemaOf, type Values } from '../model/options/schemas';
import type { OptionKey } from '../model/options/table';
import { flagName } from '../present/say';

/** An option as the command line and the manual show it. */
export interface Flag extends OptionSpec {
  key: string;
  name: string;
  /** Missing for a switch. */
  argument?: string;
  schema: z.ZodType;
}

const placeholders: Partial<Record<keyof Values, string>> = {
  text: 'NAME',
  path: 'FILE',
  column: 'COL',
  columns: 'A,B',
  kinds: 'KINDS',
  share: 'SHARE',
  level: 'SHARE',
  ratio: 'RATIO',
  countOrAll: 'N|all',
  cuts: 'COL=A,B',
  filter: 'FILTER',
};

export function flagsOf(table: OptionTable): Flag[] {
  return Object.entries(table).map(([key, option]) => {
    const { takes } = option;
    const argument = option.argument ?? (typeof takes === 'string' ? (placeholders[takes] ?? 'N') : takes.join('|'));
    return {
      ...option,
      key,
      name: flagName(key),
      argument: takes === 'switch' ? undefined : argument,
      schema: schemaOf(option),
    };
  });
}

const toNumber = (text: string): number => (text.trim() === '' ? NaN : Number(text));

/** Splits at commas, except those inside the name of a real column. */
function splitNames(text: string, columns: readonly string[]): string[] {
  const pieces = text.split(',');
  const names: string[] = [];
  while (pieces.length > 0) {
    const nameUpTo = (last: number): string =>
      pieces
        .slice(0, last + 1)
        .join(',')
        .trim();
    const last = Math.max(
      0,
      pieces.findLastIndex((_, index) => columns.includes(nameUpTo(index))),
    );
    names.push(nameUpTo(last));
    pieces.splice(0, last + 1);
  }
  return names.filter((name) => name !== '');
}

/** A number, or a date, a time or a duration. No text is two of them with different values. */
const toCut = (text: string): number =>
  Object.values(valueNotations)
    .map(({ parse }) => parse(text.trim()))
    .find(Number.isFinite) ?? NaN;

function parseCuts({ name, argument }: Flag, texts: readonly string[]): Record<string, number[]> {
  const cuts = new Map<string, number[]>();
  for (const text of texts) {
    const [, column, list = ''] = /^(.+)=([^=]*)$/s.exec(text) ?? [];
    const numbers = list.split(',').map(toCut);
    if (!numbers.every(Number.isFinite))
      throw new UserError('badFlag', [name, text, `${argument} with numbers, such as age=25,45`]);
    cuts.set(column, [...(cuts.get(column) ?? []), ...numbers]);
  }
  return Object.fromEntries(cuts);
}

function expectation({ schema, argument, takes }: Flag): string {
  if (schema.type === 'enum') return `one of ${argument?.replaceAll('|', ', ')}`;
  if (takes === 'kinds') return `some of ${findingKinds.join(', ')}, with commas between`;
  const rules = schema.toJSONSchema({ io: 'input' });
  const { type, minimum, exclusiveMinimum, maximum, exclusiveMaximum } = rules.anyOf?.[0] ?? rules;
  const bounds = [
    minimum !== undefined && `at least ${minimum}`,
    exclusiveMinimum !== undefined && `above ${exclusiveMinimum}`,
    exclusiveMaximum !== undefined && `under ${exclusiveMaximum}`,
    maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER && `at most ${maximum}`,
  ].filter(Boolean);
  if (type !== 'integer' && type !== 'number') return String(argument);
  const range = bounds.length > 0 ? ` that is ${bounds.join(' and ')}` : '';
  return `a ${type === 'integer' ? 'whole ' : ''}number${range}${argument?.endsWith('|all') ? ', or all' : ''}`;
}

function parseSingle(flag: Flag, texts: readonly string[]): unknown {
  if (new Set(texts).size > 1) throw new UserError('flagTwice', [flag.name]);
  const [text] = texts;
  const value = [text, toNumber(text), text.split(',').map((word) => word.trim())].find(
    (reading) => flag.schema.safeParse(reading).success,
  );
  if (value === undefined) throw new UserError('badFlag', [flag.name, text, expectation(flag)]);
  if (flag.takes === 'path' && isAddress(text)) throw new UserError('fileBesideDatabase', [], flag.key as OptionKey);
  return flag.takes === 'path' ? resolve(text) : value;
}

/** What the parser collected: a switch's state, or the text of each time that a flag was given. */
export type GivenFlags = Record<string, boolean | string[] | undefined>;

/** Lists of columns come back unsplit, as only the file can say which commas belong to a name. */
export function parseFlags(flags: readonly Flag[], given: GivenFlags): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const flag of flags) {
    const texts = given[flag.key];
    if (texts === undefined) continue;
    if (typeof texts === 'boolean' || flag.takes === 'columns') values[flag.key] = texts;
    else values[flag.key] = flag.takes === 'cuts' ? parseCuts(flag, texts) : parseSingle(flag, texts);
  }
  return values;
}

/** `columnNames` reads the file, so it is called only where a list has a comma. */
export async function splitLists(
  flags: readonly Flag[],
  values: Record<string, unknown>,
  columnNames: () => Promise<string[]>,
): Promise<Record<string, unknown>> {
  const lists = flags.flatMap(({ key, takes }) =>
    takes === 'columns' && key in values ? [[key, values[key] as string[]] as const] : [],
  );
  const columns = lists.some(([, texts]) => texts.some((text) => text.includes(','))) ? await columnNames() : [];
  const split = lists.map(([key, texts]) => [key, texts.flatMap((text) => splitNames(text, columns))]);
  return { ...values, ...Object.fromEntries(split) };
}
