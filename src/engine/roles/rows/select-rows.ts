import type { Condition } from '../../../model/condition';
import { message, UserError, type Message } from '../../../model/message';
import type { RoleOptions } from '../../../model/options/table';
import type { PartSize, Roles } from '../../../model/roles';
import { asCategory } from '../../table/as-category';
import type { Input } from '../../table/input';
import { matchRows, rowsMeeting } from '../../table/match-rows';
import { RowSet } from '../../table/row-set';
import { levelCounts, rangeOf, spellingsOf, usedCodes } from '../../table/statistics';
import { isColumnOf, isNumeric, missingCode, namesOf, summariseColumn, type Column } from '../../table/table';
import { presentCondition } from '../../table/where-values';
import type { Dataset } from '../dataset';
import type { Reference } from './reference-rows';
import type { Split, SplitPart } from './split';
import type { Assignment } from '../assignment';

interface Selection extends Pick<
  Dataset,
  'skippedRows' | 'scope' | 'leftOut' | 'baselineScope' | 'part' | 'parts' | 'testRows' | 'notices'
> {
  readonly rows: RowSet;
  readonly roles: Pick<Roles, 'split'>;
  readonly referenceRows?: () => RowSet;
  /** Before any was skipped. */
  readonly due: { readonly rows: RowSet; readonly scope: Condition[] };
}

interface RowRequest {
  readonly where: readonly Condition[];
  readonly split?: Split;
  /** Rules use both the training and the test rows. */
  readonly wanted: RoleOptions['rows'] | 'both';
  readonly reference?: Reference;
}

/** Rows of one part of a split. One that came from a file of its own has no condition. */
interface PartRows {
  readonly rows: RowSet;
  readonly condition?: Condition;
}

/** The condition that a cell holds a usable value, where some do not. */
export function presenceOf(column: Column): Condition | undefined {
  if (!isNumeric(column)) {
    const category = asCategory(column);
    const { unscored } = category;
    // What a judge wrote in place of a score may quote its case, so the condition names only the scores.
    if (unscored) {
      const scored = usedCodes(category).filter((code) => !unscored.levels.includes(category.levels[code]));
      return { column: column.name, in: spellingsOf(category, scored), label: 'the scores' };
    }
    return levelCounts(category)[missingCode] > 0 ? presentCondition(category) : undefined;
  }
  const { present, least, most } = rangeOf(column);
  if (least === -Infinity || most === Infinity)
    return { column: column.name, gt: -Number.MAX_VALUE, le: Number.MAX_VALUE, label: `${column.name} is finite` };
  return present < column.values.length ? presentCondition(column) : undefined;
}

/** A row may meet a condition on a value that is unknown. */
function rowsThatMayMeet({ table, unknown }: Input, conditions: readonly Condition[]): RowSet {
  const rows = matchRows(table, conditions);
  if (!unknown) return rows;
  const known = conditions.filter(({ column }) => !unknown.columns.includes(column));
  return rows.or(matchRows(table, known).and(RowSet.where(table.rowCount, (row) => row >= unknown.firstRow)));
}

function rowsOfPart(input: Input, split: Split | undefined, part: SplitPart): PartRows | undefined {
  const { table, firstTestRow: first } = input;
  if (first !== undefined) return { rows: RowSet.where(table.rowCount, (row) => row < first === (part === 'train')) };
  const condition = split?.select(part);
  return condition && { condition, rows: rowsThatMayMeet(input, [condition]) };
}

function union(train: PartRows, test: PartRows): PartRows {
  const rows = train.rows.or(test.rows);
  const values = [train, test].flatMap(({ condition }) => (condition && 'in' in condition ? condition.in : []));
  if (!train.condition || rows.size === rows.rowCount) return { rows };
  return { rows, condition: { column: train.condition.column, in: values } };
}

type Parts = Pick<Selection, 'parts'> & {
  part?: PartRows;
  test?: PartRows;
  audited: 'test' | 'train' | 'all';
  notice?: Message;
};

function chooseParts(input: Input, { split, wanted: rows }: RowRequest, usable: RowSet): Parts {
  const firstUsable = (...parts: SplitPart[]): PartRows | undefined =>
    parts.map((part) => rowsOfPart(input, split, part)).find((part) => part && !part.rows.isDisjointFrom(usable));
  const [train, test] = [firstUsable('train'), firstUsable('test', 'validation')];
  const counted = (part: PartRows): PartSize => ({ ...part, rows: part.rows.countShared(usable) });
  if (rows === 'both') {
    if (!train || !test) return { audited: 'all' };
    const parts = { train: counted(train), test: counted(test) };
    const notice = message('minedAndChecked', [parts.train, parts.test]);
    return { part: union(train, test), test, parts, audited: 'train', notice };
  }
  if (rows === 'all' || (!split && input.firstTestRow === undefined && rows !== 'train')) return { audited: 'all' };
  const [audited, part] = [rows ?? 'test', rows === 'train' ? train : test];
  if (part) return { part, audited, notice: message('onlyPartAudited', [counted(part), audited], 'rows') };
  if (rows !== undefined) throw new UserError('noRowsOfPart', [rows], 'rows');
  return { audited: 'all', notice: message('onlyTrainingRows') };
}

/** Those of the `rows` that have a usable value in each of the columns. */
export function rowsWithValues(rows: RowSet, ...columns: Column[]): RowSet {
  return columns.reduce((some, column) => {
    const condition = presenceOf(column);
    return condition ? some.and(rowsMeeting(column, condition, rows.rowCount)) : some;
  }, rows);
}

export const lacksValues = (rows: RowSet, column: Column): boolean => rowsWithValues(rows, column).size === 0;

/** Of the audited part of a split, where the reference has any rows of that. */
function usableReference({ rows, option }: Reference, required: readonly Column[], part?: RowSet): RowSet {
  const usable = rowsWithValues(rows, ...required);
  const empty = required.filter((column) => rows.size > 0 && lacksValues(rows, column));
  if (usable.size === 0) throw new UserError('noReferenceRows', [namesOf(empty)], option);
  return part && !part.isDisjointFrom(usable) ? usable.and(part) : usable;
}

function scopeInBaseline({ table, baselineTable }: Input, lacking: readonly Column[]): Selection['baselineScope'] {
  const gapped = lacking.filter((column) => !isColumnOf(table, column));
  if (!baselineTable || !gapped.every((column) => isColumnOf(baselineTable, column))) return { columns: [], scope: [] };
  const own = baselineTable.columns.filter(({ name }) => namesOf(gapped).includes(name));
  return { columns: own.map(summariseColumn), scope: gapped.flatMap((column) => presenceOf(column) ?? []) };
}

/** The cohort, the part of the split, and of those the rows that have a truth and a prediction. */
export function selectRows(input: Input, { required, scope = [] }: Assignment, request: RowRequest): Selection {
  const { table } = input;
  const { where, split, reference } = request;
  const cohort = [...where, ...scope];
  const inCohort = rowsThatMayMeet(input, cohort).and(reference?.others ?? RowSet.all(table.rowCount));
  if (inCohort.size === 0) throw new UserError('emptyCohort', [cohort], 'where');
  const lacking = [...new Set(required)].filter(presenceOf);
  const usable = rowsWithValues(inCohort, ...lacking);
  const { part, test, parts, audited, notice } = chooseParts(input, request, usable);
  const rows = usable.and(part?.rows ?? usable);
  if (rows.size === 0) throw new UserError('everyRowLacks', [namesOf(lacking)]);
  const due = {
    rows: inCohort.and(part?.rows ?? inCohort),
    scope: [...cohort, ...(reference?.scope ?? []), ...(part?.condition ? [part.condition] : [])],
  };
  const skippedRows = due.rows.size - rows.size;
  const present = lacking.filter((column) => skippedRows > 0 && isColumnOf(table, column));
  const skipped = skippedRows > 0 ? message('rowsSkipped', [skippedRows, rows.size, namesOf(lacking)]) : undefined;
  const lacksBaseline = rowsWithValues(due.rows, ...present).size > rows.size;
  return {
    rows,
    skippedRows,
    due,
    scope: [...due.scope, ...present.flatMap((column) => presenceOf(column) ?? [])],
    leftOut: reference?.leftOut,
    baselineScope: lacksBaseline ? scopeInBaseline(input, lacking) : undefined,
    part: test || audited === 'all' ? undefined : audited,
    parts,
    testRows: test?.rows,
    referenceRows: reference && (() => usableReference(reference, required, part?.rows)),
    roles: split && input.firstTestRow === undefined ? { split: { column: split.column.name, audited } } : {},
    notices: [split?.notice, notice, skipped].filter((each) => each !== undefined),
  };
}
