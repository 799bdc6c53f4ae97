import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { explainSubgroup } from '../../../src/engine/explain/explain';
import { matchRows } from '../../../src/engine/table/match-rows';
import { nodesUnder } from '../../../src/model/hierarchy';
import { describeConditions } from '../../../src/model/notation';
import { auditTable, studyTable } from '../../support/audit-table';
import { tableOf } from '../../support/tables';
import { refusedWith } from '../../support/wording';
import { assertClose } from '../../support/assertions';

/** Sales differ tenfold between sizes of shop, so a mean of the rows' own ratios is another figure. */
function forecasts(rowCount, seed, spreadOf, change = () => ({})) {
  const draws = new Draws(seed);
  const rows = Array.from({ length: rowCount }, (_, index) => {
    const row = { area: draws.index(10), size: draws.pick(['s', 'm', 'l']), week: draws.index(8) };
    const y_pred = { s: 10, m: 30, l: 100 }[row.size] * (0.5 + draws.uniform());
    const whole = { ...row, y_true: y_pred * (1 + spreadOf(row) * draws.normal()), y_pred };
    return { ...whole, ...change(whole, index) };
  });
  return tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
}

function sumsIn(table, conditions) {
  const [truth, prediction] = table.columns.slice(-2).map(({ values }) => values);
  const sumOf = (term) =>
    matchRows(table, conditions)
      .indices()
      .reduce((total, row) => total + term(row), 0);
  return [sumOf((row) => Math.abs(prediction[row] - truth[row])), sumOf((row) => Math.abs(truth[row]))];
}

const wapeIn = (table, conditions) => sumsIn(table, conditions).reduce((errors, sales) => errors / sales);
const options = { metric: 'wape', truth: 'y_true', prediction: 'y_pred', columns: ['area', 'size', 'week'] };

describe('a ratio metric', () => {
  const table = forecasts(6000, 1, ({ area, week }) => (area > 7 && week <= 3 ? 0.3 : 0.1));

  it('finds its cause, and has its exact value wherever a figure is given', () => {
    const audit = auditTable(table, { ...options, protected: ['size', 'week'] });
    const [finding] = audit.findings;
    assert.deepEqual(
      audit.findings.map(({ conditions }) => describeConditions(conditions)),
      ['area > 7 and week ≤ 3'],
    );
    const { study, trees } = studyTable(table, options);
    const { lattice, heatMap } = explainSubgroup(study, trees, finding.conditions);
    const figures = [
      { conditions: [], value: audit.metric.overall },
      finding,
      ...audit.subgroups,
      ...audit.groups.flatMap(({ groups }) => groups),
      ...audit.hierarchies.flatMap(({ root }) => nodesUnder(root)),
      ...lattice.map(({ terms, value }) => ({ conditions: terms.map((term) => finding.conditions[term]), value })),
      ...heatMap.cells[0].map(({ value }, bin) => ({
        conditions: [...heatMap.y.bins[0].conditions, ...heatMap.x.bins[bin].conditions],
        value,
      })),
    ];
    for (const { conditions, value } of figures) assertClose(value, wapeIn(table, conditions));
    const [[errors, sales], [allErrors, allSales]] = [finding.conditions, []].map((conditions) =>
      sumsIn(table, conditions),
    );
    assertClose(finding.rest.value, (allErrors - errors) / (allSales - sales));
    assertClose(finding.lossShare, errors / allErrors);
    assertClose(finding.excess, errors - sales * finding.rest.value, 1e-6);
  });

  it('ranks subgroups by the ratio itself, as listing every one does', () => {
    for (let seed = 0; seed < 10; seed++) {
      const small = forecasts(400, seed, ({ size }) => (size === 's' ? 0.14 : 0.1));
      const valuesOf = (top) =>
        auditTable(small, { ...options, top, findings: false, direction: seed % 2 ? 'better' : 'worse' }).subgroups.map(
          ({ value }) => value,
        );
      assert.deepEqual(valuesOf(5), [...new Set(valuesOf('all'))].slice(0, 5));
    }
  });

  it('has intervals that cover the truth, and raises few false alarms', () => {
    const audits = Array.from({ length: 150 }, (_, seed) =>
      auditTable(
        forecasts(900, seed, () => 0.1),
        { ...options, protected: ['size'], top: 1 },
      ),
    );
    const intervals = audits.flatMap(({ groups }) => groups[0].groups.map(({ interval }) => interval));
    const truth = 0.1 * Math.sqrt(2 / Math.PI);
    assertClose(intervals.filter(([low, high]) => low < truth && truth < high).length / intervals.length, 0.95, 0.04);
    assert.ok(audits.filter(({ findings }) => findings.length > 0).length <= 8);
  });

  const wordingsOf = ({ findings }) => findings.map(({ conditions }) => describeConditions(conditions));

  it('finds and ranks a segment whose truths are all zero', () => {
    const audit = auditTable(
      forecasts(
        3000,
        2,
        () => 0.1,
        ({ area }) => area === 9 && { y_true: 0 },
      ),
      options,
    );
    assert.deepEqual(wordingsOf(audit), ['area = 9']);
    assert.ok(audit.subgroups.every(({ value }) => value > 1));
  });

  it('finds a cause among rows a thousand times smaller than the others', () => {
    const shrink = ({ area, y_true, y_pred }) => area < 2 && { y_true: y_true / 1000, y_pred: y_pred / 1000 };
    const small = forecasts(3000, 3, ({ area }) => (area < 2 ? 0.5 : 0.1), shrink);
    assert.deepEqual(wordingsOf(auditTable(small, options)), ['area ≤ 1']);
  });

  it('makes no finding of one wild prediction', () => {
    const wild = forecasts(
      3000,
      4,
      () => 0.1,
      (_, index) => index === 100 && { y_pred: 1e7 },
    );
    assert.deepEqual(wordingsOf(auditTable(wild, options)), []);
  });

  it('refuses what needs a mean of its rows', () => {
    assert.throws(
      () => auditTable(table, { ...options, redundancy: 0.01 }),
      refusedWith(/--redundancy needs a metric that is a plain mean/),
    );
  });
});
