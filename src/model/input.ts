/** `json` is a list of rows, and the names after `json-` are pandas' for its other layouts. */
export type FileFormat =
  | 'csv'
  | 'parquet'
  | 'arrow'
  | 'jsonl'
  | 'xlsx'
  | 'arff'
  | 'json'
  | 'json-columns'
  | 'json-index'
  | 'json-split'
  | 'json-table';

/** A file that was read, recorded so that a result can be repeated. */
export interface InputFile {
  role: 'predictions' | 'join' | 'test' | 'baseline' | 'reference' | 'taxonomy';
  /** The base name, so that a shared report does not show the author's folders. */
  name: string;
  format: FileFormat;
  sha256: string;
}

/** What the file holds, which decides how generated code must spell a value. */
export type StoredType = 'number' | 'boolean' | 'date' | 'text';

export type DecimalMark = 'point' | 'comma';
export type DateOrder = 'day-first' | 'month-first';

/** How the file writes a column, where code that reads the file will not get its name or values without help. */
export interface Written {
  /** The header cell, where the column's name is a trimmed form of it. */
  header?: string;
  /** Numbers as text: any other mark groups thousands, a currency sign may stand by, and `(1)` and `1-` are negative. */
  decimal?: DecimalMark;
  /** `12%` was read as 0.12. */
  percent?: boolean;
  /** Dates as text. `unambiguous`: the year comes first or the month is named. */
  dateOrder?: DateOrder | 'unambiguous';
}

export interface ColumnSummary {
  name: string;
  kind: 'number' | 'date' | 'category' | 'text';
  stored: StoredType;
  /** The spellings in the file that were read as missing, such as "" or "?". */
  missingAs?: string[];
  written?: Written;
}
