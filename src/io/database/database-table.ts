import { sum } from 'd3-array';
import type { DatabaseDialect } from '../../dialects/sql/database';
import { postgresql } from '../../dialects/sql/postgresql';
import { spark } from '../../dialects/sql/spark';
import { onFormulas } from '../../engine/table/formula';
import type { Input } from '../../engine/table/input';
import type { Cell, Draw, Population, Question } from '../../engine/table/population';
import { namesOf, type Column, type Table } from '../../engine/table/table';
import { parseAddress, tableChoiceOf } from '../../model/database';
import type { Progress, ReportProgress } from '../../model/engine-api';
import type { InputFile } from '../../model/input';
import { UserError } from '../../model/message';
import { withDefaults } from '../../model/options/option';
import { auditOptions, usualLimits, type AuditOptions } from '../../model/options/table';
import { rowsOf } from './connection';
import { inputOf, sampledColumns, type Batches } from './fetched-table';
import type { Field } from './fields';
import { Queries } from './queries';
import { Session, type SessionHooks } from './session';

/** A sample holds about so many cells and so many characters at most. Their width is judged by the first rows. */
const sampleLimits = { cells: 6_000_000, characters: 100_000_000, firstRows: 100, leastRows: 1000 };
/** A draw may give so many times the rows that were wanted. */
const leeway = 1.5;
const mostCells = 200_000;

/** `sales."Q1.scores"` has two parts. Any other character is part of a name. */
function partsOf(name: string): string[] {
  return Array.from(name.trim().matchAll(/(["`])((?:(?!\1).|\1\1)*)\1(?=\.|$)|[^.]+/gs), ([whole, mark, inner]) =>
    mark ? inner.replaceAll(mark + mark, mark) : whole,
  );
}

/** Halved until they fit, so that other first rows seldom give another sample. */
function rowsThatFit(firstRows: readonly unknown[][], columns: number): number {
  const width = JSON.stringify(firstRows).length / Math.max(1, firstRows.length);
  let rows = usualLimits.sampleRows;
  while (rows * columns > sampleLimits.cells || rows * width > sampleLimits.characters) rows /= 2;
  return Math.max(sampleLimits.leastRows, Math.ceil(rows));
}

/** A table or a query in PostgreSQL or Spark. It connects when it needs to, and again after `close`. */
export class DatabaseTable implements Population {
  rows = 0;
  sampleRows = 0;
  private readonly session: Session;
  private readonly dialect: DatabaseDialect;
  private readonly report: ReportProgress;
  private readonly choice: ReturnType<typeof tableChoiceOf>;
  private readonly seed: number;
  private file: InputFile;
  private from = '';
  private fields: Field[] = [];

  constructor(
    url: string,
    private readonly options: AuditOptions,
    hooks: SessionHooks,
  ) {
    const address = parseAddress(url);
    const { format, label } = address;
    const { timeout, seed } = withDefaults(auditOptions, options);
    const second = (['join', 'test', 'baselineFile', 'reference'] as const).find((key) => options[key] !== undefined);
    if (second) throw new UserError('fileBesideDatabase', [], second);
    this.choice = tableChoiceOf(address, options);
    this.session = new Session(address, timeout, hooks);
    this.dialect = { postgresql, spark }[format]();
    this.file = { role: 'predictions', name: this.choice.table ?? label ?? 'the query', format, sha256: '' };
    [this.report, this.seed] = [hooks.report, seed];
  }

  /** All its rows where they fit in a sample, and else a sample in which each row had the same chance. */
  async read(): Promise<Input> {
    const { table, sql } = this.choice;
    await this.session.use({ stage: 'countingRows' }, async (connection) => {
      const relation = table === undefined ? undefined : [...(await connection.resolve(partsOf(table)))];
      this.file = { ...this.file, ...(relation && { layout: { relation } }) };
      this.from = this.dialect.from({ relation, sql });
      this.fields = await connection.describe(this.from);
      if (this.fields.length === 0) throw new UserError('noDataRows', [this.file.name]);
      const [[count]] = await rowsOf(connection, `SELECT CAST(COUNT(*) AS DECIMAL(20)) FROM ${this.from}`);
      this.rows = Number(count);
      if (this.rows === 0) throw new UserError('noDatabaseRows', [table ?? null]);
      const isSized = this.options.sample === undefined && this.rows > sampleLimits.leastRows;
      const first = isSized ? await rowsOf(connection, `${this.everyRow} LIMIT ${sampleLimits.firstRows}`) : [];
      this.sampleRows = this.options.sample ?? rowsThatFit(first, this.fields.length);
    });
    const batches = this.rows <= this.sampleRows && (await this.fetch(this.everyRow, this.rows));
    if (typeof batches === 'object') return this.inputOf(batches);
    return this.draw({ chance: Math.min(1, this.sampleRows / this.rows) }, { rowCount: 0, columns: [] });
  }

  async draw(draw: Draw, known: Table): Promise<Input> {
    const sql = this.queriesOn(known).draw(this.selects, draw, this.seed);
    const batches = await this.fetch(sql, this.sampleRows);
    // The first rows of too many are no random sample.
    if (typeof batches === 'number')
      return this.draw({ ...draw, chance: onFormulas.times(draw.chance, batches) }, known);
    const input = this.inputOf(batches);
    const table = { ...input.table, columns: sampledColumns(input, this.fields) };
    const chances = Float64Array.from(
      batches.flatMap((batch) => batch[this.fields.length]),
      Number,
    );
    const untestable = namesOf(table.columns.filter((column) => !this.canTest(column, table)));
    return { ...input, table, sample: { chances, unit: draw.unit, untestable } };
  }

  async sum(question: Question, table: Table): Promise<Cell[]> {
    const sql = `${this.queriesOn(table).sums(question)} LIMIT ${mostCells + 1}`;
    const rows = await this.session.use({ stage: 'measuringAllRows' }, (connection) => rowsOf(connection, sql));
    if (rows.length > mostCells)
      throw new UserError('tooManyGroups', [this.options.protected ?? [], mostCells], 'protected');
    const { keys } = question;
    const isLabel = keys.map((key) => typeof key === 'object' && 'label' in key);
    return rows.map((row) => ({
      keys: keys.map((_, at) => (row[at] === null ? null : isLabel[at] ? String(row[at]) : Number(row[at]))),
      sums: row.slice(keys.length).map(Number),
    }));
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private get selects(): string[] {
    return this.fields.map(({ select }) => select);
  }

  private get everyRow(): string {
    return `SELECT ${this.selects.join(', ')} FROM ${this.from}`;
  }

  private queriesOn(table: Table): Queries {
    return new Queries(this.dialect, this.from, this.file, table);
  }

  private canTest({ name }: Column, table: Table): boolean {
    try {
      return Boolean(this.queriesOn(table).test([{ column: name, missing: true }]));
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  }

  /** Where there is far more than a sample should hold, the share of it that would fit. */
  private async fetch(sql: string, expected: number): Promise<Batches | number> {
    const most = Math.ceil(leeway * this.sampleRows) + 100;
    const isFixed = this.options.sample !== undefined || this.sampleRows <= sampleLimits.leastRows;
    const mostCharacters = isFixed ? Infinity : leeway * sampleLimits.characters;
    const batches: unknown[][][] = [];
    const progress: Progress = { stage: expected === this.rows ? 'fetchingRows' : 'drawingSample' };
    let [rows, characters] = [0, 0];
    await this.session.use(progress, (connection) =>
      connection.draw(`${sql} LIMIT ${most}`, this.seed, (batch) => {
        rows += batch[0].length;
        characters += sum(batch, (cells) => sum(cells, (cell) => (typeof cell === 'string' ? cell.length : 0)));
        if (characters <= mostCharacters) batches.push(batch);
        progress.fraction = Math.min(1, rows / expected);
      }),
    );
    if (characters <= mostCharacters) return rows < most ? batches : 0.5;
    // The first rows were narrower than the others.
    const share = sampleLimits.characters / characters;
    this.sampleRows = Math.max(sampleLimits.leastRows, Math.floor(share * Math.min(rows, this.sampleRows)));
    return share;
  }

  private inputOf(batches: Batches): Input {
    return inputOf(batches, this.fields, this.file, this.options, () => this.report({ stage: 'readingRows' }));
  }
}
