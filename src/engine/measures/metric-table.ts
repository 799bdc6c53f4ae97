import type { MetricInfo } from '../../model/metric';
import { discountAt, ndcgOf, reciprocalRankOf } from '../table/ranking';
import { LossMeasure, PlainLossMeasure, SignedMeasure } from './families';
import { Measure, type MeasureParts } from './measure';
import {
  either,
  linked,
  ofArea,
  ofClassAverage,
  ofColumn,
  ofConfusion,
  ofInterval,
  ofMistakes,
  ofOverconfidence,
  ofProbability,
  ofQuantiles,
  ofQueries,
  ofRank,
  ofResidual,
  ofSelection,
  type Method,
} from './methods';
import type { Pair } from './paired';
import { surprise, surpriseIn, type ClassesOutcome, type PairTerm } from './row-outcomes';
import { areas } from './score-curves';
import type { Link } from './statistic';

export interface MetricEntry extends MetricInfo, Method, Pick<Pair, 'isOnOwnRows'> {
  readonly aliases: readonly string[];
  readonly family: new (parts: MeasureParts) => Measure;
}

const none = NaN;

const squaredDistance: ClassesOutcome = (probabilities, row, truth) =>
  probabilities.reduce((sum, ofClass, index) => sum + (ofClass[row] - +(index === truth)) ** 2, 0);

const gap: PairTerm = ({ minus }, predicted, actual) => minus(predicted, actual);
const distance: PairTerm = ({ abs, minus }, predicted, actual) => abs(minus(predicted, actual));
const square: PairTerm = ({ square, minus }, predicted, actual) => square(minus(predicted, actual));
const logLoss: PairTerm = (on, p, isPositive) => surpriseIn(on, on.choose(isPositive, p, on.minus(on.of(1), p)));

const ofSquares = ofResidual(square);
const root: Link = { value: (mean) => Math.sqrt(Math.max(0, mean)), mean: (value) => value ** 2 };
/** From the share of true positives among the rows that are no true negatives. */
const f1OfShare: Link = { value: (share) => (2 * share) / (1 + share), mean: (f1) => f1 / (2 - f1) };

const rate = { family: LossMeasure, unit: 'share', worse: 'higher' } as const;
const successRate = { family: LossMeasure, unit: 'share', worse: 'lower' } as const;
const amount = { family: LossMeasure, unit: 'number', worse: 'higher' } as const;
const benefit = { family: Measure, unit: 'share', worse: 'lower' } as const;
const ownRows = { isOnOwnRows: true } as const;
const signed = { family: SignedMeasure, worse: 'away' } as const;
const quality = { family: LossMeasure, unit: 'number', worse: 'lower' } as const;
const ofOrder = { ...quality, family: PlainLossMeasure } as const;

/** The first entry that fits is the default. */
// prettier-ignore
export const metricTable: readonly MetricEntry[] = [
  { name: 'error', title: 'Error rate', excessOf: 'errors', aliases: ['error-rate', 'err', 'misclassification'],
    ...rate, ...either(ofMistakes(0), ofConfusion([0, 1, 1, 0], 0)) },
  { name: 'accuracy', title: 'Accuracy', excessOf: 'errors', aliases: ['acc', 'exact-match'],
    ...successRate, ...either(ofMistakes(1), ofConfusion([1, 0, 0, 1], 1)) },
  { name: 'fpr', title: 'False-positive rate', excessOf: 'false positives', aliases: ['fall-out'],
    ...rate, ...ofConfusion([0, 1, none, none]) },
  { name: 'fnr', title: 'False-negative rate', excessOf: 'false negatives', aliases: ['miss-rate'],
    ...rate, ...ofConfusion([none, none, 1, 0]) },
  { name: 'recall', title: 'Recall', excessOf: 'false negatives', aliases: ['tpr', 'sensitivity', 'true-positive-rate'],
    ...successRate, ...ofConfusion([none, none, 0, 1]) },
  { name: 'specificity', title: 'Specificity', excessOf: 'false positives', aliases: ['tnr', 'true-negative-rate'],
    ...successRate, ...ofConfusion([1, 0, none, none]) },
  { name: 'precision', title: 'Precision', excessOf: 'false positives', aliases: ['ppv'],
    ...successRate, ...ownRows, ...ofConfusion([none, 0, none, 1]) },
  { name: 'fdr', title: 'False discovery rate', excessOf: 'false positives', aliases: ['false-discovery'],
    ...rate, ...ownRows, ...ofConfusion([none, 1, none, 0]) },
  { name: 'for', title: 'False omission rate', excessOf: 'false negatives', aliases: ['false-omission'],
    ...rate, ...ownRows, ...ofConfusion([0, none, 1, none]) },
  { name: 'f1', title: 'F1', excessOf: 'errors', aliases: ['f1-score', 'f-score', 'f-measure', 'f1-macro', 'macro-f1'],
    ...quality, ...ownRows, ...either(linked(ofConfusion([none, 0, 0, 1]), f1OfShare), ofClassAverage(0.5)) },
  { name: 'balanced-accuracy', title: 'Balanced accuracy', excessOf: 'rightly classed rows', aliases: ['bacc', 'balanced-acc'],
    ...successRate, ...ofClassAverage(0) },
  { name: 'auc', title: 'AUC', excessOf: 'rightly ranked rows', aliases: ['roc-auc', 'auroc', 'auc-roc', 'c-statistic'],
    ...quality, ...ofArea(areas.roc) },
  { name: 'pr-auc', title: 'PR-AUC', excessOf: 'rightly ranked rows', aliases: ['average-precision', 'ap', 'auprc', 'aucpr'],
    ...quality, ...ofArea(areas.precision) },
  { name: 'selection-rate', title: 'Selection rate', excessOf: 'selections', aliases: ['selection', 'positive-rate'],
    ...benefit, ...ofSelection },
  { name: 'log-loss', title: 'Log loss', excessOf: 'log loss', aliases: ['cross-entropy', 'nll'],
    ...amount, ...ofProbability(logLoss,
      (probabilities, row, truth) => surprise(probabilities[truth][row]),
      (arithmetic, probability, isTrue) => arithmetic.times(isTrue, surpriseIn(arithmetic, probability))) },
  { name: 'brier', title: 'Brier score', excessOf: 'squared error', aliases: [],
    ...amount, ...ofProbability(square, squaredDistance) },
  { name: 'calibration', title: 'Calibration gap', excessOf: 'expected cases', aliases: [], unit: 'share',
    ...signed, ...either(ofOverconfidence, ofProbability(gap)) },
  { name: 'mae', title: 'Mean absolute error', excessOf: 'absolute error', aliases: ['absolute-error', 'l1'],
    ...amount, ...ofResidual(distance) },
  { name: 'mse', title: 'Mean squared error', excessOf: 'squared error', aliases: ['squared-error', 'l2'],
    ...amount, ...ofSquares },
  { name: 'rmse', title: 'Root mean squared error', excessOf: 'squared error', aliases: ['rmsd'],
    ...amount, ...linked(ofSquares, root) },
  { name: 'bias', title: 'Bias', excessOf: 'signed error', aliases: ['signed-bias', 'signed-error', 'mean-error'],
    unit: 'number', ...ofResidual(gap), ...signed },
  { name: 'mape', title: 'Mean percentage error', excessOf: 'percentage error',
    aliases: ['percentage-error', 'percent-error', 'mean-absolute-percentage-error'],
    ...rate, ...ofResidual(({ abs, over, minus }, predicted, actual) => abs(over(minus(predicted, actual), actual))) },
  { name: 'wape', title: 'Weighted percentage error', excessOf: 'absolute error', aliases: ['wmape'],
    ...rate, ...ofResidual(distance, ({ abs }, _, actual) => abs(actual)) },
  { name: 'pinball', title: 'Pinball loss', excessOf: 'pinball loss', aliases: ['quantile-loss', 'mean-pinball-loss'],
    ...amount, ...ofQuantiles },
  { name: 'coverage', title: 'Interval coverage', excessOf: 'misses', aliases: ['picp'],
    ...successRate, family: PlainLossMeasure, ...ofInterval },
  { name: 'ndcg', title: 'NDCG', excessOf: 'lost gain', aliases: ['ndcg-score'],
    ...ofOrder, ...ofQueries(ndcgOf) },
  { name: 'mrr', title: 'Mean reciprocal rank', excessOf: 'lost reciprocal rank', aliases: ['reciprocal-rank'],
    ...ofOrder, ...ofQueries(reciprocalRankOf) },
  { name: 'top-k', title: 'Share in the top k', excessOf: 'places in the top', aliases: ['top-k-share'],
    ...benefit, ...ofRank((rank, topK) => +(rank <= topK)) },
  { name: 'exposure', title: 'Exposure', excessOf: 'exposure', aliases: [],
    ...benefit, unit: 'number', ...ofRank(discountAt) },
  { name: 'outcome', title: 'Outcome', excessOf: 'outcome', aliases: ['mean'],
    family: Measure, unit: 'number', worse: 'higher', ...ofColumn },
];

const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export function metricNamed(name: string): MetricEntry | undefined {
  return metricTable.find((entry) => [entry.name, entry.title, ...entry.aliases].map(bare).includes(bare(name)));
}
