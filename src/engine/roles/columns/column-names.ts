import { isProbability, memoised } from '../../table/statistics';
import type { Column } from '../../table/table';
import { wordsBySense, type Sense } from './conventions';

type Named = { readonly name: string };

const vocabulary = new Map(Object.entries(wordsBySense).map(([sense, words]) => [sense, new Set(words.split(/\s+/))]));

export const means = (word: string, ...senses: Sense[]): boolean =>
  senses.some((sense) => vocabulary.get(sense)?.has(word));

/** What a name suggests. Strengths run from 0, nothing, upwards. */
interface NameHints {
  readonly words: readonly string[];
  /** The words that tell what the column is about: "churn" in `predicted_churn_label`. A plain name has none. */
  readonly subject: readonly string[];
  readonly truth: 0 | 1 | 2 | 3;
  readonly prediction: 0 | 1 | 2;
  readonly score: 0 | 1 | 2;
  readonly has: (...senses: Sense[]) => boolean;
}

const gluedWord =
  /(probabilit(?:y|ies)|predict(?:ions?|ed)|预测|預測|予測|예측|真实|真實|实际|實際|正解|実測|実績|실제|概率|確率|확률|标签|正确|正確|命中|是否)/g;

export function wordsOf(name: string): string[] {
  return name
    .normalize('NFD')
    .replace(/\u0302/g, (mark, at: number, whole: string) => (whole[at - 1] === 'y' ? ' hat' : mark))
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(
      /XGBoost|LightGBM|CatBoost|AdaBoost|ResNet|ElasticNet|BERTScore|BARTScore|MoverScore|CLIPScore|CIDEr|ViSQOL|chrF|nDCG|IoU/g,
      (model) => ` ${model.toLowerCase()} `,
    )
    .replace(/([a-z](?=[A-Z\d])|[A-Z](?=[A-Z][a-z]|\d)|\d(?=[A-Za-z]))/g, '$1 ')
    .toLowerCase()
    .replace(/(^|[^a-z])y(?=(true|pred|hat|test|prob|score|obs))/g, '$1y ')
    .replace(/^scored(?=[ _.](label|prob|class))/, 'predicted')
    .replace(/pred(?=prob|label|class)/, 'pred ')
    .replace(/random[ _.-]forest/, 'randomforest')
    .replace(/log[ _.-]odds/, 'logodds')
    .replace(/(?<![a-z])f 1(?!\d)/, 'f1')
    .replace(/(?<![a-z])(si|hd|ms)[ _-](sdr|snr|95|ssim)(?![a-z\d])/, '$1$2')
    .replace(/(?<![a-z])(spk|speaker|cos|cosine|semantic|clip)[ _-]?sim(?![a-z])/, '$1 similarity')
    .replace(gluedWord, ' $1 ')
    .split(/[^a-z0-9\u00c0-\uffff]+/)
    .filter((word) => word !== '');
}

function readHints(name: string): NameHints {
  const words = wordsOf(name);
  const phrase = words.join(' ');
  const has = (...senses: Sense[]): boolean => words.some((word) => means(word, ...senses));
  const subject = words.filter(
    (word) => !means(word, 'sureTruth', 'usualTruth', 'surePrediction', 'sureScore', 'possibleScore', 'filler'),
  );
  const isPlain = subject.length === 0;
  const isOutput = !has('derived') && (isPlain || !subject.every((word) => means(word, 'bookkeeping')));

  let prediction: NameHints['prediction'] = 0;
  if (isOutput && has('surePrediction', 'modelName')) prediction = 2;
  else if (isOutput && (has('possiblePrediction', 'llm') || /^[vm] \d+$/.test(phrase))) prediction = 1;
  else if (
    has('surePrediction') &&
    words.every((word) => means(word, 'predictable') || !means(word, 'derived', 'bookkeeping'))
  )
    // `predicted_time` is a prediction; `prediction_time` is more often when it was made.
    prediction = words[0] === 'predicted' || means(words[words.length - 1], 'surePrediction') ? 2 : 1;

  let score: NameHints['score'] = 0;
  const isOfModel = prediction === 2 || words[0] === 'y' || /^p \d+$/.test(phrase);
  const isTrueShare =
    has('sureTruth') && (words[0] === 'p' || (means(words[0], 'sureTruth') && has('sureScore'))) && prediction === 0;
  const mayBeScore = isOutput && has('possibleScore') && !has('sureTruth');
  if ((isOutput && !isTrueShare && has('sureScore')) || (mayBeScore && isOfModel)) score = 2;
  else if (mayBeScore) score = 1;

  let truth: NameHints['truth'] = 0;
  if (prediction === 2 || score === 2) truth = 0;
  else if (isTrueShare) truth = 1;
  else if (has('sureTruth') || /^y (test|val|valid)$/.test(phrase)) truth = isPlain ? 3 : 2;
  else if (has('person') && words.length > 1 && words.every((word) => means(word, 'person', 'choice', 'usualTruth')))
    truth = 2;
  else if (has('usualTruth')) truth = isPlain ? 2 : 1;
  else if (has('possibleTruth') && subject.length + score <= 2) truth = 1;
  return { words, subject, truth, prediction, score, has };
}

/** The number that tells a repeated name from the first says nothing of the column. */
export const hintsOf = memoised((column: Named & Pick<Column, 'written'>) =>
  readHints(column.written?.repeat?.of ?? column.name),
);

export const phraseOf = (column: Named): string => hintsOf(column).words.join(' ');

export const hasPlainName = (column: Column): boolean => hintsOf(column).subject.length === 0;

/** Whether more speaks for it than a word such as "model" or "score". */
export const isNamedOutput = (column: Column): boolean =>
  hintsOf(column).prediction === 2 || hintsOf(column).score === 2;

/** `top_3`, `top-k` and `second` look past a model's first choice. */
export const namesRunnersUp = (column: Named): boolean =>
  /\btop ?([2-9]|\d\d+|[kn](?![a-z]))|\b(second|third|2 nd|3 rd|runner up)\b/.test(phraseOf(column));

/** Tomorrow's weather is often the input of another model. */
export const isForecast = (column: Column): boolean => hintsOf(column).words.includes('forecast');

/** Also "churn" and "churned", or "survival" and "survived". */
function areOneWord(left: string, right: string): boolean {
  const shared = Math.max(5, Math.min(left.length, right.length) - 2);
  return left === right || (left.length >= shared && left.slice(0, shared) === right.slice(0, shared));
}

const mentions = (column: Named, word: string): boolean => hintsOf(column).subject.some((own) => areOneWord(word, own));

/** Whether the output's name says that it is about this column: `Churn` and `ChurnProbability`. */
export function isAbout(output: Named, column: Column): boolean {
  const { subject, has } = hintsOf(column);
  const told = subject.filter((word) => mentions(output, word));
  const mayGoUntold = (word: string): boolean =>
    means(word, 'quantity', 'future') || (has('future') && means(word, 'period'));
  return told.length > 0 && subject.every((word) => told.includes(word) || mayGoUntold(word));
}

/** The words that tell one model's columns from another's: "xgb" in `churn_proba_xgb`. Empty for a plain name. */
export function modelTag(output: Named, truth?: Column): string {
  const { subject } = hintsOf(output);
  return subject.filter((word) => !truth || !mentions(truth, word)).join(' ');
}

/** Whether a name such as `score` or `risk_score` can be a model's, as `credit_score` is not. */
export function soundsLikeModelScore(output: Column, truth?: Column): boolean {
  const { score, words } = hintsOf(output);
  if (score !== 1) return score === 2;
  const tag = modelTag(output, truth);
  const isOfModel = (word: string): boolean =>
    means(word, 'ofModel') || (isProbability(output) && (means(word, 'possibleTruth') || word === '1'));
  return tag === '' || (words[0] === 'p' && isProbability(output)) || tag.split(' ').every(isOfModel);
}

/** Whether a name says that more of it is better: `accuracy` and `judge_score`, but not `risk_score`. */
export function namesMerit(name: string): boolean {
  const { has } = readHints(name);
  return has('merit') && !has('failure', 'harm');
}

/** The same for an outcome, which may also be a plain gain: `is_converted`, but not `revenue_ape` or `lost_revenue`. */
export function namesGood(name: string): boolean {
  const { has, words } = readHints(name);
  return (
    namesMerit(name) ||
    (has('gain') && words.every((word) => means(word, 'gain') || /^(is|has|total|rate)$/.test(word)))
  );
}

export const saysWhose = (word: string): boolean =>
  /^(\d+|[a-z])$/.test(word) || means(word, 'modelName', 'llm', 'possiblePrediction', 'earlier', 'later');
