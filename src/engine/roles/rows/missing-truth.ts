import { isRange, type Condition } from '../../../model/condition';
import { message } from '../../../model/message';
import { asCategory } from '../../table/as-category';
import { matchRows } from '../../table/match-rows';
import { rangeCondition } from '../../table/range-conditions';
import { RowSet } from '../../table/row-set';
import { countCodes, finiteRange, medianOf, spellingsOf, usedCodes } from '../../table/statistics';
import { isNumeric, missingCode, take, type Column, type NumberColumn, type Table } from '../../table/table';
import { meanOf } from '../../table/tally';
import type { Assignment } from '../assignment';
import { phraseOf } from '../columns/column-names';
import { withoutFeatures, type Dataset, type Feature, type Target } from '../dataset';
import { narrow } from '../narrow';
import { namesTime } from '../units/candidates';
import { lacksValues, presenceOf, rowsWithValues } from './select-rows';
import { gapsIn } from './missing-outputs';
import { isYesNo } from '../model/agreement';

// A row with a prediction and no truth may wait for it. Where such rows cluster for another reason, the model goes unjudged.

const waitingValue =
  /^(pending|open|ongoing|in progress|waiting|(un|not )(labell?ed|reviewed|resolved)|future|forecast|predict(ion)?|inference|scoring|test)$/;
const flagOfTruth =
  /(^| )((un)?labell?ed|annotated|reviewed|verified|resolved|closed|matured|censored|has (label|truth|outcome))$/;

/** The highest value of a number that only goes round, and so says nothing of how late a row is. */
const cycles = new Map([
  ['minute', 60],
  ['hour', 24],
  ['day', 31],
]);

/** A time that says how late a row is. */
function isTime(column: Column): column is NumberColumn {
  const phrase = phraseOf(column);
  if (!isNumeric(column) || /(^| )(birth(day|date)?|dob|born)( |$)/.test(phrase)) return false;
  return (phrase === 'year' || namesTime(column)) && finiteRange(column.values)[1] > (cycles.get(phrase) ?? -Infinity);
}

interface TruthGaps {
  readonly truth: Column;
  /** The rows that should have a truth, and those of them that have. */
  readonly rows: RowSet;
  readonly labelled: RowSet;
  readonly scope: Condition[];
}

/** What leaves out the rows that are later than every truth, or in a part that has none and is named for waiting. */
function notWaiting(column: Column, labelled: Uint32Array, isSplit: boolean): Condition | undefined {
  if (isTime(column)) {
    const [[, latest], [, end]] = [take(column.values, labelled), column.values].map(finiteRange);
    return Number.isFinite(latest) && latest < end ? rangeCondition(column, { le: latest }) : undefined;
  }
  const isMark = isSplit || (flagOfTruth.test(phraseOf(column)) && isYesNo(column));
  const parts = isMark ? asCategory(column) : column;
  if (parts.kind !== 'category' || parts.isList) return undefined;
  const [codes, counts] = [usedCodes(parts), countCodes(parts.codes, parts.levels.length, labelled)];
  const waits = (code: number): boolean =>
    counts[code] === 0 && (isMark || waitingValue.test(parts.levels[code].toLowerCase().replaceAll('_', ' ')));
  const others = codes.filter((code) => !waits(code));
  return others.length < codes.length && counts[missingCode] === 0
    ? { column: column.name, in: spellingsOf(parts, others) }
    : undefined;
}

/** Nothing where each of the `due` rows has its truth, or plainly waits for it. */
export function truthGapsOf(
  table: Table,
  { roles, required }: Assignment,
  due: Pick<TruthGaps, 'rows' | 'scope'>,
  split?: Column,
): TruthGaps | undefined {
  const truth = required.find((column) => column.name === roles.truth && table.columns.includes(column));
  if (!truth || !presenceOf(truth)) return undefined;
  const labelled = rowsWithValues(due.rows, truth);
  if (labelled.size === due.rows.size) return undefined;
  const indices = labelled.indices();
  const scope = table.columns.flatMap((column) => {
    if (column === truth) return [];
    return (required.includes(column) ? presenceOf(column) : notWaiting(column, indices, column === split)) ?? [];
  });
  const rows = due.rows.and(matchRows(table, scope));
  return rows.without(labelled).size > 0 && !rows.isDisjointFrom(labelled)
    ? { truth, rows, labelled, scope: [...due.scope, ...scope] }
    : undefined;
}

/** 1 where the model and its baseline give different classes, or numbers further apart than is usual. */
function differencesOf(target: Target): Float64Array | undefined {
  if (target.kind === 'outcome' || !target.baseline) return undefined;
  if (target.kind === 'classes') {
    const { predicted } = target.baseline;
    return Float64Array.from(target.model.predicted, (code, row) =>
      predicted[row] < target.classes.length ? +(code !== predicted[row]) : NaN,
    );
  }
  const distances = target.baseline.map((value, row) => Math.abs(value - target.model[row]));
  const usual = medianOf(distances);
  return distances.map((distance) => (Number.isNaN(distance) ? NaN : +(distance > usual)));
}

/** Having no truth is its outcome. The model's output is a feature, since its errors follow that. */
export function unlabelledDataset(whole: Dataset, { truth, rows, labelled, scope }: TruthGaps): Dataset {
  const { table, roles } = whole;
  const comesWithTruth = (feature: Feature): boolean => lacksValues(rows.without(labelled), feature);
  const outputs = table.columns.filter(
    (column): column is Feature =>
      column.kind !== 'text' &&
      whole.target.kind !== 'outcome' &&
      [roles.prediction, roles.score].includes(column.name) &&
      !whole.features.includes(column),
  );
  const target = { ...gapsIn(labelled), truthGaps: { column: truth.name, differences: differencesOf(whole.target) } };
  const wider = { ...whole, features: [...whole.features, ...outputs], target, scope };
  return narrow(withoutFeatures(wider, whole.features.filter(comesWithTruth), message('empty')), rows);
}

/** Whether the conditions only select the earliest rows. */
export const isWarmUp = ({ table }: Dataset, [first, ...others]: readonly Condition[]): boolean =>
  others.length === 0 &&
  isRange(first) &&
  first.gt === undefined &&
  table.columns.filter(isTime).some(({ name }) => name === first.column);

/** Whether the lack of truth in some rows of that dataset goes with their time: the latest, or all before labelling began. */
export function isWaiting(dataset: Dataset, conditions: readonly Condition[]): boolean {
  const { table, target } = dataset;
  const rows = matchRows(table, conditions);
  const shareOf = (some: RowSet): number | null => (target.kind === 'outcome' ? meanOf(some.tally(target.values)) : 0);
  return conditions.some((condition) => {
    const time = table.columns.filter(isTime).find(({ name }) => name === condition.column);
    if (!time || 'missing' in condition) return false;
    if ((isRange(condition) && condition.le === undefined) || isWarmUp(dataset, conditions)) return true;
    const later = RowSet.between(time.values, medianOf(take(time.values, rows.indices())), Infinity).without(rows);
    return (shareOf(later) ?? 1) >= Number(shareOf(rows));
  });
}
