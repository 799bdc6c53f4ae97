import type { Condition } from '../../../model/condition';
import { message, UserError } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { Roles } from '../../../model/roles';
import {
  keyedAlike,
  labelKey,
  labelsIn,
  meansYes,
  namesAnEvent,
  yesOrNo,
  type Labels,
  type UsedLevel,
} from '../../table/labels';
import { compareText } from '../../table/order';
import { spellingsOf, usedCodes } from '../../table/statistics';
import { allocateCodes, decode, missingCode, type CategoryColumn, type Codes } from '../../table/table';
import { none } from '../columns/given';
import { inTruthTerms, keyNamed, unlabelledIn } from './label-mismatch';

const mostClasses = 50_000;

/** The classes that a truth and its predictions share. */
export interface ClassLabels {
  readonly classes: readonly string[];
  readonly keys: readonly string[];
  /** For each column given, each row's class. A missing label has the code `classes.length`. */
  readonly codes: readonly Codes[];
  readonly mapping: Roles['labelMapping'];
  /** The class that the user named as positive. */
  readonly named?: number;
  /** Of two classes, the one that plainly means yes. */
  readonly yes?: number;
  /** Of two classes, the one most likely to be the event of interest. */
  readonly event?: number;
  /** Selects the rows whose truth is a class, where one of its values is none. */
  readonly labelled?: Condition;
}

const areNumbers = (keys: readonly string[]): boolean => keys.every((key) => Number.isFinite(Number(key)));

function sortedKeys(sides: readonly Labels[]): string[] {
  const keys = [...new Set(sides.flatMap((side) => side.keys))];
  return areNumbers(keys) ? keys.sort((a, b) => Number(a) - Number(b)) : keys.sort();
}

/** By key, the spellings that it has: the first column's before the others', and the commonest first. */
function spellingsByKey(sides: readonly Labels[]): Map<string, Set<string>> {
  const spellings = new Map<string, Set<string>>();
  for (const { column, used } of sides)
    for (const { key, level, code } of used.toSorted((a, b) => b.rows - a.rows || compareText(a.level, b.level))) {
      const written = spellings.get(key) ?? new Set([column.stored === 'number' ? labelKey(level) : level]);
      for (const spelling of column.spellings?.get(code) ?? [level]) written.add(spelling);
      spellings.set(key, written);
    }
  return spellings;
}

function classCodes({ column, used }: Labels, indexOf: ReadonlyMap<string, number>): Codes {
  const classOf = new Uint32Array(column.levels.length).fill(indexOf.size);
  for (const { code, key } of used) classOf[code] = indexOf.get(key) ?? indexOf.size;
  return decode(column.codes, classOf, allocateCodes(column.codes.length, indexOf.size + 1));
}

function namedClass(positive: string, sides: readonly Labels[], { keys, classes, yes }: ClassLabels): number {
  const key = sides.map((side) => keyNamed(side, positive)).find((found) => found !== undefined);
  if (key !== undefined) return keys.indexOf(key);
  const isYes = meansYes(positive);
  if (yes !== undefined && isYes !== undefined) return isYes ? yes : 1 - yes;
  throw new UserError('noClass', [positive], 'positive').offering(classes);
}

/** Of two classes: the one whose name is an event's, else the higher number, else the rarer. */
function likelyEvent({ used }: Labels, keys: readonly string[], classes: readonly string[]): number {
  const events = classes.map(namesAnEvent);
  if (events[0] !== events[1]) return +events[1];
  if (areNumbers(keys)) return 1;
  const [first, second] = keys.map((own) => used.reduce((sum, { key, rows }) => sum + (key === own ? rows : 0), 0));
  return first < second ? 0 : 1;
}

/** A mark such as -1 that no model ever predicts may be a class that they all miss, or mean that there is no label. */
function withoutUnlabelled([truth, ...outputs]: readonly Labels[], given: string | undefined): Labels {
  const mark = unlabelledIn(truth);
  const key = given === undefined ? undefined : keyNamed(truth, given);
  // Next month's file may have no such row, but one that still has its mark was given the wrong value.
  if (key === undefined && given !== none && mark && !outputs.some(({ keys }) => keys.includes(mark.key)))
    throw new UserError('mayBeUnlabelled', [truth.column.name, mark.key], 'unlabelled').offering([
      { value: mark.key, detail: message('skipsUnlabelled') },
      { value: none, detail: message('keepsAsClass') },
    ]);
  return withoutLevels(truth, (used) => used.key === key);
}

/** Such a row is skipped, so it makes no class. */
const withoutInfinite = (labels: Labels): Labels =>
  withoutLevels(labels, ({ level }) => labels.column.stored === 'number' && /^[+-]?inf/i.test(level));

function withoutLevels(labels: Labels, isDropped: (level: UsedLevel) => boolean): Labels {
  const { column, used } = labels;
  const dropped = new Set(used.filter(isDropped).map(({ code }) => code));
  if (dropped.size === 0) return labels;
  return labelsIn({ ...column, codes: column.codes.map((code) => (dropped.has(code) ? missingCode : code)) as Codes });
}

/** The first column is the truth where `hasTruth`; the others are predictions. */
export function matchLabels(columns: readonly CategoryColumn[], hasTruth: boolean, options: RoleOptions): ClassLabels {
  const all = columns.map(labelsIn).map(withoutInfinite);
  const first = hasTruth ? withoutUnlabelled(all, options.unlabelled) : all[0];
  const read = keyedAlike(hasTruth ? all.with(0, first) : all);
  const sides = read.map((side, at) => (hasTruth && at > 0 ? inTruthTerms(read[0], side, options) : side));
  const isYesNo = read.every((labels) => labels.isYesNo);
  const keys = isYesNo ? ['0', '1'] : sortedKeys(sides);
  if (keys.length > mostClasses)
    throw new UserError('tooManyClasses', [columns[0].name, mostClasses], hasTruth ? 'truth' : 'prediction');

  const spellings = spellingsByKey(sides);
  const spelled = keys.map((key) => [...(spellings.get(key) ?? [key])]);
  const classes = spelled.map(([label]) => label);
  // That `1.0` is 1 goes without saying.
  const areUnlike = (same: string[]): boolean => same.slice(1).some((other) => Number(other) !== Number(same[0]));
  const mapping = spelled.filter(areUnlike).map((same) => ({ label: same[0], spellings: same }));
  const indexOf = new Map(keys.map((key, index) => [key, index]));

  const isPair = keys.length === 2;
  const meaning = isPair ? yesOrNo(classes.map((label) => labelKey(label))) : undefined;
  const yes = isYesNo ? 1 : meaning && +(meaning.get(labelKey(classes[1])) === true);
  const column = first === all[0] ? undefined : first.column;
  const labels: ClassLabels = {
    classes,
    keys,
    codes: sides.map((side) => classCodes(side, indexOf)),
    mapping: mapping.length > 0 ? mapping : undefined,
    yes,
    labelled: column && { column: column.name, in: spellingsOf(column, usedCodes(column)) },
    event: isPair ? (yes ?? likelyEvent(sides[0], keys, classes)) : undefined,
  };
  return options.positive === undefined ? labels : { ...labels, named: namedClass(options.positive, sides, labels) };
}
