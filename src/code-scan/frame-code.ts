import type { FileFormat } from '../model/input';
import type { CodeDialect } from '../model/panel-api';
import type { PathMention } from './path-mentions';
import type { BlockScan } from './scan-block';
import { freeName, variablesOf } from './saving-cell';

export interface FrameCode {
  dialect: CodeDialect;
  frame: string;
  /** Lines that must run before `frame` holds the file's table. */
  setUp: string[];
}

// `%` stands for the path.
const readers: Record<'pandas' | 'polars' | 'r', Record<FileFormat | 'tsv', string>> = {
  pandas: {
    csv: 'pd.read_csv(%)',
    tsv: 'pd.read_csv(%, sep="\\t")',
    parquet: 'pd.read_parquet(%)',
    arrow: 'pd.read_feather(%)',
    jsonl: 'pd.read_json(%, lines=True)',
    xlsx: 'pd.read_excel(%)',
  },
  polars: {
    csv: 'pl.read_csv(%)',
    tsv: 'pl.read_csv(%, separator="\\t")',
    parquet: 'pl.read_parquet(%)',
    arrow: 'pl.read_ipc(%)',
    jsonl: 'pl.read_ndjson(%)',
    xlsx: 'pl.read_excel(%)',
  },
  r: {
    csv: 'read.csv(%, check.names = FALSE)',
    tsv: 'read.delim(%, check.names = FALSE)',
    parquet: 'arrow::read_parquet(%)',
    arrow: 'arrow::read_feather(%)',
    jsonl: 'jsonlite::stream_in(file(%))',
    xlsx: 'readxl::read_excel(%)',
  },
};
const imports = { pandas: ['import pandas as pd', ''], polars: ['import polars as pl', ''], r: [] };

/** How new code gets at a mentioned table: through the code's own variable where there is one, else by reading it. */
export function frameCode(
  mention: PathMention,
  scans: readonly BlockScan[],
  file: { path: string; format: FileFormat },
): FrameCode {
  const modules = scans.flatMap((scan) => scan.modules);
  const usual = modules.includes('polars') && !modules.includes('pandas') ? 'polars' : 'pandas';
  const library = mention.library ?? (scans[mention.block].language === 'r' ? 'r' : usual);
  const dialect = library === 'spark' ? 'pandas' : library;
  const own = mention.isLocal ? undefined : mention.frame;
  if (own !== undefined && library !== 'spark') return { dialect, frame: own, setUp: [] };
  const variables = variablesOf(scans);
  const frame = freeName('predictions', (name) => variables.has(name));
  if (own !== undefined) return { dialect, frame, setUp: [`${frame} = ${own}.toPandas()`] };
  const format = /\.tsv(\.gz)?$/i.test(file.path) ? 'tsv' : file.format;
  const reading = readers[dialect][format].replace('%', () => JSON.stringify(file.path));
  return { dialect, frame, setUp: [...imports[dialect], `${frame} ${dialect === 'r' ? '<-' : '='} ${reading}`] };
}
