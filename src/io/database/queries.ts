import { columnFor } from '../../dialects/code-column';
import { testsOf } from '../../dialects/condition-tests';
import type { CodeColumn } from '../../dialects/dialect';
import type { DatabaseDialect } from '../../dialects/sql/database';
import type { Formula, Operation } from '../../engine/table/formula';
import type { Draw, Key, Question } from '../../engine/table/population';
import { columnNamed, summariseColumn, type Table } from '../../engine/table/table';
import type { Condition } from '../../model/condition';
import type { InputFile } from '../../model/input';

/** Null is undefined. Neither database gives that for a division by zero, nor for the greater of a number and null. */
const operations: Record<Operation, (double: DatabaseDialect['double'], ...operands: string[]) => string> = {
  plus: (_, left, right) => `(${left} + ${right})`,
  minus: (_, left, right) => `(${left} - ${right})`,
  times: (_, left, right) => `(${left} * ${right})`,
  over: (double, left, right) => `(${left} / NULLIF(${right}, ${double(0)}))`,
  abs: (_, value) => `ABS(${value})`,
  square: (_, value) => `(${value} * ${value})`,
  log: (_, value) => `LN(${value})`,
  exp: (_, value) => `EXP(${value})`,
  isUpTo: (double, left, right) =>
    `CASE ${left} <= ${right} WHEN TRUE THEN ${double(1)} WHEN FALSE THEN ${double(0)} END`,
  choose: (double, flag, ifSo, ifNot) =>
    `CASE ${flag} WHEN ${double(1)} THEN ${ifSo} WHEN ${double(0)} THEN ${ifNot} END`,
  atLeast: (_, value, least) => `CASE WHEN ${value} < ${least} THEN ${least} ELSE ${value} END`,
  orElse: (_, value, fallback) => `COALESCE(${value}, ${fallback})`,
  isDefined: (double, value) => `CASE WHEN ${value} IS NULL THEN ${double(0)} ELSE ${double(1)} END`,
};

/** Writes the queries about one table, of which `table` is a sample. */
export class Queries {
  constructor(
    private readonly dialect: DatabaseDialect,
    private readonly from: string,
    private readonly file: InputFile,
    private readonly table: Table,
  ) {}

  test(conditions: readonly Condition[]): string {
    const tests = conditions.flatMap((condition) => testsOf(this.dialect, this.columnOf(condition), condition));
    return [...new Set(tests)].join(' AND ') || 'TRUE';
  }

  /** Each factor is worked out once for a row, however many sums it is in. */
  sums({ keys, sums }: Question): string {
    const products = sums.map((factors) => factors.map((factor) => this.formula(factor)));
    const factors = [...new Set(products.flat())];
    const keyNames = keys.map((_, at) => `k${at}`);
    const inner = [
      ...keys.map((key, at) => `${this.key(key)} AS k${at}`),
      ...factors.map((factor, at) => `${factor} AS f${at}`),
    ];
    const totals = products.map((own) =>
      own.length === 0
        ? 'CAST(COUNT(*) AS DECIMAL(20))'
        : `SUM(${own.map((factor) => `f${factors.indexOf(factor)}`).join(' * ')})`,
    );
    const grouping = keys.length > 0 ? ` GROUP BY ${keyNames.join(', ')}` : '';
    return `SELECT ${[...keyNames, ...totals].join(', ')} FROM (SELECT ${inner.join(', ')} FROM ${this.from}) AS terms${grouping}`;
  }

  /** The chance is the last column. A row that lacks its unit is a unit of its own. */
  draw(selects: readonly string[], { chance, unit = [] }: Draw, seed: number): string {
    const { dialect } = this;
    const values = unit.map((column) => dialect.text(this.columnOf({ column })));
    const lacksUnit = unit.map((column) => this.test([{ column, missing: true }])).join(' AND ');
    const luck =
      unit.length === 0
        ? dialect.random(seed)
        : `CASE WHEN ${lacksUnit} THEN ${dialect.random(seed)} ELSE ${dialect.hashed(values, seed)} END`;
    return `SELECT ${[...selects, this.formula(chance)].join(', ')} FROM ${this.from} WHERE ${luck} < ${this.formula(chance)}`;
  }

  private columnOf(condition: Condition): CodeColumn {
    const columns = [summariseColumn(columnNamed(this.table, condition.column))];
    return columnFor({ columns, inputs: [this.file] }, condition);
  }

  private key(key: Key): string {
    return typeof key === 'object' && 'label' in key
      ? this.dialect.text(this.columnOf({ column: key.label }))
      : this.formula(key);
  }

  private formula(formula: Formula): string {
    const { dialect } = this;
    const { double } = dialect;
    if (typeof formula === 'number')
      return Number.isNaN(formula) ? `NULLIF(${double(0)}, ${double(0)})` : double(formula);
    if ('column' in formula) return dialect.operand(this.columnOf(formula));
    if (!('operation' in formula)) return this.formula({ operation: 'choose', of: [formula, 1, 0] });
    const [flag, ...others] = formula.of;
    const test = formula.operation === 'choose' && this.testOf(flag);
    const operands = (test ? others : formula.of).map((operand) => this.formula(operand));
    return test
      ? `CASE WHEN ${test} THEN ${operands[0]} ELSE ${operands[1]} END`
      : operations[formula.operation](double, ...operands);
  }

  /** For a flag that is never undefined. */
  private testOf(flag: Formula): string | undefined {
    if (typeof flag === 'number' || 'column' in flag || 'operation' in flag) return undefined;
    if ('meets' in flag) return this.test(flag.meets);
    const columns = flag.same.map((column) => this.columnOf({ column }));
    const areNumbers = columns.every(({ kind }) => kind === 'number');
    return columns
      .map((column) => (areNumbers ? this.dialect.number(column) : `TRIM(${this.dialect.text(column)})`))
      .join(' = ');
  }
}
