import type { FileFormat } from '../model/input';
import type { CodeDialect } from '../model/panel-api';
import type { PathMention } from './path-mentions';
import type { BlockScan, PredictCall } from './scan-block';

export interface FrameCode {
  dialect: CodeDialect;
  frame: string;
  /** Lines that must run before `frame` holds the file's table. */
  setUp: string[];
}

type Readers = Record<FileFormat | 'tsv', string>;

const jsonLayouts = (read: (orient: string) => string): Pick<Readers, `json-${string}` & FileFormat> => ({
  'json-columns': read('columns'),
  'json-index': read('index'),
  'json-split': read('split'),
  'json-table': read('table'),
});

// `%` stands for the path. What polars cannot read, pandas does.
const readers: { pandas: Readers; polars: Partial<Readers>; r: Readers } = {
  pandas: {
    csv: 'pd.read_csv(%)',
    tsv: 'pd.read_csv(%, sep="\\t")',
    parquet: 'pd.read_parquet(%)',
    arrow: 'pd.read_feather(%)',
    jsonl: 'pd.read_json(%, lines=True)',
    xlsx: 'pd.read_excel(%)',
    arff: 'pd.DataFrame(loadarff(%)[0]).map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell).replace("?", None)',
    json: 'pd.read_json(%)',
    ...jsonLayouts((orient) => `pd.read_json(%, orient="${orient}")`),
  },
  polars: {
    csv: 'pl.read_csv(%)',
    tsv: 'pl.read_csv(%, separator="\\t")',
    parquet: 'pl.read_parquet(%)',
    arrow: 'pl.read_ipc(%)',
    jsonl: 'pl.read_ndjson(%)',
    xlsx: 'pl.read_excel(%)',
    json: 'pl.read_json(%)',
  },
  r: {
    csv: 'read.csv(%, check.names = FALSE)',
    tsv: 'read.delim(%, check.names = FALSE)',
    parquet: 'arrow::read_parquet(%)',
    arrow: 'arrow::read_feather(%)',
    jsonl: 'jsonlite::stream_in(file(%))',
    xlsx: 'readxl::read_excel(%)',
    arff: 'foreign::read.arff(%)',
    json: 'jsonlite::fromJSON(%)',
    ...jsonLayouts((orient) => `reticulate::import("pandas")$read_json(%, orient = "${orient}")`),
  },
};
const imports = { pandas: ['import pandas as pd', ''], polars: ['import polars as pl', ''], r: [] };

/** `wanted`, or that with a number, whichever is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

function variablesOf(scans: readonly BlockScan[]): Set<string> {
  return new Set(scans.flatMap(({ steps }) => steps.flatMap((step) => (step.kind === 'assign' ? step.name : []))));
}

function usualLibrary(scans: readonly BlockScan[]): 'pandas' | 'polars' {
  const modules = scans.flatMap((scan) => scan.modules);
  return modules.includes('polars') && !modules.includes('pandas') ? 'polars' : 'pandas';
}

/** How new code gets at a mentioned table: through the code's own variable where there is one, else by reading it. */
export function frameCode(
  mention: PathMention,
  scans: readonly BlockScan[],
  file: { path: string; format: FileFormat },
): FrameCode {
  const library = mention.library ?? (scans[mention.block].language === 'r' ? 'r' : usualLibrary(scans));
  const dialect = library === 'spark' ? 'pandas' : library;
  const own = mention.isLocal ? undefined : mention.frame;
  if (own !== undefined && library !== 'spark') return { dialect, frame: own, setUp: [] };
  const variables = variablesOf(scans);
  const frame = freeName('predictions', (name) => variables.has(name));
  if (own !== undefined) return { dialect, frame, setUp: [`${frame} = ${own}.toPandas()`] };
  const format = /\.tsv(\.(gz|zip|zst))?$/i.test(file.path) ? 'tsv' : file.format;
  const reader = readers[dialect][format] ? dialect : 'pandas';
  const reading = (readers[reader][format] ?? '').replace('%', () => JSON.stringify(file.path));
  const more = reading.includes('loadarff(') ? ['from scipy.io.arff import loadarff'] : [];
  const setUp = [...more, ...imports[reader], `${frame} ${reader === 'r' ? '<-' : '='} ${reading}`];
  return { dialect: reader, frame, setUp };
}

/** The variable that is named like the input: `y_test` for `X_test_scaled`, `test_y` for `test_x`. */
function truthFor(features: string, variables: ReadonlySet<string>): string | undefined {
  const guesses = ['y', 'Y', 'labels', 'target'].map((word) =>
    features.replace(/(?<![a-z])(x|features|data)(?![a-z])/i, word),
  );
  return [...guesses, ...(features === 'X' ? [] : ['y_true'])].find((name) => name !== features && variables.has(name));
}

/** A Python cell that saves the features, truth and prediction of one `.predict(...)` call. */
export function savingCell({ method, input }: PredictCall, scans: readonly BlockScan[], fileName: string): string {
  const variables = variablesOf(scans);
  const unscaled = input.replace(/_(scaled|std|sc|norm\w*|transformed|enc\w*|prep\w*|processed)$/, '');
  const features = variables.has(unscaled) ? unscaled : input;
  const truth = truthFor(features, variables);
  const frame = freeName('predictions', (name) => variables.has(name));
  const library = usualLibrary(scans);
  const truthValues = `np.ravel(${truth ?? 'TRUE_VALUES'})`;
  const predicted = `np.ravel(${method}(${input}))`;
  const hint = truth ? [] : ['# Replace TRUE_VALUES with the true values of these rows.'];
  const path = JSON.stringify(fileName);
  const table = {
    pandas: `pd.DataFrame(${features}).assign(y_true=${truthValues}, y_pred=${predicted})`,
    polars: `pl.DataFrame(${features}).with_columns(y_true=pl.Series(${truthValues}), y_pred=pl.Series(${predicted}))`,
  }[library];
  const saving = { pandas: `to_csv(${path}, index=False)`, polars: `write_csv(${path})` }[library];
  return ['import numpy as np', ...imports[library], ...hint, `${frame} = ${table}`, `${frame}.${saving}`].join('\n');
}
