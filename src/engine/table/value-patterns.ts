import type { HierarchyOrigin } from '../../model/hierarchy';

/** One way in which values spell out their own ancestors. */
export interface ValuePattern {
  readonly origin: HierarchyOrigin;
  readonly fits: RegExp;
  /** The share of a column's values that must fit, and the share that must end up in some group. */
  readonly leastFitting: number;
  readonly leastGrouped: number;
  /** Outermost first. */
  readonly ancestors: (value: string) => string[];
}

const mostSegments = 12;

/** The value up to each separator, then the whole value, so that "home" lies in the group of "home/repair". */
function prefixesBefore(separator: RegExp): ValuePattern['ancestors'] {
  return (value) => {
    const prefixes: string[] = [];
    separator.lastIndex = 0;
    while (prefixes.length < mostSegments) {
      const match = separator.exec(value);
      prefixes.push(value.slice(0, match?.index));
      if (!match) break;
      separator.lastIndex = Math.max(separator.lastIndex, match.index + 1);
    }
    return prefixes;
  };
}

function starred(ancestors: ValuePattern['ancestors'], separator: string): ValuePattern['ancestors'] {
  return (value) => ancestors(value).map((prefix) => `${prefix}${separator}*`);
}

function leadingCharacters(code: string, lengths: readonly number[]): string[] {
  return lengths.map((length) => `${code.slice(0, length)}*`);
}

const britishPostcode = /^([A-Z]{1,2})(\d[A-Z\d]?)(?: ?(\d)[A-Z]{2})?$/i;

/** Area, district, sector. */
function britishAncestors(value: string): string[] {
  const [, area, district, sector] = britishPostcode.exec(value.toUpperCase()) ?? [];
  return [area, area + district, ...(sector ? [`${area}${district} ${sector}`] : [])];
}

const addresses = { leastFitting: 0.8, leastGrouped: 0 };
const postal = { ...addresses, origin: 'postal' } as const;
const canadianAncestors = (value: string): string[] => leadingCharacters(value.toUpperCase(), [1, 2, 3]);
const digitAncestors = (value: string): string[] => leadingCharacters(value, [1, 2, 3, 4, 5]);

/** Forms that nothing else has. */
const addressPatterns: readonly ValuePattern[] = [
  {
    ...addresses,
    origin: 'ip',
    fits: /^\d{1,3}(\.\d{1,3}){3}([/:]\d+)?$/,
    ancestors: starred(prefixesBefore(/\./g), '.'),
  },
  {
    ...addresses,
    origin: 'ip',
    fits: /^[\da-f]{4}(:[\da-f]{0,4}){3,7}$/i,
    ancestors: starred(prefixesBefore(/:/g), ':'),
  },
  { ...postal, fits: /^[A-Z]\d[A-Z] ?\d[A-Z]\d$/i, ancestors: canadianAncestors },
  { ...postal, fits: /^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$/i, ancestors: britishAncestors },
];

/** Forms that are postal codes only where the column's name says so. */
function namedPostalPatterns(values: readonly string[]): ValuePattern[] {
  // A code that was once read as a number has lost its leading zeros.
  const width = values.reduce((widest, value) => Math.max(widest, /^\d{3,6}(?!\d)/.exec(value)?.[0].length ?? 0), 0);
  const padded = (value: string): string => value.replace(/^\d+/, (digits) => digits.padStart(width, '0'));
  return [
    { ...postal, fits: /^[A-Z]\d[A-Z]$/i, ancestors: canadianAncestors },
    { ...postal, fits: britishPostcode, ancestors: britishAncestors },
    { ...postal, fits: /^\d{3,6}(\.0|[- ]\d+| ?[A-Z]{2}|x+)?$/i, ancestors: (value) => digitAncestors(padded(value)) },
  ];
}

const textPatterns: readonly ValuePattern[] = [
  { ...postal, fits: /^\d{5}(-\d{4})?$/, ancestors: digitAncestors },
  { ...addresses, origin: 'prefix', fits: /^\d{4,}$/, ancestors: digitAncestors },
  {
    origin: 'path',
    fits: /[^/\\][/\\>|]|::/,
    leastFitting: 0.5,
    leastGrouped: 0.25,
    ancestors: prefixesBefore(/(?<=[^:/\\\s]) ?(?:[/\\>|?]|::)/g),
  },
  {
    origin: 'prefix',
    fits: /.[-–_:./]|^[A-Za-z]{1,4}\d/,
    leastFitting: 0.25,
    leastGrouped: 0.25,
    ancestors: prefixesBefore(/(?<=[^-–_:./\s]) ?[-–_:./]|(?<=^[A-Za-z]{1,4})(?=\d)/g),
  },
  // A shared first word is often chance ("New York", "New Mexico"), so nearly every value must have one.
  { origin: 'prefix', fits: / /, leastFitting: 0.8, leastGrouped: 0.8, ancestors: prefixesBefore(/ +/g) },
];

export function hasPostalName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2');
  return /(^|[^a-z])(zip|zip ?code|post(al)?[ _-]?code|postal|plz|postleitzahl|pin[ _]?code|zcta)s?\d*[ _-]?(code)?$/i.test(
    words,
  );
}

/** The surest first. */
export function patternsFor(name: string, values: readonly string[]): ValuePattern[] {
  return [...addressPatterns, ...(hasPostalName(name) ? namedPostalPatterns(values) : []), ...textPatterns];
}
