import { freeVariable, usualLibrary } from './inserted-code';
import type { PredictCall } from './predict-steps';
import type { BlockScan } from './scan-block';
import { tracePrediction } from './trace-prediction';

const placeholder = 'TRUE_VALUES';

/** A Python cell that saves the features, truth, predictions and scores of one call. With no truth, it stops at a placeholder. */
export function savingCell(
  call: PredictCall,
  scans: readonly BlockScan[],
  fileName: string,
  truth: string | undefined,
): string {
  const { features } = tracePrediction(call, scans);
  const [frame, columns, alias] = ['predictions', 'outputs', 'fitted'].map((name) => freeVariable(name, scans));
  // `Model().fit(X, y).predict(...)` must be fitted once, or its outputs would be those of several models.
  const model = call.model.includes('(') ? alias : call.model;
  const input = call.input.code;
  const predicted =
    call.method === 'predict' ? model + call.code.slice(call.model.length) : `${model}.predict(${input})`;
  const path = JSON.stringify(fileName);
  const isPandas = usualLibrary(scans) === 'pandas';
  return [
    'import numpy as np',
    isPandas ? 'import pandas as pd' : 'import polars as pl',
    '',
    ...(call.isInLoop
      ? ['# After the loop, this saves only its last round. To save each, move it in and vary the file name.']
      : []),
    ...(model === call.model ? [] : [`${model} = (${call.model})`]),
    ...(truth === undefined
      ? [`# Replace ${placeholder} with the true values of the rows that are predicted here.`]
      : []),
    `${columns} = {"y_true": np.ravel(${truth ?? placeholder}), "y_pred": np.ravel(${predicted})}`,
    `if len(${columns}["y_pred"]) > len(${columns}["y_true"]):  # A score for each class, as from Keras or LightGBM`,
    `    ${columns}.update((f"proba_{label}", scores) for label, scores in enumerate(${columns}.pop("y_pred").reshape(len(${columns}["y_true"]), -1).T))`,
    `elif hasattr(${model}, "predict_proba"):`,
    `    ${columns}.update(zip([f"proba_{label}" for label in ${model}.classes_], np.transpose(${model}.predict_proba(${input}))))`,
    `elif hasattr(${model}, "decision_function") and len(getattr(${model}, "classes_", [])) == 2:`,
    `    ${columns}["y_score"] = ${model}.decision_function(${input})`,
    isPandas
      ? `${frame} = pd.DataFrame(${features}).assign(**${columns})`
      : `${frame} = pl.DataFrame(${features}).with_columns(pl.DataFrame(${columns}))`,
    isPandas ? `${frame}.to_csv(${path}, index=False)` : `${frame}.write_csv(${path})`,
  ].join('\n');
}
