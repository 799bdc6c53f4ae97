import { greatest, mode, sum } from 'd3-array';
import { labelCount } from '../../table/labels';
import { usedCodes } from '../../table/statistics';
import { isNumber, type CategoryColumn, type Column } from '../../table/table';
import { hintsOf, phraseOf } from '../columns/column-names';
import { hasIdName } from '../columns/identifiers';
import { unitOfColumns } from '../units/keys';
import { namesPrompt } from './names';

/** Which rows of a table with several models are about the same case. */
export interface Cases {
  readonly key: readonly Column[];
  /** By row, the number of its case. */
  readonly cells: ArrayLike<number>;
  readonly count: number;
  /** The share of rows whose case another model has too, of the model for which that is highest. */
  readonly shared: number;
  /** Each case occurs about as often as any other, which chance would not bring about. */
  readonly isRegular: boolean;
  readonly hasRepeats: boolean;
}

const [leastCases, leastShared, leastRegular, mostTried] = [5, 0.5, 0.8, 20];
const caseName =
  /^(|unnamed 0|index|idx|(case|sample|example|item|test|doc|question|row)( (idx|index|no|num|number))?|qid|file|filename|image|path)$/;

export const namesCase = (column: Column): boolean =>
  hasIdName(column) || (caseName.test(phraseOf(column)) && !namesPrompt(column));

function casesBy(key: readonly Column[], models: CategoryColumn): Cases {
  const { cells, cellCount: count } = unitOfColumns(key);
  // Spares the counting where hardly a key occurs twice, as in most tables that have a column called `model`.
  if (models.codes.length - count < leastCases)
    return { key, cells, count, shared: 0, isRegular: false, hasRepeats: false };
  const byCode = models.levels.map(() => new Uint32Array(count));
  models.codes.forEach((code, row) => byCode[code][cells[row]]++);
  const counts = usedCodes(models).map((code) => byCode[code]);
  const rowsOf = counts[0].map((_, cell) => sum(counts, (own) => own[cell]));
  const shared = counts.map((own) => sum(own, (rows, cell) => (rowsOf[cell] > rows ? rows : 0)) / sum(own));
  const isEven = (own: Uint32Array): boolean => {
    const present = own.filter((rows) => rows > 0);
    const usual = mode(present);
    const alike = own.filter((rows, cell) => rows > 0 && rows === counts[+(own === counts[0])][cell]);
    return Math.max(present.filter((rows) => rows === usual).length, alike.length) >= leastRegular * present.length;
  };
  const hasRepeats = counts.some((own) => own.some((rows) => rows > 1));
  return { key, cells, count, shared: Math.max(...shared), isRegular: counts.every(isEven), hasRepeats };
}

/** An id may count the cases of each task anew, a case have a row for each seed, or a patient two truths. */
function refined(cases: Cases, facts: readonly Column[], models: CategoryColumn): Cases {
  const mayTell = (column: Column): boolean => labelCount(column) < Infinity || hintsOf(column).truth >= 2;
  const others = facts.filter((column) => !cases.key.includes(column) && mayTell(column));
  return others.slice(0, mostTried).reduce((best, column) => {
    const finer = best.hasRepeats ? casesBy([...best.key, column], models) : best;
    return finer.count > best.count && finer.shared >= 0.95 * cases.shared ? finer : best;
  }, cases);
}

/** By an id, else by the prompt, else by all the `facts`: the columns that no model had a hand in. */
export function findCases(models: CategoryColumn, facts: readonly Column[], least = leastShared): Cases | undefined {
  const ids = facts.filter(namesCase);
  const prompts = facts.filter((column) => namesPrompt(column) || hintsOf(column).words.includes('text'));
  const finest = (keys: (readonly Column[])[]): Cases | undefined =>
    greatest(
      keys
        .slice(0, mostTried)
        .map((key) => casesBy(key, models))
        .filter(({ shared, count }) => shared >= least && count >= leastCases),
      ({ count }) => count,
    );
  const named = finest([...ids, ...prompts].map((column) => [column]));
  if (named) return refined(named, facts, models);
  const plain = facts.filter((column) => !ids.includes(column));
  // One amount is quicker to try than all the facts, and seldom shared by chance.
  const amount = plain.find((column) => isNumber(column) && labelCount(column) === Infinity);
  if (plain.length === 0 || (amount && casesBy([amount], models).shared < least)) return undefined;
  const cases = finest([plain]);
  return cases?.isRegular ? cases : undefined;
}
