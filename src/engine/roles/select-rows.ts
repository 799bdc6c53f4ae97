import type { Condition } from '../../model/condition';
import { formatCount, formatRows } from '../../model/number-format';
import type { RoleOptions } from '../../model/options/roles';
import type { Roles } from '../../model/roles';
import { UserError } from '../../model/user-error';
import { describeConditions } from '../../model/wording';
import type { Input } from '../table/input';
import { matchRows } from '../table/match-rows';
import { levelCounts, rangeOf, spellingsOf, usedCodes } from '../table/statistics';
import type { Column, Table } from '../table/table';
import { quoteAll } from './doubt';
import type { Split } from './split';

export interface Selection {
  /** Missing where every row is used. */
  readonly mask?: Uint8Array;
  readonly skippedRows: number;
  readonly scope: readonly Condition[];
  /** By row of the file. */
  readonly isTest?: Uint8Array;
  readonly split?: Roles['split'];
  readonly notices: readonly string[];
}

export interface RowRequest {
  readonly cohort: readonly Condition[];
  readonly required: readonly Column[];
  readonly split?: Split;
  readonly purpose: 'audit' | 'rules';
  readonly rows: RoleOptions['rows'];
}

/** Rows of one part of a split. One that came from a file of its own has no condition. */
interface PartRows {
  readonly mask: Uint8Array;
  readonly condition?: Condition;
}

/** Missing stands for every row. */
type Mask = Uint8Array | undefined;

function both(left: Mask, right: Mask): Mask {
  if (!left || !right) return left ?? right;
  const mask = new Uint8Array(left.length);
  for (let row = 0; row < mask.length; row++) mask[row] = left[row] & right[row];
  return mask;
}

function countOf(mask: Mask, rowCount: number): number {
  if (!mask) return rowCount;
  let count = 0;
  for (let row = 0; row < mask.length; row++) count += mask[row];
  return count;
}

/** The condition that a cell holds a usable value, where some do not. */
function presenceOf(column: Column, rowCount: number): Condition | undefined {
  if (column.kind === 'text') {
    const texts = new Set(Array.from({ length: rowCount }, (_, row) => column.textAt(row)));
    return texts.delete(null) ? { column: column.name, in: ([...texts] as string[]).sort() } : undefined;
  }
  if (column.kind === 'category')
    return levelCounts(column)[0] > 0 ? { column: column.name, in: spellingsOf(column, usedCodes(column)) } : undefined;
  const { present, least, most } = rangeOf(column);
  if (least === -Infinity || most === Infinity)
    return { column: column.name, gt: -Number.MAX_VALUE, le: Number.MAX_VALUE, label: `${column.name} is finite` };
  return present < rowCount ? { column: column.name } : undefined;
}

function completeRows(
  table: Table,
  required: readonly Column[],
): { mask: Mask; conditions: Condition[]; names: string[] } {
  const lacking = [...new Set(required)].flatMap((column) => {
    const condition = presenceOf(column, table.rowCount);
    return condition ? [{ column, condition }] : [];
  });
  const masks = lacking.map(({ column, condition }) =>
    matchRows({ rowCount: table.rowCount, columns: [column] }, [condition]),
  );
  const conditions = lacking.filter(({ column }) => table.columns.includes(column)).map(({ condition }) => condition);
  return { mask: masks.reduce<Mask>(both, undefined), conditions, names: lacking.map(({ column }) => column.name) };
}

function partsOf({ table, firstTestRow }: Input, split: Split | undefined): { train?: PartRows; heldOut: PartRows[] } {
  if (firstTestRow !== undefined) {
    const rows = (from: number, to?: number): PartRows => ({ mask: new Uint8Array(table.rowCount).fill(1, from, to) });
    return { train: rows(0, firstTestRow), heldOut: [rows(firstTestRow)] };
  }
  const rowsOf = (condition?: Condition): PartRows | undefined =>
    condition && { condition, mask: matchRows(table, [condition]) };
  return {
    train: rowsOf(split?.select('train')),
    heldOut: [split?.select('test'), split?.select('validation')].flatMap((condition) => rowsOf(condition) ?? []),
  };
}

function union(train: PartRows, test: PartRows): PartRows {
  const mask = train.mask.map((isTrain, row) => isTrain | test.mask[row]);
  const values = [train, test].flatMap(({ condition }) => (condition && 'in' in condition ? condition.in : []));
  return {
    mask,
    condition: train.condition && mask.includes(0) ? { column: train.condition.column, in: values } : undefined,
  };
}

function chooseParts(
  input: Input,
  { split, purpose, rows }: RowRequest,
  usable: Mask,
): { part?: PartRows; test?: PartRows; audited: 'test' | 'train' | 'all'; notices: string[] } {
  const { rowCount } = input.table;
  const parts = partsOf(input, split);
  const isUsable = (part?: PartRows): boolean => part !== undefined && countOf(both(part.mask, usable), rowCount) > 0;
  const [train, test] = [[parts.train].find(isUsable), parts.heldOut.find(isUsable)];
  const describe = (part: PartRows, name: string): string =>
    `${formatRows(countOf(both(part.mask, usable), rowCount))} ${part.condition ? `where ${describeConditions([part.condition])}` : `of the ${name} file`}`;
  if (purpose === 'rules') {
    if (!train || !test) return { audited: 'all', notices: [] };
    const notice = `Rules are mined on the ${describe(train, 'main')} and checked on the ${describe(test, 'test')}.`;
    return { part: union(train, test), test, audited: 'train', notices: [notice] };
  }
  const part = rows === 'train' ? train : test;
  if (rows === 'all' || (!split && input.firstTestRow === undefined && rows !== 'train'))
    return { audited: 'all', notices: [] };
  if (part)
    return {
      part,
      audited: rows ?? 'test',
      notices: [
        `Only the ${describe(part, rows === 'train' ? 'main' : 'test')} are audited; --rows all takes every row.`,
      ],
    };
  if (rows !== undefined)
    throw new UserError(`There are no ${rows} rows to audit. Use --rows all, or check --split and --where.`);
  return {
    audited: 'all',
    notices: ['No test row can be audited, so these are training rows, on which a model looks better than it is.'],
  };
}

/** The cohort, the part of the split, and of those the rows that have a truth and a prediction. */
export function selectRows(input: Input, request: RowRequest): Selection {
  const { table } = input;
  const { cohort, split } = request;
  const inCohort = cohort.length > 0 ? matchRows(table, cohort) : undefined;
  if (countOf(inCohort, table.rowCount) === 0)
    throw new UserError(`No row meets "${describeConditions(cohort)}". Loosen --where.`);
  const complete = completeRows(table, request.required);
  const { part, test, audited, notices } = chooseParts(input, request, both(inCohort, complete.mask));
  const wanted = both(inCohort, part?.mask);
  const mask = both(wanted, complete.mask);
  const count = countOf(mask, table.rowCount);
  if (count === 0)
    throw new UserError(
      `Every row lacks a value in ${quoteAll(complete.names)}. Check --truth, --prediction and --where.`,
    );
  const skippedRows = countOf(wanted, table.rowCount) - count;
  const skipped = `${formatCount(skippedRows)} of ${formatRows(count + skippedRows)} ${skippedRows === 1 ? 'was' : 'were'} skipped for lack of a value in ${quoteAll(complete.names)}.`;
  return {
    mask: count === table.rowCount ? undefined : mask,
    skippedRows,
    scope: [...cohort, ...(part?.condition ? [part.condition] : []), ...(skippedRows > 0 ? complete.conditions : [])],
    isTest: test?.mask,
    split: split && input.firstTestRow === undefined ? { column: split.column.name, audited } : undefined,
    notices: [...(split?.notices ?? []), ...notices, ...(skippedRows > 0 ? [skipped] : [])],
  };
}
