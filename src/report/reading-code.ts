import {
  isDatabaseFormat,
  type ColumnSummary,
  type FileFormat,
  type FileLayout,
  type InputFile,
  type Written,
} from '../model/input';
import type { CodeDialect } from '../model/panel-api';
import { isJsonIndex } from '../dialects/dialect';
import { visibleJson as quote } from '../model/visible-text';

export interface Reading {
  file: Pick<InputFile, 'format' | 'layout'>;
  path: string;
  columns?: readonly ColumnSummary[];
  /** The variable or table to make. */
  frame?: string;
  /** The columns that must stay as the file writes them. */
  kept?: readonly string[];
}

type Reader = (
  path: string,
  format: FileFormat,
  layout: FileLayout,
  kept: readonly string[],
  columns: readonly ColumnSummary[],
) => string | undefined;

const call = (name: string, ...given: (string | number | false | undefined)[]): string =>
  `${name}(${given.filter(Boolean).join(', ')})`;

const each = (kept: readonly string[], entry: (name: string) => string): string => kept.map(entry).join(', ');

/** The kept columns as a reader names them, which has its own way to tell a repeated name from the first. */
const renamed = (
  kept: readonly string[],
  columns: readonly ColumnSummary[],
  rename: (repeat: NonNullable<Written['repeat']>, header?: string) => string | undefined,
): string[] =>
  kept.map((name) => {
    const { repeat, header } = columns.find((column) => column.name === name)?.written ?? {};
    return (repeat && rename(repeat, header)) ?? name;
  });

/** Only Parquet's readers take a folder. Any other is given each `part` in turn. */
const isReadInParts = (format: FileFormat, { isFolder }: FileLayout): boolean => format !== 'parquet' && !!isFolder;

function pythonSource(path: string, format: FileFormat, layout: FileLayout): string {
  if (isReadInParts(format, layout)) return 'part';
  return layout.member === undefined ? quote(path) : `ZipFile(${quote(path)}).open(${quote(layout.member)})`;
}

function pandasReader(
  path: string,
  format: FileFormat,
  layout: FileLayout,
  kept: readonly string[],
  columns: readonly ColumnSummary[],
  isForPolars = false,
): string | undefined {
  const { delimiter, encoding, linesAbove, table } = layout;
  const isExact = isForPolars || kept.length > 0;
  const source = pythonSource(path, format, layout);
  const strings = `{${each(
    renamed(kept, columns, (_, header) => header),
    (name) => `${quote(name)}: str`,
  )}}`;
  const [decoding, skipping] = [encoding && `encoding=${quote(encoding)}`, linesAbove && `skiprows=${linesAbove}`];
  switch (format) {
    case 'csv':
      return call(
        'pd.read_csv',
        source,
        delimiter && `sep=${quote(delimiter)}`,
        decoding,
        skipping,
        kept.length > 0 && `converters=${strings}`,
      );
    case 'xlsx':
      return call(
        'pd.read_excel',
        source,
        table && quote(table),
        skipping,
        kept.length > 0 && `dtype=${strings}, keep_default_na=False, na_values=[""]`,
      );
    case 'parquet':
      return call('pd.read_parquet', source);
    case 'arrow':
      return call('pd.read_feather', source);
    case 'arff':
      if (/\.(gz|zst)$/i.test(path)) return undefined;
      return `pd.DataFrame(loadarff(${quote(path)})[0]).map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell).replace("?", None)`;
    default: {
      // pandas writes durations in this layout, but refuses to read them.
      if (format === 'json-table' && columns.some(({ shownAs }) => shownAs === 'duration')) return undefined;
      const exact = isExact && 'dtype=False, convert_dates=False, precise_float=True';
      if (format === 'json' && table !== undefined)
        return `pd.DataFrame(${call('pd.read_json', source, 'typ="series"', decoding, exact)}[${quote(table)}])`;
      const form = format === 'jsonl' ? 'lines=True' : format !== 'json' && `orient="${format.slice('json-'.length)}"`;
      return call(
        'pd.read_json',
        source,
        form,
        decoding,
        format === 'json-table' ? isExact && 'precise_float=True' : exact,
        isForPolars && columns.some(isJsonIndex) && 'convert_axes=False',
      );
    }
  }
}

const polarsReader: Reader = (path, format, layout, kept, columns) => {
  const { delimiter, encoding, linesAbove, table } = layout;
  const source = pythonSource(path, format, layout);
  const names = renamed(kept, columns, ({ of, earlier }) =>
    format === 'csv' ? `${of}_duplicated_${earlier - 1}` : `${of}_${earlier}`,
  );
  const strings = kept.length > 0 && `schema_overrides={${each(names, (name) => `${quote(name)}: pl.String`)}}`;
  // By default, the first hundred rows decide each type.
  const inferring = 'infer_schema_length=None';
  if (format === 'csv') {
    const options = [
      delimiter && `separator=${quote(delimiter)}`,
      encoding && `encoding=${quote(encoding)}`,
      linesAbove && `skip_lines=${linesAbove}`,
    ];
    return call('pl.read_csv', source, ...options, strings, inferring);
  }
  if (format === 'xlsx')
    return call(
      'pl.read_excel',
      source,
      table && `sheet_name=${quote(table)}`,
      linesAbove && `read_options={"header_row": ${linesAbove}}`,
      strings,
    );
  if (columns.some(({ written }) => written?.packed)) return call('pl.read_parquet', source, 'use_pyarrow=True');
  if (format === 'parquet' || format === 'arrow')
    return call(format === 'arrow' ? 'pl.read_ipc' : 'pl.read_parquet', source);
  if (format === 'jsonl') return call('pl.read_ndjson', source, inferring);
  if (format === 'json' && table === undefined) return call('pl.read_json', source, inferring);
  const frame = pandasReader(path, format, layout, kept, columns, true);
  const hasIndex = columns.some(({ written }) => written?.index !== undefined);
  return frame && `pl.from_pandas(${frame}${hasIndex ? '.reset_index()' : ''})`;
};

const rReader: Reader = (path, format, layout, kept, columns) => {
  const { delimiter, encoding, linesAbove, table, member, isFolder } = layout;
  const whole = member === undefined ? quote(path) : `unz(${quote(path)}, ${quote(member)})`;
  const source = isReadInParts(format, layout) ? 'part' : whole;
  const skipping = linesAbove && `skip = ${linesAbove}`;
  const fromColumns = (columns: string): string =>
    `list2DF(lapply(${columns}, sapply, \\(cell) c(cell, NA)[1], USE.NAMES = FALSE))`;
  const fromRows = (rows: string, names: string): string =>
    fromColumns(`setNames(do.call(Map, c(list, unname(${rows}))), ${names})`);
  const indexed = (index: string, frame: string): string =>
    columns.some(isJsonIndex) ? `cbind(.index = ${index}, ${frame})` : frame;
  const document = `jsonlite::read_json(${source})`;
  const strings = kept.length > 0 && `colClasses = c(${each(kept, (name) => `${quote(name)} = "character"`)})`;
  const csv = (...more: (string | false)[]): string =>
    call(
      'read.csv',
      source,
      delimiter && `sep = ${quote(delimiter)}`,
      encoding && `fileEncoding = ${quote(encoding)}`,
      skipping,
      ...more,
      'check.names = FALSE',
    );
  const keepsRepeat = columns.some(({ name, written }) => written?.repeat && kept.includes(name));
  const readers: Record<FileFormat, string> = {
    csv: csv(keepsRepeat && `col.names = make.unique(names(${csv('nrows = 1')}))`, strings),
    xlsx: call('readxl::read_excel', source, table && quote(table), skipping),
    parquet: isFolder ? `as.data.frame(arrow::open_dataset(${source}))` : `arrow::read_parquet(${source})`,
    arrow:
      kept.length > 0
        ? `{ options(arrow.use_altrep = FALSE); arrow::read_feather(${source}) }`
        : `arrow::read_feather(${source})`,
    arff: `foreign::read.arff(${source})`,
    jsonl: `jsonlite::stream_in(${member === undefined ? `file(${source})` : source})`,
    json: `jsonlite::fromJSON(${source})${table === undefined ? '' : `[[${quote(table)}]]`}`,
    'json-table': `jsonlite::fromJSON(${source})$data`,
    'json-columns': columns.some(isJsonIndex)
      ? `${document} |> (\\(columns) ${indexed('names(columns[[1]])', fromColumns('columns'))})()`
      : fromColumns(document),
    'json-index': `${document} |> (\\(rows) ${indexed('names(rows)', fromRows('rows', 'names(rows[[1]])'))})()`,
    'json-split': `with(${document}, ${indexed('unlist(index)', fromRows('data', 'columns'))})`,
  };
  return readers[format];
};

const duckReader: Reader = (
  path,
  format,
  { delimiter, encoding, linesAbove, table, member, isFolder },
  kept,
  columns,
) => {
  const text = (value: string): string => `'${value.replaceAll("'", "''")}'`;
  if (member !== undefined || table !== undefined || encoding !== undefined) return undefined;
  if (format === 'parquet') return `read_parquet(${text(isFolder ? `${path}/**/*.parquet` : path)})`;
  // With a format that fits nothing, times stay text.
  if (format === 'json' || format === 'jsonl')
    return call('read_json', text(path), kept.length > 0 && `timestampformat = '%%'`);
  const names = renamed(kept, columns, ({ of, earlier }) => `${of}_${earlier}`);
  const strings = kept.length > 0 && `types = {${each(names, (name) => `${text(name)}: 'VARCHAR'`)}}`;
  return format === 'csv'
    ? call(
        'read_csv',
        text(path),
        delimiter && `delim = ${text(delimiter)}`,
        linesAbove && `skip = ${linesAbove}`,
        strings,
      )
    : undefined;
};

const readers: Partial<Record<CodeDialect, Reader>> = {
  pandas: pandasReader,
  polars: polarsReader,
  r: rReader,
  sql: duckReader,
};

/** All parts of a folder as one table, given the `reading` of one. Only pandas is also given the columns of folder names. */
function joinParts(language: CodeDialect, reading: string, { file, path, columns = [] }: Reading): string | undefined {
  const { partitions = [] } = file.layout ?? {};
  const parts = `for part in sorted(Path(${quote(path)}).expanduser().rglob("[!._]*")) if part.is_file() and part.stat().st_size`;
  if (language === 'pandas') {
    if (partitions.length === 0) return `pd.concat([${reading} ${parts}], ignore_index=True)`;
    const named = 'dict(unquote(name).split("=", 1) for name in part.parent.parts if "=" in name)';
    const numbers = partitions.filter((own) => columns.some(({ name, kind }) => name === own && kind === 'number'));
    const typed = numbers.length > 0 ? `.astype({${each(numbers, (name) => `${quote(name)}: float`)}})` : '';
    return `pd.concat([${reading}.assign(**${named}) ${parts}], ignore_index=True).replace("__HIVE_DEFAULT_PARTITION__", None)${typed}`;
  }
  if (partitions.length > 0 || language === 'sql') return undefined;
  return language === 'polars'
    ? `pl.concat([${reading} ${parts}], how="diagonal_relaxed")`
    : `do.call(rbind, lapply(Filter(file.size, list.files(${quote(path)}, "^[^_]", full.names = TRUE, recursive = TRUE)), \\(part) ${reading}))`;
}

/** The statement that reads the file as its filters expect, where the language has a reader for it. */
export function readingCode(language: CodeDialect, wanted: Reading): string | undefined {
  const { file, path, frame, kept = [], columns = [] } = wanted;
  const { format, layout = {} } = file;
  if (isDatabaseFormat(format)) return undefined;
  if (layout.isLists || ((layout.isFolder || layout.member) && format === 'arff')) return undefined;
  const one = readers[language]?.(path, format, layout, kept, columns);
  const reading = one && isReadInParts(format, layout) ? joinParts(language, one, wanted) : one;
  if (reading === undefined) return undefined;
  return language === 'sql'
    ? `CREATE TABLE ${frame ?? 'predictions'} AS FROM ${reading}`
    : `${frame ?? 'df'} ${language === 'r' ? '<-' : '='} ${reading}`;
}

const pythonImports = [
  ['Path(', 'from pathlib import Path'],
  ['unquote(', 'from urllib.parse import unquote'],
  ['ZipFile(', 'from zipfile import ZipFile'],
  ['loadarff(', 'from scipy.io.arff import loadarff'],
  ['pd.', 'import pandas as pd'],
  ['pl.', 'import polars as pl'],
];

const withoutStrings = (code: string): string => code.replace(/"(?:[^"\\]|\\.)*"/g, '');

/** What a filter needs beside its dataframe library. */
export const parserImports = (code: string): string[] =>
  ['ast', 'json']
    .filter((name) => new RegExp(`\\(${name}\\.| ${name}\\.`).test(withoutStrings(code)))
    .map((name) => `import ${name}`);

/** The imports that some Python code needs. */
export function importsFor(code: string): string[] {
  return pythonImports.filter(([use]) => withoutStrings(code).includes(use)).map(([, line]) => line);
}
