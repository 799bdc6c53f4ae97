import { memoised } from '../table/statistics';
import type { Column } from '../table/table';

const vocabulary = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const sureTruth = vocabulary(`true truth truths actual actuals gt groundtruth observed wahr tatsachlich istwert
  vrai vraie reel reelle verite observe verdadero verdadeiro observado vero reale osservato werkelijk rzeczywista gercek
  факт истина 真实 真實 实际 實際 正解 実測 実績 실제`);
const usualTruth =
  vocabulary(`label labels target targets y expected gold obs real reference measured ist ziel zielwert cible
  etiquette etiqueta objetivo rotulo alvo метка 标签 ラベル`);
const possibleTruth = vocabulary(`class outcome response result correct answer clase classe klasse churn churned exited
  attrition survived default defaulted fraud fraudulent spam diagnosis disease stroke diabetes readmitted died death
  mortality converted purchased clicked approved recid sentiment species price sales demand rating`);
const surePrediction =
  vocabulary(`pred preds predict predicted prediction predictions hat oof fitted forecast forecasted
  forecasts inferred vorhersage vorhergesagt prognose predit predite prevu prevision prediccion predicho predicha
  pronostico previsto prevista previsao predicao predito predizione predetto previsione voorspelling voorspeld predykcja
  tahmin прогноз предсказание 预测 預測 予測 예측`);
const modelName = vocabulary(`xgb xgboost lgb lgbm lightgbm catboost randomforest gbm gbdt svm svc svr knn mlp logreg
  logistic regression regressor classifier lasso elasticnet adaboost boosting bayes lstm bert resnet arima prophet
  ensemble glm ols automl`);
const possiblePrediction =
  vocabulary(`model modell modele modelo fit estimate estimated est output guess decision rf lr nn
  dt gb nb cnn net tree forest ridge linear baseline champion challenger candidate gpt llm`);
const sureScore = vocabulary(`prob probs proba probas probability probabilities logit logits logodds softmax sigmoid
  propensity wahrscheinlichkeit probabilite probabilidad probabilidade probabilita kans вероятность 概率 機率 確率 확률`);
const possibleScore = vocabulary('score scores p confidence conf certainty likelihood risk chance decile');
const modelSense = vocabulary('risk anomaly outlier model decision raw calibrated decile function pos positive');
const derived =
  vocabulary(`error errors err residual residuals resid diff difference delta deviation loss logloss mae mse
  ape mape wrong correct incorrect misclassified entropy margin uncertainty lower upper lwr upr lo hi std sd se var
  variance interval rank percentile band bucket bin fehler erreur residuo`);
const bookkeeping = vocabulary('date time timestamp ts version uuid horizon latency');
/** Among the last two lists, what a model may well predict. */
const predictable = vocabulary('loss time rank latency delta diff difference margin band bucket bin percentile');
const filler =
  vocabulary(`y label labels class target value values val valid test final the of is has ground clf idx index
  name flag wert valor valeur clase classe klasse 值 値`);
const earlier = vocabulary('old baseline base prev previous champion prod production legacy naive before benchmark');
const intervalEnd = vocabulary('lower upper lwr upr');
const inputOnly = vocabulary('sex gender male female lag lagged prev previous prior last rolling');

/** What a name suggests. Strengths run from 0, nothing, upwards. */
export interface NameHints {
  readonly words: readonly string[];
  /** The words that tell what the column is about: "churn" in `predicted_churn_label`. A plain name has none. */
  readonly subject: readonly string[];
  readonly truth: 0 | 1 | 2 | 3;
  readonly prediction: 0 | 1 | 2;
  readonly score: 0 | 1 | 2;
  /** Like a residual, a loss or an interval's end. */
  readonly isDerived: boolean;
  /** Like a model that is being replaced. */
  readonly isEarlier: boolean;
  /** Like something that follows a prediction closely and yet is seldom its truth. */
  readonly isDecoy: boolean;
}

const gluedWord =
  /(probabilit(?:y|ies)|predict(?:ions?|ed)|预测|預測|予測|예측|真实|真實|实际|實際|正解|実測|実績|실제|概率|確率|확률|标签)/g;

export function wordsOf(name: string): string[] {
  return name
    .normalize('NFD')
    .replace(/\u0302/g, (mark, at: number, whole: string) => (whole[at - 1] === 'y' ? ' hat' : mark))
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/\b(XGBoost|LightGBM|CatBoost|AdaBoost|ResNet|ElasticNet)/g, (model) => model.toLowerCase())
    .replace(/([a-z](?=[A-Z\d])|[A-Z](?=[A-Z][a-z]|\d)|\d(?=[A-Za-z]))/g, '$1 ')
    .toLowerCase()
    .replace(/(^|[^a-z])y(?=(true|pred|hat|test|prob|score|obs))/g, '$1y ')
    .replace(/^scored(?=[ _.](label|prob))/, 'predicted')
    .replace(/pred(?=prob|label|class)/, 'pred ')
    .replace(/random[ _.-]forest/, 'randomforest')
    .replace(/log[ _.-]odds/, 'logodds')
    .replace(gluedWord, ' $1 ')
    .split(/[^a-z0-9\u00c0-\uffff]+/)
    .filter((word) => word !== '');
}

const roleWords = [sureTruth, usualTruth, surePrediction, sureScore, possibleScore, filler];

/** As R's broom adds them beside `.fitted`. */
export const isFitDiagnostic = (name: string): boolean => /^\.(hat|sigma|cooksd|se\.fit)$/.test(name);

function readHints(name: string): NameHints {
  const words = wordsOf(name);
  const has = (list: ReadonlySet<string>): boolean => words.some((word) => list.has(word));
  const subject = words.filter((word) => !roleWords.some((list) => list.has(word)));
  const isPlain = subject.length === 0;
  const isDerived = has(derived) || isFitDiagnostic(name);
  const isOutput = !isDerived && !(has(bookkeeping) && subject.every((word) => bookkeeping.has(word)));
  const isVersion = /^[vm] \d+$/.test(words.join(' '));

  let prediction: NameHints['prediction'] = 0;
  if (isOutput && (has(surePrediction) || has(modelName))) prediction = 2;
  else if (isOutput && (has(possiblePrediction) || isVersion)) prediction = 1;
  else if (
    has(surePrediction) &&
    !isFitDiagnostic(name) &&
    words.every((word) => predictable.has(word) || !(derived.has(word) || bookkeeping.has(word)))
  )
    // `predicted_time` is a prediction; `prediction_time` is more often when it was made.
    prediction = words[0] === 'predicted' || surePrediction.has(words[words.length - 1]) ? 2 : 1;

  let score: NameHints['score'] = 0;
  const isOfModel = prediction === 2 || words[0] === 'y' || /^p \d+$/.test(words.join(' '));
  const isTrueShare = sureTruth.has(words[0]) && has(sureScore) && prediction === 0;
  if (isOutput && !isTrueShare && (has(sureScore) || (has(possibleScore) && isOfModel && !has(sureTruth)))) score = 2;
  else if (isOutput && has(possibleScore) && !has(sureTruth)) score = 1;

  let truth: NameHints['truth'] = 0;
  if (prediction === 2 || score === 2) truth = 0;
  else if (isTrueShare) truth = 1;
  else if (has(sureTruth) || /^y (test|val|valid)$/.test(words.join(' '))) truth = isPlain ? 3 : 2;
  else if (has(usualTruth)) truth = isPlain ? 2 : 1;
  else if (has(possibleTruth) && subject.length <= 2) truth = 1;
  return {
    words,
    subject,
    truth,
    prediction,
    score,
    isDerived,
    isEarlier: has(earlier),
    isDecoy: has(inputOnly) || has(intervalEnd),
  };
}

export const hintsOf = memoised((column: { readonly name: string }) => readHints(column.name));

export const hasPlainName = (column: Column): boolean => hintsOf(column).subject.length === 0;

/** Whether more speaks for it than a word such as "model" or "score". */
export const isNamedOutput = (column: Column): boolean =>
  hintsOf(column).prediction === 2 || hintsOf(column).score === 2;

/** Also "churn" and "churned", or "survival" and "survived". */
function areOneWord(left: string, right: string): boolean {
  const shared = Math.max(5, Math.min(left.length, right.length) - 2);
  return left === right || (left.length >= shared && left.slice(0, shared) === right.slice(0, shared));
}

const mentions = (column: Column, word: string): boolean =>
  hintsOf(column).subject.some((own) => areOneWord(word, own));

/** Whether the output's name says that it is about this column: `Churn` and `ChurnProbability`. */
export function isAbout(output: Column, column: Column): boolean {
  return !hasPlainName(column) && hintsOf(column).subject.every((word) => mentions(output, word));
}

/** The words that tell one model's columns from another's: "xgb" in `churn_proba_xgb`. Empty for a plain name. */
export function modelTag(output: { readonly name: string }, truth?: Column): string {
  const { subject } = hintsOf(output);
  return subject.filter((word) => !truth || !mentions(truth, word)).join(' ');
}

/** Whether a name such as `score` or `risk_score` can be a model's, as `credit_score` is not. */
export function soundsLikeModelScore(output: Column, truth?: Column): boolean {
  const { score, words } = hintsOf(output);
  if (score !== 1) return score === 2;
  const tag = modelTag(output, truth);
  return tag === '' || words[0] === 'p' || tag.split(' ').every((word) => modelSense.has(word));
}
