import type { DatePart, Term } from '../../model/condition';
import { describeValues } from '../../model/notation';
import type { CategoryFeature } from '../roles/dataset';
import { levelCounts, spellingsOf } from '../table/statistics';
import { missingCode } from '../table/table';
import { lacksCode } from '../table/terms';

export interface LevelSource {
  readonly feature: CategoryFeature;
  readonly part?: DatePart;
}

/** Whether conditions joined by "and" can select these codes. A one-hot level with no column of its own limits that. */
export function canName({ feature: { oneHot = [] } }: LevelSource, codes: readonly number[]): boolean {
  if (codes.length === 1) return true;
  if (codes.includes(missingCode)) return false;
  return oneHot.every((source, code) => source !== undefined || code === missingCode || codes.includes(code));
}

function oneHotTerm(feature: CategoryFeature, codes: readonly number[]): Term {
  const sources = feature.oneHot ?? [];
  const own = codes.length === 1 ? sources[codes[0]] : undefined;
  const conditions = own
    ? [own.on]
    : sources.flatMap((source, code) => (source && !codes.includes(code) ? [source.off] : []));
  const levels = codes.map((code) => feature.levels[code]);
  const label = describeValues(feature.name, levels);
  return conditions.map((condition) => ({ ...condition, of: feature.name, label }));
}

/** The file's values that a set leaves out, where they are far fewer than its own and none is missing. */
function exceptionsOf(feature: CategoryFeature, codes: readonly number[]): string[] | undefined {
  if (codes.length < 2) return undefined;
  const members = new Set(codes);
  const others = [...feature.levels.keys()].filter((code) => code !== missingCode && !members.has(code));
  const isShorter = others.length > 0 && others.length <= codes.length / 2 && levelCounts(feature)[missingCode] === 0;
  return isShorter ? others.map((code) => feature.levels[code]).sort() : undefined;
}

/** The conditions, in the file's own columns and spellings, that select exactly the rows with these codes. */
export function levelTerm({ feature, part }: LevelSource, codes: readonly number[], label?: string): Term {
  if (feature.oneHot) return oneHotTerm(feature, codes);
  const column = feature.name;
  if (codes[0] === missingCode) return [{ column, missing: true }];
  if (feature.term) return [codes[0] === lacksCode ? { ...feature.term, negated: true } : feature.term];
  const values = part ? { part, in: codes.map((code) => feature.levels[code]) } : { in: spellingsOf(feature, codes) };
  const except = label === undefined && !part ? exceptionsOf(feature, codes) : undefined;
  return [{ column, ...values, ...(label !== undefined && { label }), ...(except && { except }) }];
}
