import type { PlainCode } from '../../model/message';
import type { MetricInfo, Need } from '../../model/metric';
import type { Task } from '../../model/roles';
import type { Target } from '../roles/dataset';
import { isWithinUnit, meanRanks, rangeOf } from '../table/statistics';
import { LossMeasure, SignedMeasure } from './families';
import { Measure, type MeasureParts } from './measure';
import {
  agreementOutcomes,
  confusionOutcomes,
  pairOutcomes,
  surprise,
  type ClassesOutcome,
  type ConfusionCells,
  type PairOutcome,
} from './row-outcomes';
import { meanStatistic, ratioStatistic, type Statistic } from './statistic';

interface Method {
  /** Gives the way to compute the statistic of the target's model, or nothing where the metric does not fit. */
  readonly statisticOf: (target: Target, context: { task: Task; topK: number }) => (() => Statistic) | undefined;
  readonly needs: Need;
}

export interface MetricEntry extends MetricInfo, Method {
  readonly aliases: readonly string[];
  readonly family: new (parts: MeasureParts) => Measure;
  /** Why the difference between two models' outcomes on one row says nothing. */
  readonly unpaired?: PlainCode;
}

const none = NaN;

function freeStatistic(values: Float64Array): Statistic {
  const { least, most, isWhole } = rangeOf({ values });
  return meanStatistic(values, isWhole && least >= 0 && most <= 1);
}

/** `whenRight` lets the metric serve many classes at once. */
function ofConfusion(cells: ConfusionCells, whenRight?: 0 | 1): Method {
  return {
    needs: whenRight === undefined ? 'positiveClass' : 'classes',
    statisticOf: (target) => {
      if (target.kind !== 'classes' || !target.truth) return undefined;
      const { truth, model, positive } = target;
      if (positive !== undefined)
        return () => meanStatistic(confusionOutcomes(truth, model.predicted, positive, cells), true);
      return whenRight === undefined
        ? undefined
        : () => meanStatistic(agreementOutcomes(truth, model.predicted, whenRight), true);
    },
  };
}

function ofProbability(
  ofPositive: (probability: number, isPositive: number) => number,
  ofClasses?: ClassesOutcome,
): Method {
  return {
    needs: 'probabilities',
    statisticOf: (target) => {
      if (target.kind !== 'classes' || !target.truth) return undefined;
      const { truth, model, positive } = target;
      const { score, probabilities } = model;
      if (positive === undefined)
        return (
          probabilities &&
          ofClasses &&
          (() => meanStatistic(Float64Array.from(truth, (actual, row) => ofClasses(probabilities, row, actual))))
        );
      if (!score || !isWithinUnit({ values: score })) return undefined;
      return () =>
        meanStatistic(
          pairOutcomes(score, truth, (probability, actual) => ofPositive(probability, +(actual === positive))),
        );
    },
  };
}

/** With a `denominator`, the metric is the ratio of the two sums. */
function ofResidual(outcome: PairOutcome, denominator?: PairOutcome): Method & Pick<MetricEntry, 'unpaired'> {
  return {
    needs: 'numbers',
    unpaired: denominator && 'unpairedRatio',
    statisticOf: (target, { task }) => {
      if (target.kind !== 'numbers' || !target.truth || task === 'ranking') return undefined;
      const { truth, model } = target;
      const valuesOf = (term: PairOutcome): Float64Array => pairOutcomes(model, truth, term);
      return () =>
        denominator ? ratioStatistic(valuesOf(outcome), valuesOf(denominator)) : meanStatistic(valuesOf(outcome));
    },
  };
}

/** The highest score has rank 1. Tied rows share their ranks' worth equally, so that their order does not matter. */
function ofRank(worth: (rank: number, topK: number) => number): Method {
  return {
    needs: 'order',
    statisticOf: (target, { task, topK }) => {
      const scores =
        target.kind === 'classes'
          ? target.model.score
          : target.kind === 'numbers' && task === 'ranking' && target.model;
      return scores ? () => freeStatistic(meanRanks(scores, (place, count) => worth(count - place, topK))) : undefined;
    },
  };
}

const ofSelection: Method = {
  needs: 'selections',
  statisticOf: (target) => {
    if (target.kind !== 'classes' || target.positive === undefined) return undefined;
    const { model, positive } = target;
    return () => meanStatistic(confusionOutcomes(model.predicted, model.predicted, positive, [0, 1, 0, 1]), true);
  },
};

const ofColumn: Method = {
  needs: 'column',
  statisticOf: (target) => (target.kind === 'outcome' ? () => freeStatistic(target.values) : undefined),
};

const ofGap = ofProbability((probability, isPositive) => probability - isPositive);

const ofCalibration: Method = {
  needs: ofGap.needs,
  statisticOf: (target, context) => {
    if (target.kind !== 'classes' || target.positive !== undefined) return ofGap.statisticOf(target, context);
    const { truth, model } = target;
    const { confidence, predicted } = model;
    if (!truth || !confidence) return undefined;
    return () =>
      meanStatistic(pairOutcomes(confidence, agreementOutcomes(truth, predicted, 1), (sure, right) => sure - right));
  },
};

const squaredDistance: ClassesOutcome = (probabilities, row, truth) =>
  probabilities.reduce((sum, ofClass, index) => sum + (ofClass[row] - +(index === truth)) ** 2, 0);

const rate = { family: LossMeasure, unit: 'share', worse: 'higher' } as const;
const successRate = { family: LossMeasure, unit: 'share', worse: 'lower' } as const;
const amount = { family: LossMeasure, unit: 'number', worse: 'higher' } as const;
const benefit = { family: Measure, unit: 'share', worse: 'lower' } as const;
const ownRows = { unpaired: 'unpairedRows' } as const;
const signed = { family: SignedMeasure, worse: 'away', unpaired: 'unpairedSign' } as const;

/** The first entry that fits is the default. */
// prettier-ignore
export const metricTable: readonly MetricEntry[] = [
  { name: 'error', title: 'Error rate', excessOf: 'errors', aliases: ['error-rate', 'err', 'misclassification'],
    ...rate, ...ofConfusion([0, 1, 1, 0], 0) },
  { name: 'accuracy', title: 'Accuracy', excessOf: 'errors', aliases: ['acc'],
    ...successRate, ...ofConfusion([1, 0, 0, 1], 1) },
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
  { name: 'selection-rate', title: 'Selection rate', excessOf: 'selections', aliases: ['selection', 'positive-rate'],
    ...benefit, ...ofSelection },
  { name: 'log-loss', title: 'Log loss', excessOf: 'log loss', aliases: ['cross-entropy', 'nll'],
    ...amount, ...ofProbability((p, isPositive) => surprise(isPositive ? p : 1 - p),
      (probabilities, row, truth) => surprise(probabilities[truth][row])) },
  { name: 'brier', title: 'Brier score', excessOf: 'squared error', aliases: [],
    ...amount, ...ofProbability((p, isPositive) => (p - isPositive) ** 2, squaredDistance) },
  { name: 'calibration', title: 'Calibration gap', excessOf: 'expected cases', aliases: [], unit: 'share',
    ...signed, ...ofCalibration },
  { name: 'mae', title: 'Mean absolute error', excessOf: 'absolute error', aliases: ['absolute-error', 'l1'],
    ...amount, ...ofResidual((predicted, actual) => Math.abs(predicted - actual)) },
  { name: 'mse', title: 'Mean squared error', excessOf: 'squared error', aliases: ['squared-error', 'l2'],
    ...amount, ...ofResidual((predicted, actual) => Math.min(Number.MAX_VALUE, (predicted - actual) ** 2)) },
  { name: 'bias', title: 'Bias', excessOf: 'signed error', aliases: ['signed-bias', 'signed-error', 'mean-error'],
    unit: 'number', ...ofResidual((predicted, actual) => predicted - actual), ...signed },
  { name: 'mape', title: 'Mean percentage error', excessOf: 'percentage error',
    aliases: ['percentage-error', 'percent-error', 'mean-absolute-percentage-error'],
    ...rate, ...ofResidual((predicted, actual) => Math.abs((predicted - actual) / actual)) },
  { name: 'wape', title: 'Weighted percentage error', excessOf: 'absolute error', aliases: ['wmape'],
    ...rate, ...ofResidual((predicted, actual) => Math.abs(predicted - actual), (_, actual) => Math.abs(actual)) },
  { name: 'top-k', title: 'Share in the top k', excessOf: 'places in the top', aliases: ['top-k-share'],
    ...benefit, ...ofRank((rank, topK) => +(rank <= topK)) },
  { name: 'exposure', title: 'Exposure', excessOf: 'exposure', aliases: [],
    ...benefit, unit: 'number', ...ofRank((rank) => 1 / Math.log2(1 + rank)) },
  { name: 'outcome', title: 'Outcome', excessOf: 'outcome', aliases: ['mean'],
    family: Measure, unit: 'number', worse: 'higher', ...ofColumn },
];

const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export function metricNamed(name: string): MetricEntry | undefined {
  return metricTable.find((entry) => [entry.name, entry.title, ...entry.aliases].map(bare).includes(bare(name)));
}
