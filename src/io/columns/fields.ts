import type { Written } from '../../model/input';
import { recordsByKey, type JsonRecord } from '../formats/json-values';
import { isSparkVector } from './cells';
import { PrintedCells } from './printed-cells';
import type { TableBuilder } from './table-builder';

const [brace, bracket] = [...'{['].map((character) => character.charCodeAt(0));
const printedObject = /^(\[\s*)?\{\s*["'}\du]/;
const speakerKeys = ['role', 'from'];
const assistant = /^(assistant|ai|gpt|model|bot)$/i;

const isObject = (cell: unknown): cell is JsonRecord =>
  typeof cell === 'object' &&
  cell?.constructor !== Date &&
  cell !== null &&
  !Array.isArray(cell) &&
  !ArrayBuffer.isView(cell) &&
  !isSparkVector(cell);

const isObjectList = (cell: unknown): cell is (JsonRecord | null)[] =>
  Array.isArray(cell) && cell.every((item) => item === null || isObject(item)) && cell.some(isObject);

/** Every cell of every file passes this, so it looks at little. */
export function mayHoldFields(cells: readonly unknown[]): boolean {
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (typeof cell === 'string') {
      const first = cell.length > 1 ? cell.charCodeAt(0) : 0;
      if ((first === brace || first === bracket) && printedObject.test(cell)) return true;
    } else if (isObject(cell) || isObjectList(cell)) return true;
  }
  return false;
}

/** The objects in one column, as a table of their own with a row for each of the column's. */
export class Fields {
  /** The rows that have held an object, or a list of them. */
  filledRows = 0;
  /** Whether they are lists, as the first one decides. */
  areListed: boolean | undefined;
  replies: Written['replies'];
  private readonly printed = new PrintedCells();

  constructor(readonly table: TableBuilder) {}

  get written(): Pick<Written, 'cells' | 'spaced' | 'numpy'> {
    return this.printed.written;
  }

  /** Takes the objects among the cells, and returns what is left: a gap for an object, and an empty list for a list of them. */
  take(cells: readonly unknown[], firstRow: number): unknown[] {
    const records = new Array<JsonRecord | undefined>(cells.length);
    const rest = cells.map((cell, index) => {
      const value = typeof cell === 'string' && printedObject.test(cell) ? this.printed.parse(cell) : cell;
      const isListed = isObjectList(value);
      if (!(isListed || isObject(value)) || isListed !== (this.areListed ??= isListed)) return cell;
      records[index] = isListed ? this.gathered(value) : value;
      this.filledRows++;
      return isListed ? '[]' : '';
    });
    this.catchUp(firstRow);
    for (const [key, found] of recordsByKey(records, this.table)) this.table.appendScattered(key, found, false);
    this.table.addRows(cells.length);
    return rest;
  }

  catchUp(rowCount: number): void {
    if (rowCount > this.table.rowCount) this.table.addRows(rowCount - this.table.rowCount);
  }

  /** `[{a: 1}, {a: 2}]` as `{a: [1, 2]}`. A reply is the model's output and no cause of its errors, so only its speaker stays. */
  private gathered(list: readonly (JsonRecord | null)[]): JsonRecord {
    const record: Record<string, unknown[]> = Object.create(null);
    for (const item of list) {
      const speaker = item && this.replyKeyOf(item);
      for (const key in item) {
        const value = item[key] ?? null;
        if (value === null) continue;
        record[key] ??= [];
        // A deeper value changes the key's type in other tools, so it must still rule the key out.
        if (!speaker || key === speaker || Array.isArray(value) || isObject(value)) record[key].push(value);
      }
    }
    return record;
  }

  /** The key that says that this turn is an assistant's. Its spellings are noted for generated code. */
  private replyKeyOf(turn: JsonRecord): string | undefined {
    for (const key of this.replies ? [this.replies.key] : speakerKeys) {
      const value = turn[key];
      if (typeof value !== 'string' || !assistant.test(value)) continue;
      const { values } = (this.replies ??= { key, values: [] });
      if (!values.includes(value)) values.push(value);
      return key;
    }
    return undefined;
  }
}
