import type { HierarchyOrigin } from '../../model/hierarchy';
import { nest, type LevelGroup } from './nest';
import { rangeOf, sampleRows, usedCodes } from './statistics';
import type { CategoryColumn, NumberColumn, TextColumn } from './table';
import { hasPostalName, patternsFor, type ValuePattern } from './value-patterns';

export interface Levels {
  readonly origin: HierarchyOrigin;
  /** The outermost groups. A code in none of them lies directly under the root. */
  readonly groups: readonly LevelGroup[];
}

const addressSample = 200;
/** Beyond this, a tree with a leaf for each row would cost more than the rest of the audit. */
const mostAddressRows = 250_000;

function fitsEnough({ fits, leastFitting }: ValuePattern, values: readonly string[]): boolean {
  let missesLeft = values.length * (1 - leastFitting) + 1e-9;
  return values.every((value) => fits.test(value) || --missesLeft >= 0);
}

/** The groups that the values spell out themselves: prefixes, paths, IP addresses, postal codes. */
export function valueStructure(column: CategoryColumn): Levels | undefined {
  const { name, levels } = column;
  const used = usedCodes(column);
  if (used.length < 3) return undefined;
  const values = used.map((code) => levels[code]);
  for (const pattern of patternsFor(name, values)) {
    if (!fitsEnough(pattern, values)) continue;
    // An address in another form has no place in the tree; in plain text, a value with no separator may be a prefix itself.
    const isPlaced = (value: string): boolean => pattern.leastGrouped > 0 || pattern.fits.test(value);
    const ancestors = levels.map((level) => (isPlaced(level) ? pattern.ancestors(level) : []));
    const groups = nest(used, (code, depth) => ancestors[code][depth]);
    const grouped = groups.reduce((total, group) => total + group.codes.length, 0);
    if (grouped > 0 && grouped >= pattern.leastGrouped * used.length) return { origin: pattern.origin, groups };
  }
  return undefined;
}

/** Whether a column too varied to be read as categories holds IP addresses, postal codes or paths, whose groups repeat. */
export function holdsAddresses({ name, rowCount, textAt }: TextColumn): boolean {
  if (rowCount > mostAddressRows) return false;
  const cells = Array.from(sampleRows(rowCount, addressSample), textAt);
  const values = cells.filter((cell) => cell !== null);
  const origin = patternsFor(name, values).find((pattern) => fitsEnough(pattern, values))?.origin;
  // Five digits may be an id, and a sentence may hold a slash.
  if (origin === 'postal') return hasPostalName(name) || values.some((value) => /\D/.test(value));
  if (origin === 'path') return values.filter((value) => /\s/.test(value)).length < values.length / 10;
  return origin === 'ip' && values.length > 0;
}

/** Numbers are postal codes only by the column's name, and only where all of them could be. */
export function holdsPostalNumbers(column: NumberColumn): boolean {
  if (column.kind !== 'number' || !hasPostalName(column.name)) return false;
  const { least, most, isWhole } = rangeOf(column);
  return isWhole && least >= 0 && most >= 100 && most < 1e6;
}
