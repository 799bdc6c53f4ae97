import type { RoleOptions } from '../../model/options/table';
import type { Roles } from '../../model/roles';
import { UserError } from '../../model/user-error';
import { keysAgainst, labelKey, labelsIn, namesAnEvent, yesOrNo } from '../table/labels';
import { levelCounts } from '../table/statistics';
import { allocateCodes, type CategoryColumn, type Codes } from '../table/table';
import { keyNamed, keysInTruthTerms, type KeyedLabels } from './label-mismatch';

const mostClasses = 50_000;

/** The classes that a truth and its predictions share. */
export interface ClassLabels {
  readonly classes: readonly string[];
  readonly keys: readonly string[];
  /** For each column given, each row's class. A missing label has the code `classes.length`. */
  readonly codes: ReadonlyMap<CategoryColumn, Codes>;
  readonly mapping: Roles['labelMapping'];
  /** The class that the user named as positive. */
  readonly named?: number;
  /** Of two classes, the one that plainly means yes. */
  readonly yes?: number;
  /** Of two classes, the one most likely to be the event of interest. */
  readonly event?: number;
}

function sortedKeys(sides: readonly KeyedLabels[]): string[] {
  const keys = [...new Set(sides.flatMap((side) => side.keys))];
  return keys.every((key) => Number.isFinite(Number(key))) ? keys.sort((a, b) => Number(a) - Number(b)) : keys.sort();
}

/** By key, the spellings that it has: the first column's before the others', and the commonest first. */
function spellingsByKey(sides: readonly KeyedLabels[]): Map<string, Set<string>> {
  const spellings = new Map<string, Set<string>>();
  for (const { column, codes, keys } of sides) {
    const counts = levelCounts(column);
    const levels = codes.map((code, at) => ({ key: keys[at], level: column.levels[code], rows: counts[code], code }));
    for (const { key, level, code } of levels.sort((a, b) => b.rows - a.rows || (a.level < b.level ? -1 : 1))) {
      const written = spellings.get(key) ?? new Set([column.stored === 'number' ? labelKey(level) : level]);
      for (const spelling of column.spellings?.get(code) ?? [level]) written.add(spelling);
      spellings.set(key, written);
    }
  }
  return spellings;
}

function classCodes({ column, codes, keys }: KeyedLabels, indexOf: ReadonlyMap<string, number>): Codes {
  const classOf = new Uint32Array(column.levels.length).fill(indexOf.size);
  codes.forEach((code, at) => (classOf[code] = indexOf.get(keys[at]) ?? indexOf.size));
  const own = column.codes;
  const classes = allocateCodes(own.length, indexOf.size + 1);
  for (let row = 0; row < own.length; row++) classes[row] = classOf[own[row]];
  return classes;
}

function namedClass(
  positive: string,
  sides: readonly KeyedLabels[],
  keys: readonly string[],
  classes: readonly string[],
  yes?: number,
): number {
  const key = sides.map((side) => keyNamed(side, positive)).find((found) => found !== undefined);
  if (key !== undefined) return keys.indexOf(key);
  const meansYes = yesOrNo([labelKey(positive)])?.get(labelKey(positive));
  if (yes !== undefined && meansYes !== undefined) return meansYes ? yes : 1 - yes;
  throw new UserError('noClass', [positive], 'positive').offering(classes);
}

function rarerClass({ column, codes, keys }: KeyedLabels, classKeys: readonly string[]): number {
  const counts = levelCounts(column);
  const [first, second] = classKeys.map((key) =>
    codes.reduce((sum, code, at) => sum + (keys[at] === key ? counts[code] : 0), 0),
  );
  return first < second ? 0 : 1;
}

/** The first column is the truth where `hasTruth`; the others are predictions. */
export function matchLabels(columns: readonly CategoryColumn[], hasTruth: boolean, options: RoleOptions): ClassLabels {
  const read = columns.map(labelsIn);
  const keyed = read.map((labels): KeyedLabels => ({ ...labels, keys: keysAgainst(labels, read) }));
  const sides = keyed.map((side, at) =>
    hasTruth && at > 0 ? { ...side, keys: keysInTruthTerms(keyed[0], side, options) } : side,
  );
  const isYesNo = read.every((labels) => labels.isYesNo);
  const keys = isYesNo ? ['0', '1'] : sortedKeys(sides);
  if (keys.length > mostClasses)
    throw new UserError('tooManyClasses', [columns[0].name, mostClasses], hasTruth ? 'truth' : 'prediction');

  const spellings = spellingsByKey(sides);
  const spelled = keys.map((key) => [...(spellings.get(key) ?? [key])]);
  const classes = spelled.map(([label]) => label);
  const mapping = spelled.flatMap((written) => (written.length > 1 ? [{ label: written[0], spellings: written }] : []));
  const indexOf = new Map(keys.map((key, index) => [key, index]));

  const isPair = keys.length === 2;
  const meaning = isPair ? yesOrNo(classes.map((label) => labelKey(label))) : undefined;
  const yes = isYesNo ? 1 : meaning && +(meaning.get(labelKey(classes[1])) === true);
  const events = classes.map(namesAnEvent);
  const areNumbers = keys.every((key) => Number.isFinite(Number(key)));
  return {
    classes,
    keys,
    codes: new Map(sides.map((side) => [side.column, classCodes(side, indexOf)])),
    mapping: mapping.length > 0 ? mapping : undefined,
    named: options.positive === undefined ? undefined : namedClass(options.positive, sides, keys, classes, yes),
    yes,
    event: !isPair
      ? undefined
      : (yes ?? (events[0] !== events[1] ? +events[1] : areNumbers ? 1 : rarerClass(sides[0], keys))),
  };
}
