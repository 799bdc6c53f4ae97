import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { correctiveConditions } from '../../../src/engine/explain/corrective';
import { explainSubgroup } from '../../../src/engine/explain/explain';
import { itemsOf } from '../../../src/engine/search/forest';
import { matchRows } from '../../../src/engine/table/match-rows';
import { assertClose, bare } from '../../support/assertions';
import { auditTable, studyTable, tableOfFile } from '../../support/audit-table';
import { describeWithReferenceData, referencePath } from '../../support/reference-data';

describeWithReferenceData('explanations on compas, against the paper', () => {
  const optionsOf = ({ s, mode }) => ({
    published: true,
    maxConditions: 'all',
    findings: false,
    metric: 'fpr',
    support: s,
    search: mode,
  });
  let table, paper;
  before(async () => {
    table = await tableOfFile(referencePath('predictions/compas.csv'));
    paper = JSON.parse(readFileSync(referencePath('expected/compas-paper.json'), 'utf8'));
  });

  it('has its Shapley values', () => {
    for (const expected of paper.shapley) {
      const { study, trees } = studyTable(table, optionsOf(expected));
      const { shapley, subgroup } = explainSubgroup(
        study,
        trees,
        expected.values.map(({ condition }) => condition),
      );
      assertClose(subgroup.divergence, expected.divergence);
      expected.values.forEach((value, position) => assertClose(shapley[position].value, value.shapley));
    }
  });

  it('has its global contributions', () => {
    const { contributions } = auditTable(table, { ...optionsOf(paper.global_shapley), contributions: true });
    assert.deepEqual(
      contributions.map(({ conditions }) => bare(conditions)),
      paper.global_shapley.values.map(({ condition }) => bare([condition])),
    );
    paper.global_shapley.values.forEach(({ value }, rank) => assertClose(contributions[rank].value, value));
  });

  it('has its corrective conditions', () => {
    const { study, trees } = studyTable(table, optionsOf(paper.corrective));
    const items = itemsOf(study, trees, 'leaves', 1);
    const pairs = auditTable(table, { ...optionsOf(paper.corrective), top: 'all' })
      .subgroups.flatMap(({ conditions }) =>
        correctiveConditions(study, items, conditions, matchRows(table, conditions)).map((entry) => ({
          ...entry,
          base: conditions,
        })),
      )
      .sort((left, right) => right.drop - left.drop);
    assert.equal(pairs.length, paper.corrective.n_pairs);
    paper.corrective.top5.forEach(({ item, base, div_with_item }, rank) => {
      assert.deepEqual([bare(pairs[rank].base), bare(pairs[rank].conditions)], [bare(base), bare([item])]);
      assertClose(pairs[rank].divergence, div_with_item);
    });
  });

  it('keeps as many subgroups at each redundancy threshold', () => {
    for (const expected of paper.redundancy) {
      const options = { ...optionsOf(expected), redundancy: expected.epsilon };
      const { subgroups } = auditTable(table, { ...options, top: 'all' });
      assert.equal(subgroups.length, expected.n_kept_excluding_empty);
      assert.equal(auditTable(table, { ...options, top: 3 }).subgroups[0].divergence, subgroups[0].divergence);
    }
  });
});
