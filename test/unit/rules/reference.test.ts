import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { mineRules } from '../../../src/engine/rules/mine';
import { matchRows } from '../../../src/engine/table/match-rows';
import { RowSet } from '../../../src/engine/table/row-set';
import { meanOf } from '../../../src/engine/table/tally';
import { readInput } from '../../../src/io/read-input';
import { describeWithReferenceData, referencePath } from '../../support/reference-data';

const silent = () => {};
const datasetOf = async (name) =>
  resolveDataset(await readInput(referencePath(`predictions/${name}.csv`), {}, silent), {}, 'rules');

function assertClose(actual, expected, what) {
  assert.ok(Math.abs(actual - expected) <= 1e-9 * Math.abs(expected), `${what}: ${actual} is not ${expected}`);
}

const keyOf = (conditions, bin) =>
  `${conditions.map(({ column, gt, le }) => `${gt?.toPrecision(9)} ${column} ${le?.toPrecision(9)}`)} => ${bin}`;

describeWithReferenceData('rules on California housing', () => {
  for (const model of ['underfit', 'overfit']) {
    describe(model, () => {
      let dataset, expected, result;
      const paired = ({ rules }) => {
        const byKey = new Map(rules.map((rule) => [keyOf(rule.conditions, rule.bin), rule]));
        return expected.rules.map((wanted) => [byKey.get(keyOf(wanted.conditions, wanted.target_bin)), wanted]);
      };
      before(async () => {
        expected = JSON.parse(readFileSync(referencePath(`expected/housing-${model}-rules.json`), 'utf8'));
        dataset = await datasetOf(`housing-${model}`);
        result = mineRules(dataset, { maxCorrelation: 1 }, silent);
      });

      it('has the edges of Ckmeans.1d.dp', () => {
        const edges = Object.fromEntries(result.edges.map(({ column, edges }) => [column, edges]));
        assert.deepEqual(Object.keys(edges), Object.keys(expected.edges));
        for (const column in edges)
          expected.edges[column].forEach((edge, at) => assertClose(edges[column][at], edge, column));
        expected.target_edges.forEach((edge, bin) =>
          assertClose(result.target.bins[bin].consequent.le, edge, 'target'),
        );
      });

      it('has the rules of arules, with their figures and labels', () => {
        assert.equal(result.rules.length, expected.rules_after_pruning);
        assert.equal(result.budgetReached, false);
        assertClose(result.error.train, expected.model.mae_train, 'training error');
        assertClose(result.error.test, expected.model.mae_test, 'test error');
        for (const [{ conditions, consequent, rows, train, test, cause = null, unrealOn, learned }, wanted] of paired(
          result,
        )) {
          // The reference does not look at test rows, nor at where the truth lies on average.
          if (cause === 'shifted' && wanted.cause !== cause) {
            const part =
              unrealOn === 'test' ? dataset.testRows : RowSet.all(dataset.table.rowCount).without(dataset.testRows);
            const own = matchRows(dataset.table, conditions).and(part);
            const { gt = -Infinity, le = Infinity } = consequent;
            const inBin = own.and(RowSet.between(dataset.target.model, gt, le));
            assert.ok(
              [own, inBin]
                .map((some) => meanOf(some.tally(dataset.target.truth)))
                .some((mean) => mean < gt || mean > le),
            );
          } else if (unrealOn === 'test') assert.ok(wanted.C_true_test < wanted.C_pred_test / 2);
          else assert.equal(cause, wanted.cause);
          assert.equal(learned, wanted.learned);
          const figures = {
            n_train: rows,
            S_pred: train.support.prediction,
            S_true: train.support.truth,
            C_pred: train.confidence.prediction,
            C_true: train.confidence.truth,
            mae_train: train.error,
            rmse_train: train.rmse,
            n_test: test.rows,
            C_pred_test: test.confidence.prediction,
            C_true_test: test.confidence.truth,
            mae_test: test.error,
            rmse_test: test.rmse,
          };
          for (const name in figures) assertClose(figures[name], wanted[name], name);
        }
      });

      it("gives the paper's literal reading with zscore", () => {
        for (const [rule, wanted] of paired(mineRules(dataset, { maxCorrelation: 1, classify: 'zscore' }, silent))) {
          assert.equal(rule.pattern, wanted.z_gap_literal > 3 ? 'unreal' : 'real');
          assert.equal(rule.learned, wanted.z_mae_literal > 1 ? 'incorrectly' : 'correctly');
        }
      });

      it('tells the two kinds of bad fit apart', () => {
        const overfitShare = result.rules.filter(({ overfit }) => overfit).length / result.rules.length;
        assert.ok(model === 'overfit' ? overfitShare > 0.4 : overfitShare < 0.02, `${overfitShare}`);
        assert.equal(result.missed.length > 0, model === 'underfit');
      });
    });
  }

  it('stays within the budget on adult', async () => {
    assert.equal(mineRules(await datasetOf('adult'), {}, silent).budgetReached, false);
  });
});
