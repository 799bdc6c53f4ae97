import assert from 'node:assert/strict';
import { mean, range } from 'd3-array';
import { Draws } from '../../../bench/draws';
import { classAverage } from '../../../src/engine/measures/class-averages';
import { areas, areaStatistic } from '../../../src/engine/measures/score-curves';
import { meanOfTotals, meanStatistic, ratioStatistic } from '../../../src/engine/measures/statistic';
import { reciprocalRankOf } from '../../../src/engine/table/ranking';
import { RowSet } from '../../../src/engine/table/row-set';
import { studyTable } from '../../support/audit-table';
import { allRows, tableOf } from '../../support/tables';
import { assertClose } from '../roles/fixtures';

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

describe("a row's influence", () => {
  it('is what a little more weight on it does to the value', () => {
    const draws = new Draws(4);
    const [scores, weights, sizes] = [() => draws.index(12), () => 0.2 + draws.uniform(), () => draws.uniform()].map(
      (draw) => Float64Array.from({ length: 40 }, draw),
    );
    const truths = scores.map((score) => +draws.chance(score / 12));
    const [truth, predicted] = [0, 1].map(() => Uint8Array.from(scores, () => draws.index(3)));
    const statistics = [
      (own) => meanStatistic(scores, own),
      (own) => ratioStatistic(scores, sizes, own),
      ...Object.values(areas).map((area) => (own) => areaStatistic(area, scores, truths, own)),
      ...[0, 0.5].map((share) => (own) => classAverage({ truth, predicted, classCount: 3 }, share, own)),
    ];
    for (const statisticWith of statistics) {
      const valueWith = (own) => meanOfTotals(statisticWith(own).totals(RowSet.all(40)));
      statisticWith(weights)
        .influences(allRows(40))
        .forEach((influence, row) =>
          assertClose(
            influence,
            (valueWith(weights.with(row, weights[row] * (1 + 1e-6))) - valueWith(weights)) / 1e-6,
            1e-5,
          ),
        );
    }
  });
});

describe('a reciprocal rank', () => {
  it('is the mean over the orders of tied rows', () => {
    const draws = new Draws(2);
    for (let run = 0; run < 60; run++) {
      const [scores, relevances] = [3, 2].map((count) => Float64Array.from({ length: 5 }, () => draws.index(count)));
      const depth = draws.pick([2, Infinity]);
      const rankIn = (order) =>
        order.toSorted((a, b) => scores[b] - scores[a]).findIndex((row) => relevances[row] > 0) + 1;
      const wanted = mean(orders(range(5)), (order) =>
        rankIn(order) > 0 && rankIn(order) <= depth ? 1 / rankIn(order) : 0,
      );
      assertClose(reciprocalRankOf(scores, relevances, depth), wanted);
    }
  });
});

describe('95% intervals', () => {
  it('cover with weights and with units, for a model and for its gap to another', () => {
    const tableWith = (seed, count) => {
      const draws = new Draws(seed);
      const rows = range(count).flatMap((patient_id) => {
        const [effect, weight] = [draws.normal(), Math.exp(draws.normal(0, 0.5))];
        return range(10).map(() => {
          const signal = draws.normal();
          const y_true = +draws.chance(1 / (1 + Math.exp(-2 * signal - effect)));
          const [y_score, old] = [0.3, 1].map((noise) => 1 / (1 + Math.exp(-signal - draws.normal(0, noise))));
          return { patient_id, sample_weight: weight, y_true, y_score, old };
        });
      });
      return tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
    };
    const [whole, samples] = [tableWith(0, 8000), range(1, 101).map((seed) => tableWith(seed, 60))];
    for (const options of [{ metric: 'auc' }, { metric: 'f1' }, { metric: 'precision', baseline: 'old' }]) {
      const estimateOn = (table) => {
        const { measure } = studyTable(table, { ...options, score: 'y_score', unit: ['patient_id'] }).study;
        return measure.estimate(measure.everyRow);
      };
      const { value } = estimateOn(whole);
      const share = mean(samples.map(estimateOn), ({ interval: [low, high] }) => low <= value && value <= high);
      assert.ok(share >= 0.9, `${options.metric}: ${share}`);
    }
  });
});
