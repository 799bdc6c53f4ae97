import type { Values } from './schemas';

/** An option as plain data, so that the worker and the webview can read the table without loading zod. */
export interface OptionSpec {
  readonly takes: keyof Values | readonly string[];
  readonly description: string;
  /** The flag's placeholder, where that of `takes` does not fit. */
  readonly argument?: string;
  /** Its control in the panel, where it has one. */
  readonly label?: string;
  readonly byDefault?: unknown;
}

/** Each key is a `blindspot.json` key and, in kebab case, a flag. */
export type OptionTable = Readonly<Record<string, OptionSpec>>;

type ValueOf<Takes> = Takes extends keyof Values ? Values[Takes] : Takes extends readonly (infer Word)[] ? Word : never;

export type OptionsOf<Table extends OptionTable> = { -readonly [Key in keyof Table]?: ValueOf<Table[Key]['takes']> };

export type Settled<Table extends OptionTable> = OptionsOf<Table> & {
  [Key in keyof Table as Table[Key] extends { byDefault: unknown } ? Key : never]: ValueOf<Table[Key]['takes']>;
};

export function option<const Takes extends OptionSpec['takes'], More extends Partial<OptionSpec> = object>(
  takes: Takes,
  description: string,
  more?: More,
): { takes: Takes; description: string } & More {
  return { takes, description, ...(more as More) };
}

export function withDefaults<Table extends OptionTable>(table: Table, given: OptionsOf<Table>): Settled<Table> {
  return Object.fromEntries(
    Object.entries(table).map(([key, { byDefault }]) => [key, given[key] ?? byDefault]),
  ) as Settled<Table>;
}

/** In the table's order, so that equal settings give equal bytes. */
export function pickOptions<Table extends OptionTable>(table: Table, settings: object): OptionsOf<Table> {
  const given = new Map(Object.entries(settings));
  const keys = Object.keys(table).filter((key) => given.get(key) !== undefined);
  return Object.fromEntries(keys.map((key) => [key, given.get(key)])) as OptionsOf<Table>;
}
