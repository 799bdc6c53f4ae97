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

export type DatabaseFormat = 'postgresql' | 'spark';

export const isDatabaseFormat = (format: string | undefined): format is DatabaseFormat =>
  format === 'postgresql' || format === 'spark';

/** Where the table lies in a file, and how it is written, as far as that is not the usual way. */
export interface FileLayout {
  delimiter?: string;
  encoding?: string;
  /** The lines above the header. */
  linesAbove?: number;
  /** The file inside a zip archive. */
  member?: string;
  /** The sheet of a workbook, or the key of a list in a JSON document. */
  table?: string;
  /** The rows of a JSON document are lists, of which the first is the header. */
  isLists?: true;
  isFolder?: true;
  /** The columns that folder names such as `region=EU` give. */
  partitions?: string[];
  /** In a database: the parts of the table's name. */
  relation?: string[];
}

/** A file that was read, recorded so that a result can be repeated. */
export interface InputFile {
  role: 'predictions' | 'join' | 'test' | 'baseline' | 'reference' | 'taxonomy';
  /** The base name, so that a shared report does not show the author's folders. */
  name: string;
  format: FileFormat | DatabaseFormat;
  /** For a database's table, of the rows that were fetched. */
  sha256: string;
  layout?: FileLayout;
  /** For a join or a baseline: each key column's name in the predictions and here. Empty by position, and absent where no code can pair the rows alike. */
  key?: string[][];
  /** Those columns, where code must read them as the audit does before it compares them. */
  looseKey?: { columns: ColumnSummary[][]; hasGaps: boolean };
  /** For a join: the columns that it adds. */
  adds?: string[];
}

/** What the file holds, which decides how generated code must spell a value. */
export type StoredType = 'number' | 'boolean' | 'date' | 'text';

export type DecimalMark = 'point' | 'comma';
export type DateOrder = 'day-first' | 'month-first';

/** A time of day or a duration is a number of seconds. A month, a quarter or a year is the date on which it starts. */
export type ShownAs = 'time' | 'duration' | 'month' | 'quarter' | 'year';

/** A time as a number: `number × times + plus` is so many of `unit`, since 1970 for a date. */
export interface Count {
  unit: 'month' | 's' | 'ms' | 'us' | 'ns';
  times?: number;
  plus?: number;
}

/** How the file writes a column, where code that reads the file will not get its name or values without help. */
export interface Written {
  /** The header cell, where the column's name is not just that. */
  header?: string;
  /** Its place, from 0, where the header cell is empty or occurs twice. */
  position?: number;
  /** So many `earlier` columns have its name in the file. `header` is then what pandas calls it. */
  repeat?: { of: string; earlier: number };
  /** pandas makes it the index, or this level of several. */
  index?: true | number;
  /** The type that the file declares, where a tool does not give plain numbers, strings or timestamps for it. */
  type?: 'float32' | 'decimal' | 'time' | 'duration' | 'period' | 'interval' | 'other';
  /** The digits after the point of a `decimal`. */
  scale?: number;
  /** The `duration` is Parquet's interval: months, days and milliseconds in 12 bytes. */
  packed?: true;
  /** Codes that look like numbers, or like R's `T` and `F`. A tool that reads them so can still tell `whole` ones apart. */
  codes?: 'whole' | 'other';
  /** Values, such as `NA`, that a tool may take for gaps. */
  likeGaps?: string[];
  /** Numbers as text: any other mark groups thousands, a currency sign may stand by, and `(1)` and `1-` are negative. */
  decimal?: DecimalMark;
  /** Those numbers have nothing but digits, a minus and the decimal mark. */
  bare?: boolean;
  /** `12%` was read as 0.12. */
  percent?: boolean;
  /** Dates as text. `unambiguous`: the year comes first or the month is named. */
  dateOrder?: DateOrder | 'unambiguous';
  /** For `strptime`: a time of day as text, or a date with a month's name, AM or PM. */
  format?: string;
  /** Durations as text: `1 days 02:00:00` or `P1DT2H`. */
  duration?: 'clock' | 'iso';
  /** Some have a minus that holds for all of their fields: `-1 day -02:00:00` or `-PT2H`. */
  signed?: true;
  /** A workbook holds the times or durations as numbers with a format, not as text. */
  serial?: true;
  /** Dates as weeks, from the first day to the last: `2024-04-22/2024-04-28`. */
  weeks?: true;
  /** The zone whose clock the times are taken on: its name, an offset such as `+09:00`, or `mixed` for each cell's own. */
  zone?: string;
  count?: Count;
  /** For a nested field: the file's own column, then each key. The field is missing where any step is null, absent or no object. */
  path?: string[];
  /** The file holds the object or list as a string in this notation. Python's lists may be tuples or sets. */
  cells?: 'json' | 'python';
  /** The place in `path` of that string, where it is not 0. What lies before it is native. */
  cellsAt?: number;
  /** Some lists have no commas, as numpy prints them: `['a' 'b']`. */
  spaced?: true;
  /** Some cells print what is no literal in Python, such as `nan` and `array([1])`. */
  numpy?: true;
  /** Beside the strings that spell objects stand others, such as `None`. */
  strays?: true;
  /** The file holds each list as its items with this between them, as in `chat,code`. An empty cell is missing. */
  separator?: string;
  /** What its lists hold, where that is not only text. */
  items?: 'numbers' | 'mixed';
  /** The places in `path` that hold a Parquet or Arrow map, not a struct. */
  maps?: number[];
  /**
   * The place in `path`, always the last but one, that holds a list of objects. The field has the last key's value in each, without
   * nulls: as a list if the column `isList`, and else as one text with a line end between them.
   */
  listAt?: number;
  /** The objects of that list that the field leaves out: an assistant's turns, which have one of these values under this key. */
  replies?: { key: string; values: string[] };
}

/** What texts hold beyond ASCII that tools take differently, where they look for a word. */
export interface Scripts {
  letters?: true;
  /** `İ` or `ı`. */
  turkish?: true;
  /** Characters such as `²` and the zero-width joiner, which are part of a word in only some tools. */
  disputed?: true;
  /** Ranges of word characters, as in a pattern's brackets, that hold the combining marks. */
  marks?: string;
  /** The ranges of the scripts without spaces that occur. */
  unspaced?: string;
}

export interface ColumnSummary {
  name: string;
  kind: 'number' | 'date' | 'category' | 'text';
  stored: StoredType;
  shownAs?: ShownAs;
  /** Each cell is a list, and is held as a JSON array. */
  isList?: true;
  /** The spellings in the file that were read as missing, such as "" or "?". */
  missingAs?: string[];
  written?: Written;
  scripts?: Scripts;
}

/** Ends the name of a joined column that differs from the first file's column of that name. */
export const suffixOf = (fileName: string): string => ` (${fileName})`;
