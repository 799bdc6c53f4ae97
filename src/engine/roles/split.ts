import type { Condition } from '../../model/condition';
import { message, type Message } from '../../model/message';
import { UserError } from '../../model/user-error';
import { labelsOf, type Labels } from '../table/labels';
import { byName } from '../table/order';
import { levelCounts, spellingsOf } from '../table/statistics';
import { columnNamed, namesOf, type Column, type Table } from '../table/table';
import { hintsOf, wordsOf } from './column-names';

export type SplitPart = 'train' | 'validation' | 'test';

export interface Split {
  readonly column: Column;
  /** The condition that selects the rows of these parts, or nothing where there are none. */
  readonly select: (...parts: SplitPart[]) => Condition | undefined;
  readonly notice?: Message;
}

const partWords: [SplitPart, RegExp][] = [
  ['test', /^(test|testing|holdout|hold out|held out|heldout|oot|out of (time|sample)|prueba|teste)$/],
  ['validation', /^(val|valid|validation|validate|dev|eval|evaluation|calib|calibration|validacion)$/],
  ['train', /^(train|training|in sample|entrenamiento|treino|entrainement|apprentissage)$/],
];
const splitName = /^(split|set|subset|partition|dataset|part|sample|fold|phase|stage|usage|)$/;

function partNamed(text: string): SplitPart | undefined {
  const name = wordsOf(text)
    .filter((word) => !/^(is|in|set|data|split|flag|x|\d+)$/.test(word))
    .join(' ');
  return partWords.find(([, pattern]) => pattern.test(name))?.[0];
}

/** Each used code's part, from the values or, for a flag such as `is_test`, from the name. */
function partsOf(column: Column): { labels: Labels; parts: (SplitPart | undefined)[] } | undefined {
  const flagged = partNamed(column.name);
  if (!flagged && !(column.kind === 'category' && column.levels.length <= 12)) return undefined;
  const labels = labelsOf(column);
  if (!labels) return undefined;
  if (!flagged || !labels.isYesNo)
    return { labels, parts: labels.codes.map((code) => partNamed(labels.column.levels[code])) };
  return { labels, parts: labels.keys.map((key) => (key === '1' ? flagged : flagged === 'train' ? 'test' : 'train')) };
}

/** Travel by "train" is no split, nor is a flag `valid`, nor are "dev" and "test" machines. */
function isSplit(column: Column): boolean {
  const flagged = partNamed(column.name);
  if (!flagged && !(column.kind === 'category' && column.levels.every((level, code) => code === 0 || partNamed(level))))
    return false;
  const found = partsOf(column);
  if (!found || found.parts.includes(undefined) || new Set(found.parts).size < 2) return false;
  const { words } = hintsOf(column);
  if (found.labels.isYesNo) return flagged !== 'validation' && words.length > 1;
  return found.parts.includes('train') || splitName.test(words.at(-1) ?? '');
}

/** Of two values that name no part, the rarer marks the test rows. */
function guessParts(column: Column): { labels: Labels; parts: SplitPart[]; notice?: Message } {
  const labels = labelsOf(column);
  const counts = labels?.codes.map((code) => levelCounts(labels.column)[code]) ?? [];
  const levels = labels?.codes.map((code) => labels.column.levels[code]) ?? [];
  if (!labels || counts.length !== 2 || counts[0] === counts[1])
    throw new UserError('noSplit', [column.name, levels.sort()], 'split');
  const rarer = +(counts[1] < counts[0]);
  const notice = message('fewerAreTest', [column.name, levels[rarer]]);
  return { labels, parts: counts.map((_, at) => (at === rarer ? 'test' : 'train')), notice };
}

export function findSplit(table: Table, pool: readonly Column[], given: string | undefined): Split | undefined {
  const found = given === undefined ? pool.filter(isSplit).sort(byName) : [columnNamed(table, given)];
  const named = found.filter((column) => column.kind === 'category' && !labelsOf(column)?.isYesNo);
  if (named.length > 1) throw new UserError('whichSplit', [], 'split').offering(namesOf(named));
  const column = named[0] ?? found[0];
  if (!column) return undefined;
  const read = partsOf(column);
  const { labels, parts, notice } = read?.parts.some(Boolean) ? { ...read, notice: undefined } : guessParts(column);
  // Beside named training rows, all others are held out; beside named test rows, all others train.
  const unnamed: SplitPart = parts.includes('train') ? 'validation' : 'train';
  const select = (...wanted: SplitPart[]): Condition | undefined => {
    const codes = labels.codes.filter((_, at) => wanted.includes(parts[at] ?? unnamed));
    return codes.length > 0 ? { column: column.name, in: spellingsOf(labels.column, codes) } : undefined;
  };
  return { column, select, notice };
}
