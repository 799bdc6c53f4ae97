import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { auditTable, tableOfFile } from '../../support/audit-table';
import { assertClose, bare } from '../../support/assertions';
import { describeWithReferenceData, referencePath } from '../../support/reference-data';

const published = { published: true, maxConditions: 'all', findings: false };
const preorder = (node, depth = 0) => [
  { ...node, depth },
  ...node.children.flatMap((child) => preorder(child, depth + 1)),
];
const total = (subgroups, of) => subgroups.reduce((sum, subgroup) => sum + of(subgroup), 0);

describeWithReferenceData("the H-DivExplorer authors' results", () => {
  for (const name of ['compas', 'synthetic-peak', 'adult', 'german']) {
    describe(name, () => {
      let table, experiments;
      before(async () => {
        table = await tableOfFile(referencePath(`predictions/${name}.csv`));
        ({ experiments } = JSON.parse(readFileSync(referencePath(`expected/${name}.json`), 'utf8')));
      });

      it('has every tree', () => {
        for (const { metric, criterion, trees, overall } of experiments) {
          const audit = auditTable(table, { ...published, metric, criterion, top: 1, maxConditions: 1 });
          assertClose(audit.metric.overall, overall.rate);
          for (const [column, expected] of Object.entries(trees)) {
            const root = audit.hierarchies.find((hierarchy) => hierarchy.name === column)?.root;
            const nodes = root ? preorder(root) : [];
            const shape = ({ gt, le, depth, rows, defined }) => [gt, le, depth, rows, defined];
            assert.deepEqual(
              nodes.map((node) => shape({ ...node, ...node.conditions[0] })),
              expected.map(shape),
              `${metric} ${criterion} ${column}`,
            );
            nodes.forEach((node, index) => assertClose(node.divergence, expected[index].divergence));
          }
        }
      });

      it('has every count of subgroups and every top divergence', () => {
        for (const { metric, criterion, runs } of experiments) {
          for (const run of runs) {
            const options = { ...published, metric, criterion, support: run.s, search: run.mode };
            const { subgroups } = auditTable(table, { ...options, top: 'all' });
            assert.deepEqual(
              [
                subgroups.length,
                total(subgroups, ({ rows }) => rows),
                total(subgroups, ({ value, defined }) => Math.round(value * defined)),
              ],
              [run.n_itemsets, run.sum_rows, run.sum_positives],
              `${metric} ${criterion} ${run.s} ${run.mode}`,
            );
            run.top5.forEach((expected, rank) => assertClose(subgroups[rank].divergence, expected.divergence));
            assertClose(subgroups.at(-1).divergence, run.min_divergence);
            const [best] = auditTable(table, { ...options, top: 5 }).subgroups;
            assert.deepEqual([bare(best.conditions), best.t], [bare(subgroups[0].conditions), subgroups[0].t]);
            if (best.defined === run.top5[0].defined) assertClose(best.t, run.top5[0].t);
          }
        }
      });
    });
  }

  it("has the paper's Table III, with its manual cuts", async () => {
    const table = await tableOfFile(referencePath('predictions/compas.csv'));
    const { table3 } = JSON.parse(readFileSync(referencePath('expected/compas-paper.json'), 'utf8'));
    const cuts = { age: [24, 44], priors: [0, 3], stay: [7, 93] };
    // The authors' bins put a stay of exactly 8 days with the longest ones.
    const columns = table.columns.map((column) =>
      column.name === 'stay' ? { ...column, values: column.values.map((days) => (days === 8 ? 94 : days)) } : column,
    );
    for (const { s, mode, divergence, t, rows, n_itemsets } of table3) {
      const kind = mode === 'manual' ? { cuts } : { search: mode };
      const { subgroups } = auditTable(mode === 'manual' ? { ...table, columns } : table, {
        ...published,
        ...kind,
        metric: 'fpr',
        support: s,
        top: 'all',
      });
      assert.deepEqual([subgroups.length, subgroups[0].rows], [n_itemsets, rows]);
      assertClose(subgroups[0].divergence, divergence);
      assertClose(subgroups[0].t, t);
    }
  });
});
