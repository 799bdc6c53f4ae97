import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Draws } from '../../../bench/draws';
import { auditTable } from '../../support/audit-table';
import { pythonTools } from '../../support/conda';
import { maskOf, tableOf } from '../../support/tables';
import { assertClose } from '../roles/fixtures';

const script = `
import json, sys
import numpy as np, pandas as pd
from sklearn import metrics as m

def by_query(d, w, score):
    queries = [q for _, q in d.groupby("query_id")]
    return np.average([score(q) for q in queries], weights=None if w is None else [q.sample_weight.iloc[0] for q in queries])

def reciprocal_rank(q):
    places = np.flatnonzero(q.sort_values("score", ascending=False).relevance.to_numpy() > 0)
    return 1 / (places[0] + 1) if len(places) else 0

average = lambda d: "binary" if d.y_true.max() == 1 else "macro"
methods = {
    "error": lambda d, w: m.zero_one_loss(d.y_true, d.y_pred, sample_weight=w),
    "precision": lambda d, w: m.precision_score(d.y_true, d.y_pred, sample_weight=w),
    "log-loss": lambda d, w: m.log_loss(d.y_true, d.y_score, sample_weight=w),
    "auc": lambda d, w: m.roc_auc_score(d.y_true, d.y_score, sample_weight=w),
    "pr-auc": lambda d, w: m.average_precision_score(d.y_true, d.y_score, sample_weight=w),
    "f1": lambda d, w: m.f1_score(d.y_true, d.y_pred, sample_weight=w, average=average(d)),
    "balanced-accuracy": lambda d, w: m.balanced_accuracy_score(d.y_true, d.y_pred, sample_weight=w),
    "rmse": lambda d, w: m.root_mean_squared_error(d.y_true, d.q50, sample_weight=w),
    "wape": lambda d, w: np.average(abs(d.y_true - d.q50), weights=w) / np.average(abs(d.y_true), weights=w),
    "pinball": lambda d, w: np.mean([m.mean_pinball_loss(d.y_true, d[f"q{q}"], alpha=q / 100, sample_weight=w) for q in (10, 50, 90)]),
    "coverage": lambda d, w: np.average(d.y_true.between(d.q10, d.q90), weights=w),
    "ndcg": lambda d, w: by_query(d, w, lambda q: m.ndcg_score([q.relevance], [q.score])),
    "mrr": lambda d, w: by_query(d, w, reciprocal_rank),
}
answers = []
for case in json.load(sys.stdin):
    table = pd.DataFrame(case["cells"])
    parts = [table[np.array(mask, bool)] for mask in case["masks"]]
    answers.append([methods[case["metric"]](d, d.sample_weight if case["isWeighted"] else None) for d in parts])
print(json.dumps(answers))
`;

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));

// Each gives the rows of one draw. The model is at its worst where `isBad`.
const binary = (draws, isBad) => {
  const logit = draws.normal(-0.7, 2);
  const y_score = Math.min(0.99, Math.max(0.01, Number(chanceOf(logit).toFixed(2))));
  return [{ y_true: +draws.chance(chanceOf(isBad ? -0.7 : logit)), y_pred: +(y_score >= 0.5), y_score }];
};
const classes = (draws, isBad) => {
  const y_true = Number(draws.weighted({ 0: 5, 1: 3, 2: 1 }));
  return [{ y_true, y_pred: draws.chance(isBad ? 0.8 : 0.15) ? draws.index(3) : y_true }];
};
const quantiles = (draws, isBad) => {
  const q50 = draws.normal(100, 20);
  return [{ y_true: q50 + draws.normal(isBad ? 14 : 0, 6), q10: q50 - 7.7, q50, q90: q50 + 7.7 }];
};
const searches = (hasTies) => (draws, isBad, query_id) =>
  Array.from({ length: 3 + draws.index(4) }, () => {
    const relevance = Number(draws.weighted({ 0: 4, 1: 2, 3: 1 }));
    const score = draws.normal(isBad ? -relevance : relevance, 0.7);
    return { query_id, relevance, score: hasTies ? Math.round(2 * score) / 2 : score };
  });

const cases = [
  ...['error', 'precision', 'log-loss', 'auc', 'pr-auc', 'f1', 'balanced-accuracy'].map((metric) => [metric, binary]),
  ...['f1', 'balanced-accuracy'].map((metric) => [metric, classes]),
  ...['rmse', 'wape', 'pinball', 'coverage'].map((metric) => [metric, quantiles]),
  ['ndcg', searches(true)],
  ['mrr', searches(false)],
];

function cellsOf(rowsOf, seed) {
  const draws = new Draws(seed);
  const rows = Array.from({ length: 4000 }, (_, index) => {
    const own = {
      plan: draws.pick([...'abcd']),
      age: 18 + draws.index(60),
      sample_weight: 50 * Math.exp(draws.normal(0, 0.5)),
    };
    return rowsOf(draws, own.plan === 'b' && own.age > 47, index).map((row) => ({ ...own, ...row }));
  }).flat();
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
}

describe('each metric, with weights and without,', function () {
  this.timeout(600_000);
  let results;

  before(() => {
    results = cases.flatMap(([metric, rowsOf], seed) =>
      [true, false].map((isWeighted) => {
        const cells = cellsOf(rowsOf, seed);
        const table = tableOf(cells);
        const audit = auditTable(table, {
          metric,
          top: 1,
          protected: ['plan'],
          ...(!isWeighted && { weight: 'none' }),
        });
        const subgroups = [
          { conditions: [], value: audit.metric.overall },
          audit.findings[0],
          audit.subgroups[0],
          audit.groups[0].groups[0],
        ];
        const masks = subgroups.map((subgroup) => [...maskOf(table, subgroup?.conditions ?? [])]);
        return { metric, isWeighted, cells, masks, values: subgroups.map((subgroup) => subgroup?.value) };
      }),
    );
  });

  it('has a planted cause as its first finding', () => {
    for (const { metric, isWeighted, cells, masks } of results) {
      const planted = cells.plan.map((plan, row) => +(plan === 'b' && cells.age[row] > 47));
      const count = (combine) => planted.reduce((total, own, row) => total + combine(own, masks[1][row]), 0);
      assert.ok(count((a, b) => a & b) / count((a, b) => a | b) > 0.75, `${metric}, weighted: ${isWeighted}`);
    }
  });

  it("equals scikit-learn's on all rows, a finding, a ranked subgroup and a named group", () => {
    const output = execFileSync(pythonTools(), ['-W', 'ignore', '-c', script], { input: JSON.stringify(results) });
    JSON.parse(output).forEach((answers, index) =>
      answers.forEach((answer, place) =>
        assertClose(results[index].values[place], answer, 1e-9, results[index].metric),
      ),
    );
  });
});
