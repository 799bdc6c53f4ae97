import type { FileFormat } from '../../model/input';
import { UserError } from '../../model/message';
import type { TableBuilder } from '../columns/table-builder';
import { readDocument } from './json-document';
import { appendRecords, isRecord, parseJson, withoutRemarks, type JsonRecord } from './json-values';
import { Lines } from './lines';
import type { TextParser } from './reader';

/** One document has no such place, since it would need a comma. */
const secondRecord = /\}[ \t]*\n\s*\{/;

/** Holds the text as one document, until it shows itself to be JSON Lines. */
export class JsonParser implements TextParser {
  private held: string[] = [];
  private heldLength = 0;
  private lines: Lines | undefined;

  constructor(
    private readonly name: string,
    private readonly table: TableBuilder,
    private readonly wanted: string | undefined,
  ) {}

  write(chunk: string): void {
    if (this.lines) return this.append(this.lines, chunk);
    const recent = (this.held.at(-1) ?? '').slice(-100) + chunk;
    this.held.push(chunk);
    if (/^\s*\{/.test(withoutRemarks(this.held[0])) && secondRecord.test(recent)) {
      this.lines = new Lines(this.table);
      for (const text of this.held.splice(0)) this.append(this.lines, text);
    } else this.table.checkGrowing('jsonLength', (this.heldLength += chunk.length));
  }

  end(): FileFormat {
    if (!this.lines) return readDocument(withoutRemarks(this.held.splice(0).join('')), this.table, this.wanted);
    this.append(this.lines, '\n');
    return 'jsonl';
  }

  private append(lines: Lines, chunk: string): void {
    const records: JsonRecord[] = [];
    lines.each(chunk, (line, lineNumber) => {
      const record = parseJson(line);
      if (isRecord(record)) records.push(record);
      else if (withoutRemarks(line) !== '') throw new UserError('brokenRecord', [this.name, lineNumber, line]);
    });
    if (records.length > 0) appendRecords(records, this.table);
  }
}
