import assert from 'node:assert/strict';
import { toFailure } from '../../../src/model/message';
import { toolOptions } from '../../../src/model/options/tool-input';
import { toolFailure, toolResult } from '../../../src/report/tool-result';
import { createEngine } from '../../../src/worker/engine';
import { csvOf, drawnRows, labelled } from '../../support/csv';
import { save } from '../io/files';

describe('what an agent is told', function () {
  this.timeout(300_000);
  const engine = createEngine({ report() {} });
  const call = (file, options = {}) =>
    engine
      .audit({ file, options })
      .then((audit) => toolResult(audit, 'pandas'))
      .catch((error) => toolFailure(toFailure(error)));

  const staff = ['Ada Zelmore', 'Bo Zelmark', 'Cy Zelman', 'Di Zelby'];
  const rows = drawnRows(600, ({ id }, draws) => ({
    email: `zel${id}@example.org`,
    agent_name: staff[id % 4],
    ...labelled(draws, id % 4 === 0 ? 0.7 : 0.05),
    old: undefined,
  }));

  it('keeps a finding about a person, without the name or a filter', async () => {
    const { findings, notes } = JSON.parse(await call(save(csvOf(rows))));
    assert.deepEqual([findings[0].rows, findings[0].filter], [150, null]);
    assert.match(findings[0].subgroup, /^agent_name in .*withheld/);
    assert.doesNotMatch(notes.join(), /--/);
  });

  it('holds no identifying value, whichever role the agent gives its column', async () => {
    const file = save(csvOf(rows));
    const calls = ['email', 'agent_name'].flatMap((column) => [
      ...Object.entries(toolOptions).flatMap(([key, { takes }]) =>
        takes === 'column' ? { [key]: column } : takes === 'columns' ? { [key]: [column] } : [],
      ),
      { where: `${column} = nobody` },
      { referenceWhere: `${column} = nobody` },
      { truth: column, task: 'regression' },
      { truth: column, labels: '0=nobody' },
      { outcome: column, positive: 'nobody' },
      ...[{}, { positive: 'nobody' }, { metric: 'recall' }].map((more) => ({
        truth: column,
        prediction: 'region',
        ...more,
      })),
    ]);
    const leaks = [];
    for (const options of calls) {
      const told = await call(file, options);
      if (/zel|Internal error/i.test(told)) leaks.push([options, /.{0,80}(zel|Internal error).{0,40}/i.exec(told)[0]]);
    }
    assert.deepEqual(leaks, []);
  });

  it('holds no name of a model, a split or a small cohort that is a person', async () => {
    const few = rows.map((row, at) => ({
      ...row,
      reviewer: staff[+(at % 3 === 0)],
      lead: ['alice', 'bob', 'carol', 'dave', 'frank'][at % 5],
      team: at % 5 < 2 ? 'a' : 'b',
      mrn: 300 + (at % 20),
      y_pred: at % 5 === 0 ? 1 - row.y_true : row.y_pred,
    }));
    const agents = rows.map((_, at) => ({ id: at >> 2, agent: staff[at % 4], judge_score: at % 5 }));
    const told = [
      await call(save(csvOf(few)), { split: 'reviewer' }),
      await call(save(csvOf(few)), { where: 'team = a' }),
      await call(save(csvOf(few)), { protected: ['mrn'] }),
      await call(save(csvOf(agents)), { model: 'nobody' }),
    ];
    assert.match(told[1], /lead in .*withheld/);
    assert.match(told[2], /mrn\W+ are withheld/);
    assert.equal(/.{0,80}(zel|alice).{0,40}/i.exec(told.join())?.[0], undefined);
  });

  describe('about a finding that overlaps a stronger one', () => {
    const mean = (some, of) => some.reduce((sum, row) => sum + of(row), 0) / some.length;
    const assertNear = (told, counted) => assert.ok(Math.abs(told - counted) < 1e-5, `${told} is not ${counted}`);
    const isWrong = ({ y_true, y_pred }) => +(y_true !== y_pred);
    const drawn = (more, northernPlans = 'abcdef') =>
      drawnRows(12_000, ({ region }, draws) => {
        const plan = draws.pick([...(region === 'N' ? northernPlans : 'abcdef')]);
        return { plan, ...more(region === 'N', plan === 'a', draws) };
      });
    async function toldOf(table) {
      const { findings } = JSON.parse(await call(save(csvOf(table))));
      const inside = table.filter(({ plan }) => plan === 'a');
      const told = findings.find(({ subgroup }) => subgroup === 'plan = a');
      assert.ok(told?.judgedOn, JSON.stringify(findings));
      return { told, inside, own: inside.filter(({ region }) => region !== 'N') };
    }

    it("gives a fault's figures on its filter's rows, and names the rows that it was judged on", async () => {
      const { told, inside, own } = await toldOf(
        drawn((isNorth, isPlanA, draws) => {
          const y_score = +(0.45 + 0.3 * draws.uniform()).toFixed(3);
          return { y_true: +draws.chance(y_score + (isNorth ? -0.45 : isPlanA ? 0.17 : 0)), y_score };
        }),
      );
      for (const [figures, some] of [
        [told, inside],
        [told.judgedOn, own],
      ]) {
        assert.equal(figures.predictedRows, some.length);
        assertNear(
          figures.predicted,
          mean(some, ({ y_score }) => y_score),
        );
        assertNear(
          figures.observed,
          mean(some, ({ y_true }) => y_true),
        );
      }
    });

    it('does the same for the metric', async () => {
      const table = drawn(
        (isNorth, isPlanA, draws) => ({
          ...labelled(draws, isNorth ? 0.7 : isPlanA ? 0.08 : 0.02),
          old: undefined,
        }),
        'abcdefbcdefbcdef',
      );
      const { told, inside, own } = await toldOf(table);
      const others = table.filter(({ plan }) => plan !== 'a');
      assert.deepEqual([told.rows, told.elsewhereRows, told.judgedOn.rows], [inside.length, others.length, own.length]);
      assertNear(told.value, mean(inside, isWrong));
      assertNear(told.elsewhere, mean(others, isWrong));
      assertNear(told.judgedOn.value, mean(own, isWrong));
    });
  });

  it('gives no figure on a handful of rows', async () => {
    const { status, error } = JSON.parse(await call(save(csvOf(rows)), { where: 'id < 3', outcome: 'income' }));
    assert.deepEqual([status, /fewer than 10 rows/.test(error)], ['error', true]);
  });

  it('names a broken line, and does not quote it', async () => {
    const told = await call(save(csvOf(rows).replace('zel300@', 'zel,300@')));
    assert.match(JSON.parse(told).error, /^Line 302 of p.csv has 10 fields/);
    assert.doesNotMatch(told, /zel/i);
  });

  it('asks how a cell is meant without showing it, and takes the answer', async () => {
    const file = save(
      csvOf(rows.map((row) => ({ ...row, born: `0${1 + (row.id % 9)}/1${row.id % 3}/19${50 + (row.id % 40)}` }))),
    );
    const told = await call(file);
    const { status, input, choices } = JSON.parse(told);
    assert.deepEqual([status, input], ['question', 'dateOrder']);
    assert.doesNotMatch(told, /19\d\d/);
    assert.equal(JSON.parse(await call(file, { [input]: choices[0].value })).status, 'done');
  });
});
