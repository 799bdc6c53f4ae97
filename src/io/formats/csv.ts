import { sum } from 'd3-array';
import type Papa from 'papaparse';
import type { FileFormat } from '../../model/input';
import { checkLimit, inputLimits } from '../../model/limits';
import { UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';
import type { Digest, DigestPlan } from './csv-digest';
import { countLineEnds, guessDelimiter, hasDoubledBackslash, parseBackslashedRows, parseRows } from './csv-dialect';
import { ReadAgain, type TextParser } from './reader';
import { Sheet } from './sheet';

/** The delimiter is guessed from this many lines, or this much text. */
const sample = { lines: 50, length: 2 ** 20 };

const linesIn = (row: string[]): number => 1 + countLineEnds(row.join(''));

/** The parts in which a backslash has turned out to escape a quote, and itself, inside a quoted cell, as Spark writes them. */
const backslashed = new WeakSet<TableBuilder['part']>();

export class CsvParser implements TextParser {
  private delimiter: string | undefined;
  private hasBackslashes: boolean;
  /** Whether rows so far would read otherwise with backslashes. */
  private mayBeMisread = false;
  private unparsed = '';
  /** The line on which `unparsed` starts. */
  private line = 1;
  /** An unfinished row is tried again only when it has doubled, or a long one would take quadratic time. */
  private retryAt = 0;
  private readonly sheet: Sheet;

  constructor(
    private readonly name: string,
    private readonly table: TableBuilder,
  ) {
    this.sheet = new Sheet(name, table, 'text');
    this.hasBackslashes = backslashed.has(table.part);
  }

  write(chunk: string): void {
    this.unparsed += chunk;
    const { length } = this.unparsed;
    if (!this.delimiter && length < sample.length && countLineEnds(this.unparsed) < sample.lines) return;
    if (length >= this.retryAt) this.parse(true);
  }

  end(): FileFormat {
    this.parse(false);
    this.sheet.end();
    return 'csv';
  }

  /** What another thread needs in order to digest further rows, once that is settled. */
  digestPlan(): DigestPlan | undefined {
    const { delimiter, hasBackslashes, sheet } = this;
    const plan = sheet.digestPlan();
    return plan && delimiter && !hasBackslashes ? { ...plan, delimiter } : undefined;
  }

  /** In the place of writing its text. Returns false, and takes nothing, unless that text starts a row. */
  takeDigest(digest: Digest): boolean {
    if (this.unparsed !== '' || this.hasBackslashes) return false;
    const end = (this.line += digest.lineEnds);
    this.mayBeMisread ||= digest.hasDoubledBackslash;
    this.sheet.addDigest(digest, (index) => end - sum(digest.lastRows.slice(index), linesIn));
    this.table.checkGrowing('lines', end);
    return true;
  }

  private parse(hasMore: boolean): void {
    const { unparsed: text, line } = this;
    const { data, meta } = this.rowsOf(text, hasMore);
    const lineEnds = text.includes('"') ? countLineEnds(text, meta.cursor) : data.length;
    const lineOf = (index: number): number =>
      lineEnds === data.length ? line + index : line + sum(data.slice(0, index), linesIn);
    if (text.length > inputLimits.cellLength) this.checkCells(data, lineOf);
    this.sheet.addRows(data, lineOf);
    this.line += lineEnds;
    this.mayBeMisread ||= hasDoubledBackslash(text);
    this.unparsed = text.slice(meta.cursor);
    this.retryAt = Math.min(2 * this.unparsed.length, inputLimits.lineLength);
    this.table.checkGrowing('lines', this.line);
    if (this.unparsed.length > inputLimits.lineLength && this.unparsed.includes('\n'))
      throw new UserError('openQuote', [this.name, this.line]);
    checkLimit('lineLength', this.unparsed.length, this.name, this.line);
  }

  private rowsOf(text: string, hasMore: boolean, earlierError = 0): Papa.ParseResult<string[]> {
    const delimiter = (this.delimiter ??= guessDelimiter(text));
    if (delimiter.startsWith(';')) [this.table.hasSemicolons, this.sheet.usualMark] = [true, 'comma'];
    if (delimiter !== ',') this.table.layout.delimiter = delimiter;
    const parsed = (this.hasBackslashes ? parseBackslashedRows : parseRows)(text, { delimiter }, hasMore);
    // An error in the unfinished last row may only mean that the chunk ends there.
    const error = parsed.errors.find(({ row = 0 }) => row < parsed.data.length);
    if (!error) return parsed;
    if (!this.hasBackslashes && text.includes('\\"')) {
      this.hasBackslashes = true;
      backslashed.add(this.table.part);
      if (this.mayBeMisread) throw new ReadAgain();
      return this.rowsOf(text, hasMore, error.index);
    }
    // The dialect that gets further is the file's.
    throw new UserError('openQuote', [
      this.name,
      this.line + countLineEnds(text, Math.max(earlierError, error.index ?? text.length)),
    ]);
  }

  private checkCells(rows: readonly string[][], lineOf: (index: number) => number): void {
    const index = rows.findIndex((row) => row.some((cell) => cell.length > inputLimits.cellLength));
    if (index >= 0) checkLimit('cellLength', Infinity, this.name, lineOf(index));
  }
}
