export type FileFormat = 'csv' | 'parquet' | 'arrow' | 'jsonl' | 'xlsx';

/** A file that was read, recorded so that a result can be repeated. */
export interface InputFile {
  role: 'predictions' | 'join' | 'test' | 'baseline' | 'taxonomy';
  /** The base name, so that a shared report does not show the author's folders. */
  name: string;
  format: FileFormat | 'json';
  sha256: string;
}

/** What the file holds, which decides how generated code must spell a value. */
export type StoredType = 'number' | 'boolean' | 'date' | 'text';

export interface ColumnSummary {
  name: string;
  kind: 'number' | 'date' | 'category' | 'text';
  stored: StoredType;
  /** The spellings in the file that were read as missing, such as "" or "?". */
  missingAs?: string[];
}
