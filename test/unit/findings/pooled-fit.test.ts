import assert from 'node:assert/strict';
import { correctionOf } from '../../../src/engine/measures/expectation/correction';
import { withLinks } from '../../../src/engine/measures/expectation/expectation';
import { pooled } from '../../../src/engine/measures/expectation/pooled';
import { RowSet } from '../../../src/engine/table/row-set';
import { studyTable } from '../../support/audit-table';
import { generated } from '../../support/generated';

describe('a fit on pooled rows', () => {
  it('gives the figures of a fit on every row, also where some rows have been corrected', () => {
    const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));
    const table = generated(20_000, (_, draws) => {
      const logit = draws.normal(-1, 2);
      return { y_true: +draws.chance(chanceOf(0.7 * logit + 0.4)), y_pred: +(logit > 0), y_score: chanceOf(logit) };
    });
    const [forecast] = studyTable(table).study.measure.forecasts();
    const every = RowSet.all(table.rowCount);
    // Weights, even of 1, keep rows from being pooled.
    const weighed = { ...forecast, design: { units: [], weights: new Float64Array(table.rowCount).fill(1) } };
    const [few, all] = [forecast, weighed].map((own) =>
      withLinks(own, (row) => own.links[row] + (row % 3 === 0 ? 0.8 : 0), every),
    );
    assert.ok(pooled(few, every.indices())[1].length < table.rowCount / 5);
    assert.equal(pooled(all, every.indices())[1].length, table.rowCount);
    const [quick, exact] = [few, all].map((expectation) => correctionOf(expectation, every));
    for (const figure of ['evidence', 'size', 'saving', 'net'])
      assert.ok(Math.abs(quick[figure] / exact[figure] - 1) < 1e-4, figure);
  });
});
