import { wrappedComment } from '../model/comments';
import { UserError } from '../model/message';
import { freeVariable, usualLibrary } from './inserted-code';
import type { PredictCall } from './predict-steps';
import { rawFeatures } from './raw-features';
import type { BlockScan } from './scan-block';
import { formsOfOutput, isKeptThrough, outputsOf } from './trace-output';
import { stepsAround, tracePrediction } from './trace-prediction';

const [truthPlaceholder, outputPlaceholder] = ['TRUE_VALUES', 'PREDICTED_VALUES'];

const note = (text: string): string => wrappedComment('pandas', text);

const scoreLines = (columns: string, model: string, input: string): string[] => [
  `elif hasattr(${model}, "predict_proba"):`,
  `    ${columns}.update(zip([f"proba_{label}" for label in ${model}.classes_], np.transpose(${model}.predict_proba(${input}))))`,
  `elif hasattr(${model}, "decision_function") and len(getattr(${model}, "classes_", [])) == 2:`,
  `    ${columns}["y_score"] = ${model}.decision_function(${input})`,
];

/** Where the labels were made from `scores`, which has a row for each of them. */
const heldScoreLines = (columns: string, scores: string): string[] => [
  `elif ${scores}.shape[1] > 1 and set(${columns}["y_true"]) <= set(range(${scores}.shape[1])):`,
  `    ${columns}.update((f"proba_{label}", column) for label, column in enumerate(${scores}.T))`,
  `elif ${scores}.shape[1] == 1 and ${scores}.dtype.kind == "f" and (${scores} % 1).any() and len({*${columns}["y_true"]}) <= 2 and len({*${columns}["y_pred"]}) <= 2:`,
  `    ${columns}["y_score"] = ${scores}[:, 0]`,
];

const lostScores = (model: string, isNamed: boolean): string =>
  `No scores are saved, because ${isNamed ? `later code changes ${model} or its input` : 'the model has no name'}. A classifier's scores tell faults from hard rows: to save them, keep this model in a variable of its own and insert this cell again.`;

/** The index of the block that the saving cell must follow: the call's own, or a later one that makes what is saved. */
export function lastNeededBlock(call: PredictCall, scans: readonly BlockScan[], truth: string | undefined): number {
  const [, later] = stepsAround(call, scans);
  const outputs = outputsOf(call, formsOfOutput(call, later, truth ?? tracePrediction(call, scans).truths.at(0)));
  return scans.findLastIndex(
    ({ predicting }) =>
      predicting.includes(call) || outputs.some(({ code, isKept }) => isKept && !isKeptThrough(code, predicting)),
  );
}

/**
 * A Python cell that saves the features, the truth, and the predictions as the code computed them from one call, with
 * scores while the model is still the same. It stops at a placeholder for what the code does not tell.
 */
export function savingCell(
  call: PredictCall,
  scans: readonly BlockScan[],
  fileName: string,
  truth: string | undefined,
): string {
  const { features, transformed, truths } = tracePrediction(call, scans);
  const [, later] = stepsAround(call, scans);
  const forms = formsOfOutput(call, later, truth ?? truths.at(0));
  const outputs = outputsOf(call, forms);
  const [{ code, isChanged, isKept }] = outputs;
  const [frame, columns, alias, scores] = ['predictions', 'outputs', 'fitted', 'scores'].map((name) =>
    freeVariable(name, scans),
  );
  const input = call.input.code;
  // `Model().fit(X, y).predict(...)` must be fitted once, or its outputs would be those of several models.
  const isMadeHere = call.model.includes('(');
  const callsAgain = code.includes(call.code);
  const model = isMadeHere && callsAgain ? alias : call.model;
  const hasModel = isKeptThrough(call.code, later) && (callsAgain || !isMadeHere);
  const ownCall = model + call.code.slice(call.model.length);
  const isOpen = outputs.length > 1;
  const asksModel = hasModel && !isChanged && (call.method !== 'predict' || !isKept);
  // A lone score is read as that of the positive class.
  const isOfOtherClass = call.method !== 'predict' && call.within.some((rows) => /,\s*[02-9]\s*\]$/.test(rows.code));
  if (!features || !transformed || (isOfOtherClass && !hasModel && !isChanged) || !(isOpen || isKept || asksModel))
    throw new UserError('predictionsReplaced');
  const labels = call.method === 'predict' ? ownCall : `${model}.predict(${input})`;
  const predicted = isOpen ? outputPlaceholder : asksModel ? labels : code.replaceAll(call.code, () => ownCall);
  // The model's classes need not be those that its labels were changed to.
  const hasScores = hasModel && (call.method !== 'predict' || !(isOpen || isChanged));
  const mayBeScores = call.method !== 'predict' && !asksModel;
  const { plain } = forms;
  const areAmounts = outputs.some(({ isUnscaled }) => isUnscaled);
  const holdsScores =
    !hasScores &&
    (isOpen || isChanged) &&
    !areAmounts &&
    !isOfOtherClass &&
    plain.isKept &&
    (hasModel || !plain.code.includes(call.code));
  const losesScores = !hasModel && !holdsScores && !areAmounts && (isChanged || !mayBeScores);
  const choices = outputs.map((output) => output.code).join(' or ');
  const path = JSON.stringify(fileName);
  const isPandas = usualLibrary(scans) === 'pandas';
  const raw = rawFeatures(features, transformed, scans, isPandas);
  return [
    'import numpy as np',
    isPandas ? 'import pandas as pd' : 'import polars as pl',
    '',
    ...(call.isInLoop
      ? [note('After the loop, this saves only its last round. To save each, move it in and vary the file name.')]
      : []),
    ...(model === call.model ? [] : [`${model} = (${call.model})`]),
    ...(truth === undefined
      ? [note(`Replace ${truthPlaceholder} with the true values of the rows that are predicted here.`)]
      : []),
    ...(isOpen ? [note(`Replace ${outputPlaceholder} with what is to be compared with the truth: ${choices}.`)] : []),
    ...(losesScores ? [note(lostScores(call.model, !isMadeHere))] : []),
    `${columns} = {"y_true": np.ravel(${truth ?? truthPlaceholder}), "y_pred": np.ravel(${predicted})}`,
    ...(holdsScores
      ? [
          `${scores} = np.asarray(${plain.code.replaceAll(call.code, () => ownCall)}).reshape(len(${columns}["y_true"]), -1)`,
        ]
      : []),
    `if len(${columns}["y_pred"]) > len(${columns}["y_true"]):  # A score for each class, as from Keras or LightGBM`,
    `    ${columns}.update((f"proba_{label}", scores) for label, scores in enumerate(${columns}.pop("y_pred").reshape(len(${columns}["y_true"]), -1).T))`,
    ...(mayBeScores
      ? [
          `elif ${columns}["y_pred"].dtype.kind == "f" and (${columns}["y_pred"] % 1).any():`,
          `    ${columns}["y_score"] = ${columns}.pop("y_pred")`,
        ]
      : []),
    ...(hasScores ? scoreLines(columns, model, input) : []),
    ...(holdsScores ? heldScoreLines(columns, scores) : []),
    ...raw.lines,
    isPandas
      ? `${frame} = pd.DataFrame(${raw.code}).assign(**${columns})`
      : `${frame} = pl.DataFrame(${raw.code}).with_columns(pl.DataFrame(${columns}))`,
    isPandas ? `${frame}.to_csv(${path}, index=False)` : `${frame}.write_csv(${path})`,
  ].join('\n');
}
