import { group as groupBy } from 'd3-array';
import type { Condition } from '../../../model/condition';
import { message, UserError, type Message } from '../../../model/message';
import { labelCount, labelsOf, levelsOf, type Labels, type UsedLevel } from '../../table/labels';
import { byName } from '../../table/order';
import { spellingsOf } from '../../table/statistics';
import { columnNamed, namesOf, type Column, type Table } from '../../table/table';
import { hintsOf, phraseOf, wordsOf } from '../columns/column-names';
import { isDenied } from '../columns/given';
import { holdsWords } from '../model/agreement';

export type SplitPart = 'train' | 'validation' | 'test';
/** Levels that name no part are under `undefined`. */
type Parts = Map<SplitPart | undefined, UsedLevel[]>;

export interface Split {
  readonly column: Column;
  /** The condition that selects the rows of a part, or nothing where there are none. */
  readonly select: (part: SplitPart) => Condition | undefined;
  readonly notice?: Message;
}

const partWords: [SplitPart, RegExp][] = [
  ['test', /^(test|testing|holdout|hold out|held out|heldout|oot|out of (time|sample)|prueba|teste)$/],
  ['validation', /^(val|valid|validation|validate|dev|eval|evaluation|calib|calibration|validacion)$/],
  ['train', /^(train|training|in sample|entrenamiento|treino|entrainement|apprentissage)$/],
];
const splitName = /^(split|set|subset|partition|dataset|part|sample|fold|phase|stage|usage|)$/;

/** These name a part only in a column that is called a split. */
const shortWords: typeof partWords = [
  ['test', /^(te|ts|tst)$/],
  ['validation', /^(v|va|vl)$/],
  ['train', /^(t|tr|trn)$/],
];

function partNamed(text: string, column?: Column): SplitPart | undefined {
  const isCalledSplit = column && /^(data )?(split|set|subset|partition)( \d+)?$/.test(phraseOf(column));
  const name = wordsOf(text)
    .filter((word) => !/^(is|in|set|data|split|flag|x|\d+)$/.test(word))
    .join(' ');
  return [...partWords, ...(isCalledSplit ? shortWords : [])].find(([, pattern]) => pattern.test(name))?.[0];
}

/** From the values or, for a flag such as `is_test`, from the name. */
function partsOf({ column, used, isYesNo }: Labels): Parts {
  const flagged = partNamed(column.name);
  if (!flagged && column.levels.length > 12) return new Map();
  if (!flagged || !isYesNo) return groupBy(used, ({ level }) => partNamed(level, column));
  const unflagged = flagged === 'train' ? 'test' : 'train';
  return groupBy(used, ({ key }) => (key === '1' ? flagged : unflagged));
}

/** Travel by "train" is no split, nor is a flag `valid`, nor are "dev" and "test" machines. */
function isSplit(column: Column): boolean {
  if (/^(train test|test train)( (split|flag|indicator|set))?$/.test(phraseOf(column)) && labelCount(column) === 2)
    return true;
  const flagged = partNamed(column.name);
  const namesPart = (level: string, code: number): unknown => code === 0 || partNamed(level, column);
  if (!flagged && !(column.kind === 'category' && column.levels.every(namesPart))) return false;
  const labels = labelsOf(column);
  const parts = labels && partsOf(labels);
  if (!parts || parts.has(undefined) || parts.size < 2) return false;
  const { words } = hintsOf(column);
  if (labels.isYesNo) return flagged !== 'validation' && words.length > 1;
  return parts.has('train') || splitName.test(words.at(-1) ?? '');
}

/** Of two values that name no part, the rarer marks the test rows. */
function readParts(labels: Labels): { parts: Parts; notice?: Message } {
  const { column, used } = labels;
  const parts = partsOf(labels);
  if ([...parts.keys()].some(Boolean)) return { parts };
  if (used.length !== 2 || used[0].rows === used[1].rows)
    throw new UserError('noSplit', [column.name, levelsOf(labels).sort()], 'split');
  const rarer = used[+(used[1].rows < used[0].rows)];
  const notice = message('fewerAreTest', [column.name, rarer.level]);
  return { parts: groupBy(used, (level) => (level === rarer ? 'test' : 'train')), notice };
}

export function findSplit(table: Table, pool: readonly Column[], given: string | undefined): Split | undefined {
  if (isDenied(table, given)) return undefined;
  const found = given === undefined ? pool.filter(isSplit).sort(byName) : [columnNamed(table, given)];
  const named = found.filter(holdsWords);
  if (named.length > 1) throw new UserError('whichSplit', [], 'split').offering(namesOf(named));
  const column = named[0] ?? found[0];
  if (!column) return undefined;
  const labels = labelsOf(column);
  if (!labels) throw new UserError('noSplit', [column.name, []], 'split');
  const { parts, notice } = readParts(labels);
  // Beside named training rows, all others are held out; beside named test rows, all others train.
  const unnamed: SplitPart = parts.has('train') ? 'validation' : 'train';
  const select = (wanted: SplitPart): Condition | undefined => {
    const codes = [...parts].flatMap(([part = unnamed, used]) => (part === wanted ? used.map(({ code }) => code) : []));
    return codes.length > 0 ? { column: column.name, in: spellingsOf(labels.column, codes) } : undefined;
  };
  return { column, select, notice };
}
