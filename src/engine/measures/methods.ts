import type { Need } from '../../model/metric';
import { usualLimits } from '../../model/options/table';
import { rankingOf, type ClassTarget, type Dataset, type NumberTarget } from '../roles/dataset';
import { onFormulas, onNumbers } from '../table/formula';
import { queryOutcomes, rankWorths, type QueryOutcome } from '../table/ranking';
import { RowSet } from '../table/row-set';
import { isWithinUnit, rangeOf } from '../table/statistics';
import { take, type Codes } from '../table/table';
import { classAverage } from './class-averages';
import {
  agreementOutcomes,
  confusionOutcomes,
  outcomeOf,
  pairOutcomes,
  type ClassesOutcome,
  type ConfusionCells,
  type PairTerm,
} from './row-outcomes';
import { areaStatistic } from './score-curves';
import { meanStatistic, ratioStatistic, type Link, type RowFormula, type Statistic } from './statistic';

/** One model's rows. */
export type Subject = Pick<Dataset, 'target' | 'roles' | 'queries'> & { readonly topK?: number };

type Computation = (weights?: Float64Array) => Statistic;

/** How a metric is computed. */
export interface Method {
  /** Nothing where the metric does not fit. */
  readonly statisticOf: (subject: Subject) => Computation | undefined;
  readonly needs: Need;
}

const meanOf =
  (outcomesOf: () => Float64Array, isProportion = false, formula?: RowFormula): Computation =>
  (weights) => ({ ...meanStatistic(outcomesOf(), weights, isProportion), formula });

const { choose, plus, times, over, isUpTo, orElse } = onFormulas;

const freeMean =
  (valuesOf: () => Float64Array, formula?: RowFormula): Computation =>
  (weights) => {
    const values = valuesOf();
    const { least, most, isWhole } = rangeOf({ values });
    return { ...meanStatistic(values, weights, isWhole && least >= 0 && most <= 1), formula };
  };

const ofClasses = (needs: Need, of: (target: ClassTarget, truth: Codes) => Computation | undefined): Method => ({
  needs,
  statisticOf: ({ target }) => (target.kind === 'classes' && target.truth ? of(target, target.truth) : undefined),
});

const ofNumbers = (
  needs: Need,
  of: (target: NumberTarget, truth: Float64Array) => Computation | undefined,
): Method => ({
  needs,
  statisticOf: ({ target, roles }) =>
    target.kind === 'numbers' && target.truth && roles.task !== 'ranking' ? of(target, target.truth) : undefined,
});

/** The same rows, under a rising function of their mean. */
export const linked = ({ needs, statisticOf }: Method, link: Link): Method => ({
  needs,
  statisticOf(subject) {
    const compute = statisticOf(subject);
    return compute && ((weights) => ({ ...compute(weights), link }));
  },
});

/** The first that fits. */
export const either = (first: Method, second: Method): Method => ({
  needs: second.needs,
  statisticOf: (subject) => first.statisticOf(subject) ?? second.statisticOf(subject),
});

/** `whenRight` lets the metric serve many classes at once. */
export const ofConfusion = (cells: ConfusionCells, whenRight?: 0 | 1): Method =>
  ofClasses(whenRight === undefined ? 'positiveClass' : 'classes', ({ model: { predicted }, positive }, truth) => {
    if (positive !== undefined)
      return meanOf(
        () => confusionOutcomes(truth, predicted, positive, cells),
        true,
        ({ isClass }) => {
          const isSaid = isClass(predicted, positive);
          return [
            choose(isClass(truth, positive), choose(isSaid, cells[3], cells[2]), choose(isSaid, cells[1], cells[0])),
          ];
        },
      );
    return whenRight === undefined
      ? undefined
      : meanOf(
          () => agreementOutcomes(truth, predicted, whenRight),
          true,
          ({ agree }) => [choose(agree(truth, predicted), whenRight, 1 - whenRight)],
        );
  });

export const ofClassAverage = (predictedShare: 0 | 0.5): Method =>
  ofClasses('classes', ({ model, positive, classes }, truth) => (weights) => {
    const sided = (codes: Codes): Codes => (positive === undefined ? codes : codes.map((code) => +(code === positive)));
    const sides = { truth: sided(truth), predicted: sided(model.predicted), classCount: Math.max(2, classes.length) };
    return classAverage(sides, predictedShare, weights);
  });

export const ofArea = (area: Parameters<typeof areaStatistic>[0]): Method =>
  ofClasses('scores', ({ model: { score }, positive }, truth) => {
    if (!score || positive === undefined) return undefined;
    return (weights) =>
      areaStatistic(
        area,
        score,
        pairOutcomes(truth, truth, (code) => +(code === positive)),
        weights,
      );
  });

/** With many classes, `ofAll` is the quick way to the sum of `ofEach` over them. */
export const ofProbability = (ofPositive: PairTerm, ofAll?: ClassesOutcome, ofEach = ofPositive): Method =>
  ofClasses('probabilities', ({ model: { score, probabilities }, positive }, truth) => {
    if (positive === undefined)
      return (
        probabilities &&
        ofAll &&
        meanOf(
          () => Float64Array.from(truth, (actual, row) => ofAll(probabilities, row, actual)),
          false,
          ({ numbers, isClass }) => [
            probabilities
              .map((own, code) => ofEach(onFormulas, numbers(own), isClass(truth, code)))
              .reduce((total, own) => plus(total, own)),
          ],
        )
      );
    if (!score || !isWithinUnit({ values: score })) return undefined;
    return meanOf(
      () =>
        pairOutcomes(score, truth, (probability, actual) => ofPositive(onNumbers, probability, +(actual === positive))),
      false,
      ({ numbers, isClass }) => [ofPositive(onFormulas, numbers(score), isClass(truth, positive))],
    );
  });

export const ofOverconfidence = ofClasses('probabilities', ({ model: { confidence, predicted }, positive }, truth) =>
  confidence && positive === undefined
    ? meanOf(
        () => pairOutcomes(confidence, agreementOutcomes(truth, predicted, 1), (sure, right) => sure - right),
        false,
        ({ numbers, agree }) => [onFormulas.minus(numbers(confidence), agree(truth, predicted))],
      )
    : undefined,
);

/** With a `denominator`, the metric is the ratio of the two sums. */
export const ofResidual = (outcome: PairTerm, denominator?: PairTerm): Method =>
  ofNumbers('numbers', ({ model }, truth) => (weights) => {
    const valuesOf = (term: PairTerm): Float64Array => pairOutcomes(model, truth, outcomeOf(term));
    const formula: RowFormula = ({ numbers }) => [
      outcome(onFormulas, numbers(model), numbers(truth)),
      denominator?.(onFormulas, numbers(model), numbers(truth)),
    ];
    const statistic = denominator
      ? ratioStatistic(valuesOf(outcome), valuesOf(denominator), weights)
      : meanStatistic(valuesOf(outcome), weights);
    return { ...statistic, formula };
  });

const pinball =
  (level: number): PairTerm =>
  ({ of, minus, times, atLeast }, said, actual) =>
    atLeast(times(minus(actual, said), of(level)), times(minus(actual, said), of(level - 1)));

export const ofQuantiles = ofNumbers('numbers', ({ model, range }, truth) => {
  const quantiles = range?.quantiles ?? [{ level: 0.5, values: model }];
  const outcomesOf = (): Float64Array => {
    const losses = quantiles.map(({ level, values }) => pairOutcomes(values, truth, outcomeOf(pinball(level))));
    return truth.map((_, row) => losses.reduce((total, own) => total + own[row], 0) / losses.length);
  };
  const formula: RowFormula = ({ numbers }) => {
    const losses = quantiles.map(({ level, values }) => pinball(level)(onFormulas, numbers(values), numbers(truth)));
    return [
      over(
        losses.reduce((total, own) => plus(total, own)),
        losses.length,
      ),
    ];
  };
  return quantiles.length === 0 ? undefined : meanOf(outcomesOf, false, formula);
});

export const ofInterval = ofNumbers('interval', ({ range }, truth) => {
  const { lower, upper } = range?.interval ?? {};
  // A row with no interval is not covered.
  return (
    lower &&
    upper &&
    meanOf(
      () => truth.map((actual, row) => +(lower[row] <= actual && actual <= upper[row])),
      true,
      ({ numbers }) => [
        orElse(times(isUpTo(numbers(lower), numbers(truth)), isUpTo(numbers(truth), numbers(upper))), 0),
      ],
    )
  );
});

/** What each row gets from its place in its query, or else among all rows. */
export const ofRank = (worth: (rank: number, topK: number) => number): Method => ({
  needs: 'order',
  statisticOf({ target, roles, queries, topK }) {
    const scores =
      target.kind === 'classes'
        ? target.model.score
        : target.kind === 'numbers' && roles.task === 'ranking' && target.model;
    if (!scores) return undefined;
    return freeMean(() => {
      const worths = new Float64Array(scores.length);
      for (const rows of queries ?? [RowSet.all(scores.length).indices()]) {
        const depth = topK ?? Math.ceil(rows.length * usualLimits.topShare);
        rankWorths(take(scores, rows), (rank) => worth(rank, depth)).forEach((own, at) => (worths[rows[at]] = own));
      }
      return worths;
    });
  },
});

export const ofQueries = (outcome: QueryOutcome): Method => ({
  needs: 'queries',
  statisticOf({ target, roles, queries, topK }) {
    const isRanked = target.kind === 'classes' ? target.positive !== undefined : roles.task === 'ranking';
    const ranking = queries && isRanked && rankingOf(target);
    return ranking ? meanOf(() => queryOutcomes(queries, ranking, outcome, topK)) : undefined;
  },
});

export const ofSelection: Method = {
  needs: 'selections',
  statisticOf: ({ target }) => {
    if (target.kind !== 'classes' || target.positive === undefined) return undefined;
    const { model, positive } = target;
    return meanOf(
      () => confusionOutcomes(model.predicted, model.predicted, positive, [0, 1, 0, 1]),
      true,
      ({ isClass }) => [isClass(model.predicted, positive)],
    );
  },
};

export const ofColumn: Method = {
  needs: 'column',
  statisticOf: ({ target }) =>
    target.kind === 'outcome' && !target.areMistakes
      ? freeMean(
          () => target.values,
          ({ numbers }) => [numbers(target.values)],
        )
      : undefined,
};

/** For answers and sets of labels, which are only right or wrong. */
export const ofMistakes = (whenRight: 0 | 1): Method => ({
  needs: 'classes',
  statisticOf: ({ target }) =>
    target.kind === 'outcome' && target.areMistakes
      ? meanOf(() => target.values.map((isWrong) => Math.abs(whenRight - isWrong)), true)
      : undefined,
});
