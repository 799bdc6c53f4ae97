import type { FileFormat } from '../../model/input';
import { message, UserError, type PlainCode } from '../../model/message';
import type { ColumnBuilder } from '../columns/column-builder';
import { isIdentifier, parsePlain } from '../columns/numbers';
import type { TableBuilder } from '../columns/table-builder';
import { Lines } from './lines';
import type { TextParser } from './reader';

interface Attribute {
  readonly name: string;
  readonly type: 'number' | 'date' | 'string';
  /** What a sparse row means by leaving it out: zero, or the first label. */
  readonly omitted: string;
}

/** A quoted value, a comment, a brace or a word, which may hold a `%`; or a quote that is not closed. */
const token = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}'"]|[^\s,{}]+/g;
const escapes: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
/** A sparse file's rows are far larger than their text. */
const batchCells = 2 ** 18;

const unquoted = (text: string): string =>
  /^['"]/.test(text) ? text.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => escapes[letter] ?? letter) : text;

/** Weka's format, in which OpenML keeps predictions. */
export class ArffParser implements TextParser {
  private readonly lines: Lines;
  private readonly attributes: Attribute[] = [];
  /** Known from `@data` on. */
  private columns: ColumnBuilder[] | undefined;
  private rows: unknown[][] = [];
  private current = { line: '', lineNumber: 0 };

  constructor(
    private readonly name: string,
    private readonly table: TableBuilder,
  ) {
    this.lines = new Lines(table);
  }

  write(chunk: string): void {
    this.lines.each(chunk, (line, lineNumber) => {
      this.current = { line, lineNumber };
      const tokens = (line.match(token) ?? []).filter((text) => !text.startsWith('%'));
      if (tokens.includes("'") || tokens.includes('"')) this.refuse('arffQuote');
      if (tokens.length === 0) return;
      if (!this.columns) this.declare(tokens);
      else if (this.rows.push(this.rowOf(tokens)) * this.columns.length > batchCells) this.flush();
    });
    this.flush();
  }

  end(): FileFormat {
    this.write('\n');
    return 'arff';
  }

  private refuse(what: PlainCode): never {
    throw new UserError('brokenArff', [this.name, this.current.lineNumber, this.current.line, message(what)]);
  }

  private declare([keyword, name = '', type = '', firstLabel]: string[]): void {
    if (/^@data$/i.test(keyword)) this.columns = this.table.columnsOf(this.attributes.map((own) => own.name));
    else if (/^@attribute$/i.test(keyword)) {
      const add = (own: Attribute['type'], omitted: string): void =>
        this.table.checkSize(0, this.attributes.push({ name: unquoted(name), type: own, omitted }));
      if (/^(numeric|real|integer)$/i.test(type)) add('number', '0');
      else if (/^(\{|string)$/i.test(type)) add('string', firstLabel ?? '?');
      else if (/^date$/i.test(type)) add('date', '?');
      else this.refuse('arffDeclaration');
    } else if (!/^@relation$/i.test(keyword)) this.refuse('arffDeclaration');
  }

  private rowOf(tokens: string[]): unknown[] {
    const { attributes } = this;
    if (tokens.lastIndexOf('{') > 0) this.refuse('arffWeight');
    const texts = tokens[0] === '{' ? this.spread(tokens) : tokens;
    if (texts.length !== attributes.length) this.refuse('arffValues');
    return texts.map((text, field) => {
      const { type } = attributes[field];
      if (text === '?') return type === 'date' ? '' : null;
      if (type !== 'number') return unquoted(text);
      const value = parsePlain(unquoted(text));
      if (Number.isNaN(value) && !/^nan$/i.test(text)) this.refuse('arffNumber');
      return Math.abs(value) > Number.MAX_SAFE_INTEGER && isIdentifier(text) ? BigInt(text) : value;
    });
  }

  /** `{1 x, 3 y}` as a full row. */
  private spread(tokens: string[]): string[] {
    const texts = this.attributes.map(({ omitted }) => omitted);
    if (tokens.at(-1) !== '}' || tokens.length % 2 !== 0) this.refuse('arffValues');
    for (let at = 1; at < tokens.length - 1; at += 2) {
      if (!/^\d+$/.test(tokens[at]) || Number(tokens[at]) >= texts.length) this.refuse('arffValues');
      texts[Number(tokens[at])] = tokens[at + 1];
    }
    return texts;
  }

  private flush(): void {
    const rows = this.rows.splice(0);
    if (rows.length === 0) return;
    this.columns?.forEach((column, field) => {
      const cells = rows.map((row) => row[field]);
      if (this.attributes[field].type === 'date') column.appendText(cells as string[]);
      else column.appendCells(cells);
    });
    this.table.addRows(rows.length);
  }
}
