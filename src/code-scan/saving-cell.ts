import type { BlockScan, PredictCall } from './scan-block';

/** `wanted`, or that with a number, whichever is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

export function variablesOf(scans: readonly BlockScan[]): Set<string> {
  return new Set(scans.flatMap(({ steps }) => steps.flatMap((step) => (step.kind === 'assign' ? step.name : []))));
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
  const modules = scans.flatMap((scan) => scan.modules);
  const usesPolars = modules.includes('polars') && !modules.includes('pandas');
  const truthValues = `np.ravel(${truth ?? 'TRUE_VALUES'})`;
  const predicted = `np.ravel(${method}(${input}))`;
  const hint = truth ? [] : ['# Replace TRUE_VALUES with the true values of these rows.'];
  const path = JSON.stringify(fileName);
  const lines = usesPolars
    ? [
        'import polars as pl',
        '',
        ...hint,
        `${frame} = pl.DataFrame(${features}).with_columns(y_true=pl.Series(${truthValues}), y_pred=pl.Series(${predicted}))`,
        `${frame}.write_csv(${path})`,
      ]
    : [
        'import pandas as pd',
        '',
        ...hint,
        `${frame} = pd.DataFrame(${features}).assign(y_true=${truthValues}, y_pred=${predicted})`,
        `${frame}.to_csv(${path}, index=False)`,
      ];
  return ['import numpy as np', ...lines].join('\n');
}
