import { cumsum } from 'd3-array';
import { rankValues } from '../table/rank-values';
import { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { missingCode, take, type Codes } from '../table/table';
import { weightedTally } from '../table/tally';
import { roughStatistic, type Solver, type Statistic } from './statistic';

/** The weight of the positive and of the negative rows at each distinct score, highest first. */
interface Curve {
  readonly positives: Float64Array;
  readonly negatives: Float64Array;
}

/** By distinct score, what a positive row and a negative row there add to the value for each unit of weight. */
type Area = (curve: Curve, positive: number, negative: number) => Curve & { value: number };

/** Ties count a half. The slopes are DeLong's placements. */
const rocArea: Area = ({ positives, negatives }, positive, negative) => {
  const [positivesUpTo, negativesUpTo] = [cumsum(positives), cumsum(negatives)];
  const beaten = negatives.map((own, step) => (negative - negativesUpTo[step] + own / 2) / negative);
  const value = positives.reduce((total, own, step) => total + own * beaten[step], 0) / positive;
  return {
    value,
    positives: beaten.map((share) => (share - value) / positive),
    negatives: positives.map((own, step) => ((positivesUpTo[step] - own / 2) / positive - value) / negative),
  };
};

/** The average precision, in which ties enter together. A row also moves the precision at every lower score. */
const precisionArea: Area = ({ positives, negatives }, positive) => {
  const [hits, misses] = [cumsum(positives), cumsum(negatives)];
  const precisions = hits.map((own, step) => own / (own + misses[step]) || 0);
  const value = positives.reduce((total, own, step) => total + own * precisions[step], 0) / positive;
  const slopes = { positives: precisions.slice(), negatives: precisions.slice() };
  for (let step = positives.length - 1, gained = 0, lost = 0; step >= 0; step--) {
    const share = positives[step] / (hits[step] + misses[step]) || 0;
    gained += share * (1 - precisions[step]);
    lost += share * precisions[step];
    slopes.positives[step] = (precisions[step] - value + gained) / positive;
    slopes.negatives[step] = -lost / positive;
  }
  return { value, ...slopes };
};

export const areas = { roc: rocArea, precision: precisionArea };

/** Rows by falling score. Sorting once lets any set of them be put in order in one pass. */
class ScoreOrder {
  private readonly ranks: Codes;
  private readonly placeOf: Uint32Array;
  private readonly rowAt: Uint32Array;
  private readonly stepOf: Uint32Array;

  constructor(scores: Float64Array) {
    const { codes, lows } = rankValues(scores, true);
    const ends = cumsum(countCodes(codes, lows.length));
    this.ranks = codes;
    this.placeOf = Uint32Array.from(codes).map((code) => codes.length - ends[code]--);
    this.rowAt = new Uint32Array(codes.length);
    this.placeOf.forEach((place, row) => (this.rowAt[place] = row));
    this.stepOf = new Uint32Array(codes.length);
  }

  /** `truths` may be chances. A row with no score is undefined, and so is the value of rows of one class. */
  solver(area: Area, truths: Float64Array, weights?: Float64Array): Solver {
    const { ranks, placeOf, rowAt, stepOf } = this;
    return (rows) => {
      const ordered = take(rowAt, RowSet.of(ranks.length, take(placeOf, rows)).indices());
      const [positives, negatives] = [new Float64Array(rows.length), new Float64Array(rows.length)];
      let [step, positive, negative] = [-1, 0, 0];
      for (let at = 0; at < ordered.length && ranks[ordered[at]] !== missingCode; at++) {
        const row = ordered[at];
        if (at === 0 || ranks[row] !== ranks[ordered[at - 1]]) step++;
        const weight = weights ? weights[row] : 1;
        stepOf[row] = step;
        positives[step] += weight * truths[row];
        negatives[step] += weight * (1 - truths[row]);
        positive += weight * truths[row];
        negative += weight * (1 - truths[row]);
      }
      const hasBoth = positive > 0 && negative > 0;
      const curve = { positives: positives.subarray(0, step + 1), negatives: negatives.subarray(0, step + 1) };
      const own = area(curve, positive, negative);
      const slopes = new Float64Array(rows.length);
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        const slope = hasBoth ? (truths[row] ? own.positives : own.negatives)[stepOf[row]] : 0;
        slopes[index] = ranks[row] === missingCode ? NaN : slope;
      }
      return { value: hasBoth ? Math.min(1, own.value) : NaN, slopes };
    };
  }
}

/** Both as scikit-learn gives them. The search follows the ROC curve for both, which a rarer class alone does not move. */
export function areaStatistic(
  area: Area,
  scores: Float64Array,
  truths: Float64Array,
  weights?: Float64Array,
): Statistic {
  const order = new ScoreOrder(scores);
  const [solve, guide] = [area, rocArea].map((each) => order.solver(each, truths, weights));
  return {
    ...roughStatistic(solve, scores.length, weights, guide),
    isShare: true,
    expectedBy: (chances, rows) => order.solver(area, chances, weights)(rows).value,
    rarerRows(rows) {
      const { defined, sum } = weightedTally(truths, rows);
      return Math.min(sum, defined - sum);
    },
  };
}

/** Over all rows; NaN where they are of one class. */
export function areasOf(
  scores: Float64Array,
  truths: Float64Array,
  weights?: Float64Array,
): [roc: number, precision: number] {
  const [order, rows] = [new ScoreOrder(scores), RowSet.all(scores.length).indices()];
  return [order.solver(rocArea, truths, weights)(rows).value, order.solver(precisionArea, truths, weights)(rows).value];
}
