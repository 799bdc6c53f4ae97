import type { DatePart, Term } from '../../model/condition';
import { describeValues } from '../../model/notation';
import type { CategoryFeature } from '../roles/dataset';
import { missingCode } from '../table/table';

export interface LevelSource {
  readonly feature: CategoryFeature;
  readonly part?: DatePart;
}

/** Whether conditions joined by "and" can select these codes. A one-hot level with no column of its own limits that. */
export function canName({ feature }: LevelSource, codes: readonly number[]): boolean {
  if (codes.length === 1) return true;
  if (codes.includes(missingCode)) return false;
  return (
    feature.oneHot?.every((source, code) => source !== undefined || code === missingCode || codes.includes(code)) ??
    true
  );
}

function oneHotTerm(feature: CategoryFeature, codes: readonly number[]): Term {
  const sources = feature.oneHot ?? [];
  const own = codes.length === 1 ? sources[codes[0]] : undefined;
  const conditions = own
    ? [own.on]
    : sources.flatMap((source, code) => (source && !codes.includes(code) ? [source.off] : []));
  const label = describeValues(
    feature.name,
    codes.map((code) => feature.levels[code]),
  );
  return conditions.map((condition) => ({ ...condition, of: feature.name, label }));
}

/** The conditions, in the file's own columns and spellings, that select exactly the rows with these codes. */
export function levelTerm({ feature, part }: LevelSource, codes: readonly number[], label?: string): Term {
  if (feature.oneHot) return oneHotTerm(feature, codes);
  if (codes[0] === missingCode) return [{ column: feature.name, missing: true }];
  const spellings = codes.flatMap((code) => feature.spellings?.get(code) ?? feature.levels[code]);
  if (!part) spellings.sort();
  return [{ column: feature.name, ...(part && { part }), in: spellings, ...(label !== undefined && { label }) }];
}
