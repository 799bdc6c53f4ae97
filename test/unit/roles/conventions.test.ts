import assert from 'node:assert/strict';
import {
  assertClose,
  binaryCase,
  featureNames,
  mean,
  multiclassCase,
  overall,
  regressionCase,
  resolve,
  round,
  spelled,
} from './fixtures';

const binary = binaryCase();
const many = multiclassCase();
const amounts = regressionCase();
const { truth: t, predicted: p, score: s } = binary;
const rest = s.map((probability) => 1 - probability);
const confidence = s.map((probability) => Math.max(probability, 1 - probability));
const vectors = (scores) => scores.map((score) => `[${1 - score},${score}]`);
const counter = binary.cells((row) => row);
const [yesNo, pets, flowers] = [
  ['No', 'Yes'],
  ['cat', 'dog'],
  ['setosa', 'versicolor', 'virginica'],
];
const perClass = (name) =>
  Object.fromEntries(flowers.map((flower, code) => [name(flower, code), many.probabilities[code]]));
const residual = amounts.truth.map((actual, row) => actual - amounts.predicted[row]);
const [actualFlowers, predictedFlowers] = [many.truth, many.predicted].map((codes) => spelled(codes, flowers));
const weka = flowers.map((flower, code) => `${code + 1}:${flower}`);

// The model's columns; then the truth, the prediction and the score that are to be found, and further options.
// prettier-ignore
const conventions = {
  'pandas, a domain word': [binary, { '': counter, lapsed: t, pred: p, prob: s }, 'lapsed', 'pred', 'prob'],
  'pandas, Actual_X': [binary, { 'Unnamed: 0': counter, Actual_Churn: t, Predicted_Churn: p, Churn_Probability: s }, 'Actual_Churn', 'Predicted_Churn', 'Churn_Probability'],
  'pandas, X_real': [amounts, { precio_real: amounts.truth, precio_predicho: amounts.predicted, error: residual }, 'precio_real', 'precio_predicho', null],
  "pandas, a model's name": [amounts, { expected: amounts.truth, XGBoost: amounts.predicted, residual }, 'expected', 'XGBoost', null],
  "a model's short name": [binary, { label: t, rf: p }, 'label', 'rf', null],
  'an unknown name beside y_true': [amounts, { y_true: amounts.truth, orion: amounts.predicted }, 'y_true', 'orion', null],
  'pandas, proba_CLASS': [many, { kind: actualFlowers, predicted: predictedFlowers, ...perClass((name) => `proba_${name}`) }, 'kind', 'predicted', 'proba_virginica'],
  'probabilities by number': [many, { kind: actualFlowers, y_pred: predictedFlowers, ...perClass((_, code) => `prob_${(code + 1) % 3}`) }, 'kind', 'y_pred', 'prob_2'],
  'columns named as the classes': [many, { actual: actualFlowers, predicted: predictedFlowers, ...perClass((name) => name) }, 'actual', 'predicted', 'virginica'],
  'tidymodels, classes': [binary, { '.row': counter, animal: spelled(t, pets), '.pred_class': spelled(p, pets), '.pred_cat': rest, '.pred_dog': s }, 'animal', '.pred_class', '.pred_cat'],
  'tidymodels, probabilities alone': [many, { kind: actualFlowers, ...perClass((name) => `.pred_${name}`) }, 'kind', null, '.pred_virginica'],
  'tidymodels, numbers': [amounts, { mpg: amounts.truth, '.pred': amounts.predicted, '.resid': residual }, 'mpg', '.pred', null],
  'R, fit and its interval': [amounts, { mpg: amounts.truth, fit: amounts.predicted, lwr: amounts.predicted.map((v) => v - 30), upr: amounts.predicted.map((v) => v + 30) }, 'mpg', 'fit', null],
  'PyCaret': [binary, { Purchase: spelled(t, yesNo), prediction_label: spelled(p, yesNo), prediction_score: confidence }, 'Purchase', 'prediction_label', 'prediction_score'],
  'PyCaret, raw scores': [binary, { Purchase: t, prediction_label: p, prediction_score_0: rest, prediction_score_1: s }, 'Purchase', 'prediction_label', 'prediction_score_1'],
  'PyCaret, regression': [amounts, { charges: amounts.truth, prediction_label: amounts.predicted }, 'charges', 'prediction_label', null],
  'PyCaret 2': [binary, { Purchase: t, Label: p, Score: confidence }, 'Purchase', 'Label', 'Score'],
  'PyCaret 2, regression': [amounts, { charges: amounts.truth, Label: amounts.predicted }, 'charges', 'Label', null],
  'Spark ML': [binary, { label: t, features: vectors(rest), rawPrediction: vectors(binary.logit), probability: vectors(s), prediction: p }, 'label', 'prediction', 'probability'],
  'H2O': [binary, { response: t, predict: p, p0: rest, p1: s }, 'response', 'predict', 'p1'],
  'KNIME': [binary, { Lapse: spelled(t, yesNo), 'P (Lapse=No)': rest, 'P (Lapse=Yes)': s, 'Prediction (Lapse)': spelled(p, yesNo) }, 'Lapse', 'Prediction (Lapse)', 'P (Lapse=Yes)'],
  'Weka': [binary, { 'inst#': counter, actual: spelled(t, weka), predicted: spelled(p, weka), error: t.map((v, row) => (v === p[row] ? null : '+')), prediction: confidence }, 'actual', 'predicted', 'prediction'],
  'OpenML': [many, { repeat: counter.map((row) => row % 2), fold: counter.map((row) => row % 10), row_id: counter.map((row) => row >> 1), ...perClass((name) => `confidence.${name}`), prediction: predictedFlowers, correct: actualFlowers }, 'correct', 'prediction', 'confidence.virginica'],
  'Ludwig': [binary, { Lapse: spelled(t, ['False', 'True']), Lapse_probabilities: vectors(s), Lapse_predictions: spelled(p, ['False', 'True']), Lapse_probabilities_False: rest, Lapse_probabilities_True: s, Lapse_probability: confidence }, 'Lapse', 'Lapse_predictions', 'Lapse_probabilities_True'],
  'Azure ML': [binary, { lapsed: t, 'Scored Labels': p, 'Scored Probabilities': s }, 'lapsed', 'Scored Labels', 'Scored Probabilities'],
  'ML.NET': [binary, { Label: t, PredictedLabel: p, Score: binary.logit, Probability: s }, 'Label', 'PredictedLabel', 'Probability'],
  'Prophet': [amounts, { y: amounts.truth, yhat: amounts.predicted, yhat_lower: amounts.predicted.map((v) => v - 30 + amounts.normal()) }, 'y', 'yhat', null],
  'out of fold': [binary, { target: t, oof: s, kfold: counter.map((row) => row % 5) }, 'target', null, 'oof'],
  'gt': [many, { gt: many.truth, pred: many.predicted, conf: many.byRow.map((shares) => Math.max(...shares)) }, 'gt', 'pred', 'conf'],
  'labels with their numbers': [many, { label: many.truth, label_name: actualFlowers, pred: many.predicted, pred_name: predictedFlowers }, 'label', 'pred', null],
  'a logit': [binary, { label: t, logit: binary.logit }, 'label', null, 'logit'],
  'a logit for each class': [binary, { label: t, logit_0: binary.logit.map((v) => -v / 2), logit_1: binary.logit.map((v) => v / 2) }, 'label', null, 'logit_1'],
  'a percentage': [binary, { churned: t, 'churn probability (%)': s.map((v) => 100 * v) }, 'churned', null, 'churn probability (%)'],
  'a probability called prediction': [binary, { actual: spelled(t, yesNo), prediction: s }, 'actual', null, 'prediction'],
  'a score called score': [binary, { is_fraud: t, score: s }, 'is_fraud', null, 'score'],
  'a score under any name': [binary, { y_true: t, y_pred: p, heat: s }, 'y_true', 'y_pred', 'heat'],
  "the other class's probability": [binary, { y_true: t, y_pred: p, proba: rest }, 'y_true', 'y_pred', 'proba'],
  'the probability of no, by name': [binary, { y_true: spelled(t, yesNo), prob_no: rest }, 'y_true', null, 'prob_no'],
  'a flag called correct': [binary, { churn: t, y_pred: p, correct: t.map((v, row) => +(v === p[row])) }, 'churn', 'y_pred', null],
  'a predicted time': [amounts, { actual_time: amounts.truth, predicted_time: amounts.predicted }, 'actual_time', 'predicted_time', null],
  'a predicted loss': [amounts, { loss: amounts.truth, pred_loss: amounts.predicted }, 'loss', 'pred_loss', null],
  "the true class's probability": [binary, { lapsed: t, pred: p, prob: s, true_class_prob: s.map((v, row) => (t[row] ? v : 1 - v)) }, 'lapsed', 'pred', 'prob'],
  'German': [binary, { Tatsächlich: spelled(t, ['nein', 'ja']), Vorhersage: p, Wahrscheinlichkeit: s }, 'Tatsächlich', 'Vorhersage', 'Wahrscheinlichkeit'],
  'French': [amounts, { 'Valeur réelle': amounts.truth, Prédiction: amounts.predicted }, 'Valeur réelle', 'Prédiction', null],
  'Chinese': [amounts, { 真实值: amounts.truth, 预测值: amounts.predicted }, '真实值', '预测值', null],
  'ŷ': [amounts, { y: amounts.truth, ŷ: amounts.predicted }, 'y', 'ŷ', null],
  'capitals': [binary, { Y_TEST: t, YPRED: p, YPROB: s }, 'Y_TEST', 'YPRED', 'YPROB'],
  'a rounded copy of the prediction': [amounts, { actual: amounts.truth, predicted: amounts.predicted, predicted_rounded: amounts.predicted.map((v) => round(v, 0)) }, 'actual', 'predicted', null],
};

describe('the column names of common tools', () => {
  for (const [title, [model, columns, truth, prediction, score]] of Object.entries(conventions))
    it(title, () => {
      const dataset = resolve({ ...model.features, ...columns });
      const { roles } = dataset;
      assert.deepEqual([roles.truth, roles.prediction, roles.score], [truth, prediction, score]);
      assert.deepEqual(roles.features, featureNames);
      assert.equal(roles.otherModels?.length ?? 0, title.includes('copy') ? 1 : 0);
      assertClose(overall(dataset), model.error);
      if (model === binary && score) assertClose(overall(dataset, 'brier'), mean(s.map((v, row) => (v - t[row]) ** 2)));
      if (model === many && score && score !== 'conf')
        assertClose(
          overall(dataset, 'log-loss'),
          mean(many.truth.map((code, row) => -Math.log(many.byRow[row][code]))),
        );
    });
});
