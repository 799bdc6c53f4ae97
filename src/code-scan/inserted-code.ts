import type { CodeDialect } from '../model/panel-api';
import type { PathMention } from './path-mentions';
import type { BlockScan, PredictCall } from './scan-block';

export interface FrameCode {
  dialect: CodeDialect;
  frame: string;
  /** Lines that must run before `frame` holds the file's table. Undefined where the file must be read into it. */
  setUp?: string[];
}

const imports = { pandas: ['import pandas as pd', ''], polars: ['import polars as pl', ''] };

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

/** How new code gets at a mentioned table: through the code's own variable where there is one that will do. */
export function frameCode(
  mention: PathMention,
  scans: readonly BlockScan[],
  needsOwnReading: (dialect: CodeDialect) => boolean,
): FrameCode {
  const library = mention.library ?? (scans[mention.block].language === 'r' ? 'r' : usualLibrary(scans));
  const dialect = library === 'spark' ? 'pandas' : library;
  const own = mention.isLocal || needsOwnReading(dialect) ? undefined : mention.frame;
  if (own !== undefined && library !== 'spark') return { dialect, frame: own, setUp: [] };
  const variables = variablesOf(scans);
  const frame = freeName('predictions', (name) => variables.has(name));
  return { dialect, frame, setUp: own === undefined ? undefined : [`${frame} = ${own}.toPandas()`] };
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
