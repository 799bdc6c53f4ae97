import { checkLimit } from '../../model/limits';
import { message, UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';

type JsonRecord = Record<string, unknown>;

const mayNeedMending = /NaN|Infinity|:\s?-?\d{16}/;
const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|Infinity|-?\d[\d.eE+-]*/g;

/** Python writes NaN and Infinity, which JSON lacks, and `JSON.parse` would round a 64-bit id. */
function mend(token: string): string {
  if (token === 'NaN') return 'null';
  if (token === 'Infinity') return '1e999';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

function parseRecord(line: string): JsonRecord | undefined {
  try {
    const record: unknown = JSON.parse(mayNeedMending.test(line) ? line.replace(tokens, mend) : line);
    return typeof record === 'object' && record !== null && !Array.isArray(record) ? (record as JsonRecord) : undefined;
  } catch {
    return undefined;
  }
}

function appendRecords(records: readonly JsonRecord[], table: TableBuilder, name: string): void {
  const isDocument =
    table.rowCount + records.length === 1 && Object.values(records[0]).every((cell) => typeof cell === 'object');
  if (isDocument) throw new UserError('noTable', [name, message('jsonDocument')]);
  const cellsByKey = new Map<string, unknown[]>();
  records.forEach((record, row) => {
    for (const key in record) {
      let cells = cellsByKey.get(key);
      if (!cells) {
        table.checkSize(0, cellsByKey.size + 1);
        cellsByKey.set(key, (cells = new Array<unknown>(records.length).fill(null)));
      }
      cells[row] = record[key];
    }
  });
  for (const [key, cells] of cellsByKey) table.column(key, key).appendCells(cells);
  table.addRows(records.length);
}

export class JsonLinesParser {
  readonly format = 'jsonl';
  private lineNumber = 0;
  private unfinished = '';

  constructor(
    private readonly name: string,
    private readonly table: TableBuilder,
  ) {}

  write(chunk: string): void {
    const lines = chunk.split('\n');
    lines[0] = this.unfinished + lines[0];
    checkLimit('lineLength', lines[0].length, this.name, this.lineNumber + 1);
    this.unfinished = lines.pop() ?? '';
    const records: JsonRecord[] = [];
    for (const line of lines) {
      this.lineNumber++;
      if (line.trim() === '') continue;
      const record = parseRecord(line);
      if (!record) throw new UserError('brokenRecord', [this.name, this.lineNumber, line]);
      records.push(record);
    }
    this.table.checkGrowing('lines', this.lineNumber);
    if (records.length > 0) appendRecords(records, this.table, this.name);
  }

  end(): void {
    this.write('\n');
  }
}
