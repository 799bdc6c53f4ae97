import type { Condition } from '../../model/condition';
import { formatDate, formatExact } from '../../model/number-format';
import { UserError } from '../../model/user-error';
import { canName, levelTerm, type LevelSource } from '../features/level-conditions';
import type { Dataset, Feature } from '../roles/dataset';
import { countUpTo } from '../table/order';
import { rangeCondition, type Bounds } from '../table/range-conditions';
import { allocateCodes, columnNamed, missingCode, type Codes, type NumberColumn } from '../table/table';

export interface Bin {
  /** Short, without the column's name. */
  label: string;
  conditions: Condition[];
}

/** A column cut into bins that share no row. A row in none of them has the index `bins.length`. */
export interface Partition {
  readonly bins: Bin[];
  readonly binOf: Codes;
}

export interface CodeSet {
  readonly label: string;
  readonly codes: readonly number[];
}

export const missingLabel = '(missing)';

/** A feature as the audit sees it, or else any column of the file that can be cut into bins. */
export function binnableColumn({ features, table }: Dataset, name: string): Feature {
  const column = features.find((feature) => feature.name === name) ?? columnNamed(table, name);
  if (column.kind !== 'text') return column;
  throw new UserError(`"${name}" holds ids or free text, so it has no groups. Name a column of categories or numbers.`);
}

function rangeLabel({ gt, le }: Bounds, format: (value: number) => string): string {
  if (gt === undefined) return le === undefined ? 'any' : `≤ ${format(le)}`;
  return le === undefined ? `> ${format(gt)}` : `${format(gt)} – ${format(le)}`;
}

/** Ranges between the ascending cuts, then the missing rows. Empty ranges are left out. */
export function rangePartition(column: NumberColumn, givenCuts: readonly number[]): Partition {
  // JSON cannot hold an infinite bound.
  const cuts = givenCuts.filter(Number.isFinite);
  const { name, values } = column;
  const missing = cuts.length + 1;
  const rawBinOf = allocateCodes(values.length, missing + 1);
  const least = new Float64Array(missing + 1).fill(Infinity);
  const most = new Float64Array(missing + 1).fill(-Infinity);
  const negatedCuts = Float64Array.from(cuts, (cut) => -cut).reverse();
  for (let row = 0; row < values.length; row++) {
    const isMissing = Number.isNaN(values[row]);
    const value = isMissing ? 0 : values[row];
    const bin = isMissing ? missing : cuts.length - countUpTo(negatedCuts, -value);
    rawBinOf[row] = bin;
    if (value < least[bin]) least[bin] = value;
    if (value > most[bin]) most[bin] = value;
  }
  const format = column.kind === 'date' ? formatDate : formatExact;
  const binAt = (bin: number): Bin => {
    if (bin === missing) return { label: missingLabel, conditions: [{ column: name, missing: true }] };
    const onlyValue = least[bin] === most[bin] ? least[bin] : undefined;
    const bounds: Bounds = { gt: cuts[bin - 1], le: cuts[bin] };
    const label = onlyValue === undefined ? rangeLabel(bounds, format) : format(onlyValue);
    return { label, conditions: [rangeCondition(column, bounds, onlyValue)] };
  };
  const used = [...least.keys()].filter((bin) => least[bin] <= most[bin]);
  const usedIndex = Uint32Array.from(least, (_, bin) => used.indexOf(bin));
  for (let row = 0; row < values.length; row++) rawBinOf[row] = usedIndex[rawBinOf[row]];
  return { bins: used.map(binAt), binOf: rawBinOf };
}

/** One bin for each set of codes that a condition can name. */
export function levelPartition(source: LevelSource, sets: readonly CodeSet[]): Partition {
  const { codes, levels } = source.feature;
  const named = sets.filter((set) => set.codes.length > 0 && canName(source, set.codes));
  const binOfCode = new Uint32Array(levels.length).fill(named.length);
  named.forEach((set, bin) => set.codes.forEach((code) => (binOfCode[code] = bin)));
  const binOf = allocateCodes(codes.length, named.length + 1);
  for (let row = 0; row < codes.length; row++) binOf[row] = binOfCode[codes[row]];
  return { bins: named.map((set) => ({ label: set.label, conditions: levelTerm(source, set.codes) })), binOf };
}

export function singleCode(levels: readonly string[], code: number): CodeSet {
  return { label: code === missingCode ? missingLabel : levels[code], codes: [code] };
}
