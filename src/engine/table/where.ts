import type { Condition, DatePart } from '../../model/condition';
import { message, UserError, type Message } from '../../model/message';
import { rangedColumn } from './match-rows';
import { columnNamed, type Column, type Table } from './table';
import { comparisonCondition, partCondition, presentCondition, valuesCondition, type Inequality } from './where-values';

const quoted = /"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`|“[^”]*”/y;
const operator =
  /(==|=|!=|≠|<>|<=|≤|>=|≥|<|>|(?:is not missing|is missing|not in|in|contains|lacks|does not contain)\b)/iy;
const lowerBound = /([-+]?[\d.][^<≤]*?)\s*(<=|≤|<)/y;
const conjunction = /(?:and\b|&&?)/iy;
const clauseEnd = /\s+(?:and|&)\s+|&&|$/gi;
const spelledAs = new Map([
  ['==', '='],
  ['≠', '!='],
  ['<>', '!='],
  ['≤', '<='],
  ['≥', '>='],
  ['does not contain', 'lacks'],
]);

const lengthColumn = (column: Column): Column => rangedColumn(column, { column: column.name, part: 'length' });

/** Reads clauses joined by "and". Names and values are looked up in the table, so that few need quotes. */
class WhereParser {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly table: Table,
  ) {}

  conditions(): Condition[] {
    const conditions = this.clause();
    while (this.take(conjunction)) conditions.push(...this.clause());
    if (this.rest() !== '') throw this.unexpected(message('aToken', ['and']));
    return conditions;
  }

  private rest(): string {
    while (/\s/.test(this.text.charAt(this.at))) this.at++;
    return this.text.slice(this.at);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    this.rest();
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private unexpected(wanted: Message): UserError {
    return new UserError('filterSyntax', [wanted, this.rest()], 'where');
  }

  private quotedText(): string | undefined {
    const [text] = this.take(quoted) ?? [];
    const inner = text?.slice(1, -1);
    return text?.startsWith('"') ? inner?.replace(/\\(["\\])/g, '$1') : inner;
  }

  /** The longest name that is followed by an operator. */
  private knownColumn(): Column | undefined {
    const rest = this.rest();
    const isNext = ({ name }: Column): boolean =>
      name !== '' &&
      rest.startsWith(name) &&
      /^(\s*[=!≠<≤>≥]|\s+(is|not|in|contains|lacks|does not)\b)/i.test(rest.slice(name.length));
    const [column] = this.table.columns.filter(isNext).sort((a, b) => b.name.length - a.name.length);
    this.at += column?.name.length ?? 0;
    return column;
  }

  private column(): Column {
    const known = this.knownColumn();
    if (known) return known;
    const name = this.quotedText() ?? this.take(/.+?(?=\s*[=!≠<≤>≥]|\s+(is|not|in|contains|lacks|does not)\b)/iy)?.[0];
    if (name === undefined) throw this.unexpected(message('aComparison'));
    return columnNamed(this.table, name);
  }

  /** An unquoted value runs to the next "and", or further where the column has such a value. */
  private value(column: Column): string {
    const inQuotes = this.quotedText();
    if (inQuotes !== undefined) return inQuotes;
    const rest = this.rest();
    const readings = [...rest.matchAll(clauseEnd)].map(({ index }) => rest.slice(0, index).trimEnd());
    const known = readings.findLast(
      (reading) => column.kind === 'category' && reading !== '' && column.levels.includes(reading),
    );
    if (known === undefined && /\s(or|\|\|?)\s/i.test(readings[0])) throw new UserError('filterWithOr', [], 'where');
    const value = known ?? readings[0];
    if (value === '') throw this.unexpected(message('aValue'));
    this.at += value.length;
    return value;
  }

  private list(): string[] {
    const [opening] = this.take(/[{[(]/y) ?? [];
    if (opening === undefined) throw this.unexpected(message('aList'));
    const closing = `\\${'}])'['{[('.indexOf(opening)]}`;
    const values: string[] = [];
    do {
      const value = this.quotedText() ?? this.take(new RegExp(`[^,${closing}]+`, 'y'))?.[0].trim();
      if (value === undefined) throw this.unexpected(message('aValue'));
      values.push(value);
    } while (this.take(/,/y));
    if (!this.take(new RegExp(closing, 'y'))) throw this.unexpected(message('aToken', [closing[1]]));
    return values;
  }

  private clause(): Condition[] {
    let column = this.knownColumn();
    const part = column
      ? undefined
      : (this.take(/(month|weekday|hour) of /iy)?.[1].toLowerCase() as DatePart | undefined);
    const bound = column || part ? null : this.take(lowerBound);
    if (!column && !part && !(column = this.knownColumn()) && this.take(/length of /iy))
      column = lengthColumn(this.column());
    column ??= this.column();
    const lower = bound ? [comparisonCondition(column, bound[2] === '<' ? '>' : '>=', bound[1])] : [];
    const [written] = this.take(operator) ?? [];
    if (written === undefined) throw this.unexpected(message('anOperator'));
    return [...lower, this.condition(column, spelledAs.get(written.toLowerCase()) ?? written.toLowerCase(), part)];
  }

  private condition(column: Column, relation: string, part: DatePart | undefined): Condition {
    if (relation === 'is missing') return { column: column.name, missing: true };
    if (relation === 'is not missing') return presentCondition(column);
    if (relation === 'contains' || relation === 'lacks') {
      const term = this.value(column);
      const condition = { column: column.name, ...(column.isList ? { contains: term } : { word: term }) };
      return relation === 'lacks' ? { ...condition, negated: true } : condition;
    }
    const isOrder = /^[<>]/.test(relation);
    if (isOrder && part) throw new UserError('filterOrdersPart', [part], 'where');
    if (isOrder) return comparisonCondition(column, relation as Inequality, this.value(column));
    const values = relation.endsWith('in') ? this.list() : [this.value(column)];
    const isNegated = relation === '!=' || relation === 'not in';
    return part ? partCondition(column, part, values, isNegated) : valuesCondition(column, values, isNegated);
  }
}

/** A row whose value is missing meets no comparison, not even "!=". */
export function parseWhere(text: string, table: Table): Condition[] {
  return /^(all rows)?$/.test(text.trim()) ? [] : new WhereParser(text, table).conditions();
}

export const cohortOf = (where: string | Condition[] | undefined, table: Table): Condition[] =>
  typeof where === 'string' ? parseWhere(where, table) : (where ?? []);
