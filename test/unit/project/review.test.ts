import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { range } from 'd3-array';
import { Draws } from '../../../bench/draws';
import { dismissalOf, worseGroups } from '../../../src/model/project';
import { describePairing } from '../../../src/present/provenance-blocks';
import { summarySentence } from '../../../src/present/summary';
import { editJson } from '../../../src/project/json-edits';
import { keepingPins } from '../../../src/project/pins';
import { withPatch } from '../../../src/project/patches';
import { csvOf, drawnRows, labelled, only, shuffled } from '../../support/csv';
import { inProcessGate } from '../../support/gate';
import { wordings } from '../../support/generated';
import { refusedWith } from '../../support/wording';
import { scratchFolder } from '../cli/scratch-folder';

const north = [{ column: 'region', in: ['N'] }];
const withRates = (rateOf, seed?) => drawnRows(5000, (row, draws) => labelled(draws, rateOf(row)), seed);
const kindsOf = (failures) => failures.map(({ kind }) => kind);

function gateIn(folder) {
  let saved = 0;
  const save = (rows) => {
    const path = folder.path(`${saved++}.csv`);
    writeFileSync(path, csvOf(rows));
    return path;
  };
  return { save, gate: (rows, settings?) => inProcessGate(save(rows), { prediction: 'y_pred', ...settings }) };
}

describe('missing predictions', () => {
  const { save, gate } = gateIn(scratchFolder());
  const sound = withRates(() => 0.1);
  const blanked = (isBlank, cell = '') => sound.map((row) => (isBlank(row) ? { ...row, y_pred: cell } : row));

  it('are a finding where they cluster, with the rows that its conditions select', async () => {
    const rows = blanked(({ region, age }) => region === 'N' && age > 70);
    const { audit, failuresWith } = await gate(rows);
    const lacking = rows.filter(({ y_pred }) => y_pred === '').length;
    assert.deepEqual(
      audit.findings.map(({ isMissing, kind, rows, value }) => [isMissing, kind, rows, value]),
      [[true, 'fault', lacking, 1]],
    );
    assert.deepEqual([audit.missing.lacking, audit.missing.rows, audit.missing.scope], [lacking, 5000, []]);
    assert.deepEqual(kindsOf(await failuresWith()), ['finding']);
    const dismissal = dismissalOf(audit, audit.findings[0]);
    assert.deepEqual(await failuresWith({ dismissed: [dismissal] }), []);
    assert.deepEqual(kindsOf(await failuresWith({ dismissed: [{ ...dismissal, metric: 'error' }] })), ['finding']);
  });

  it('are one in a protected group whose column is no feature', async () => {
    const { audit } = await gate(
      blanked(({ region, id }) => region === 'N' && id % 10 === 0),
      { protected: ['region'], ignore: ['region'] },
    );
    assert.deepEqual(wordings(audit.findings), ['region = N']);
  });

  it('are one where the file of truths has rows that the predictions omit, but not a file of features', async () => {
    const kept = sound.filter(({ age }) => age > 20);
    const omitted = await gate(only(kept, 'id', 'income', 'y_pred'), {
      join: save(only(sound, 'id', 'age', 'y_true')),
    });
    assert.deepEqual(
      [wordings(omitted.audit.findings), omitted.audit.missing.lacking],
      [['age ≤ 20'], sound.length - kept.length],
    );
    const repeated = await gate(only(kept, 'id', 'y_true', 'y_pred'), {
      join: save(only(sound, 'id', 'age', 'y_true')),
    });
    assert.deepEqual(wordings(repeated.audit.findings), ['age ≤ 20']);
    const lookup = await gate(only(kept, 'id', 'y_true', 'y_pred'), { join: save(only(sound, 'id', 'age')) });
    assert.deepEqual([lookup.audit.missing, await lookup.failuresWith()], [undefined, []]);
  });

  it('are missed by no split of the predictions alone, nor with findings turned off', async () => {
    const kept = sound.filter(({ age }) => age > 20).map((row) => ({ ...row, split: row.id % 2 ? 'train' : 'test' }));
    const { audit } = await gate(only(kept, 'id', 'split', 'y_pred'), {
      join: save(only(sound, 'id', 'age', 'y_true')),
      findings: false,
    });
    assert.deepEqual(wordings(audit.findings), ['age ≤ 20']);
  });

  it('are no finding in the warm-up of a series', async () => {
    const dayOf = (id) => new Date(Date.UTC(2010, 0, 1 + id)).toISOString().slice(0, 10);
    const { audit, failuresWith } = await gate(
      blanked(({ id }) => id < 28).map(({ id, ...row }) => ({ day: dayOf(id), ...row })),
    );
    assert.deepEqual([audit.missing.hasWarmUp, await failuresWith()], [true, []]);
  });

  it('count as wrong in a pin, and fail the gate past one row in twenty', async () => {
    const rows = blanked(({ y_true, y_pred, id }) => y_true !== y_pred && id % 3 === 0);
    const rate = sound.filter(({ y_true, y_pred }) => y_true !== y_pred).length / sound.length;
    const { pins } = await (await gate(rows)).reviewWith({ pins: [{ conditions: [], limit: 0.08 }] });
    assert.deepEqual([pins[0].verdict, pins[0].filled.value], ['past-limit', rate]);
    assert.deepEqual(kindsOf(await (await gate(blanked(({ id }) => id % 15 === 0))).failuresWith()), ['unjudged']);
  });
});

describe('missing truths', () => {
  const { save, gate } = gateIn(scratchFolder());
  const dayOf = (id) => new Date(Date.UTC(2020, 0, 1 + Math.floor(id / 20))).toISOString().slice(0, 10);
  const sound = withRates(() => 0.1).map((row) => only([row], 'id', 'age', 'income', 'region', 'y_true', 'y_pred')[0]);
  // Incomes drift, so rows that are late also cluster by income.
  const dated = sound.map((row) => ({ ...row, day: dayOf(row.id), income: row.income + row.id / 100 }));
  const blanked = (rows, isBlank) => rows.map((row) => (isBlank(row) ? { ...row, y_true: '' } : row));

  it('are a finding where they cluster, which can be dismissed', async () => {
    const rows = blanked(sound, ({ region }) => region === 'N');
    const { audit, failuresWith } = await gate(rows, { failOn: ['fault'] });
    assert.deepEqual(
      [wordings(audit.findings), audit.findings[0].lacksTruth, audit.findings[0].rows, audit.unlabelled.rows],
      [['region = N'], true, rows.filter(({ y_true }) => y_true === '').length, 5000],
    );
    assert.match((await failuresWith())[0].message, /The share with no y_true is 100% where region = N/);
    assert.deepEqual(await failuresWith({ dismissed: [dismissalOf(audit, audit.findings[0])] }), []);
  });

  it('are one beside rows that wait, in an earlier period, and where a file of truths omits them', async () => {
    const isLate = ({ id }) => id >= 4000;
    const both = await gate(blanked(dated, (row) => isLate(row) || (row.region === 'N' && row.id % 3 === 0)));
    assert.deepEqual(wordings(both.audit.findings), ['region = N']);
    const period = await gate(blanked(dated, ({ id }) => id > 2000 && id < 2600));
    assert.deepEqual(kindsOf(await period.failuresWith()), ['finding']);
    const truths = only(
      sound.filter(({ age }) => age > 25),
      'id',
      'y_true',
    );
    const joined = await gate(only(sound, 'id', 'age', 'y_pred'), { join: save(truths) });
    assert.deepEqual(wordings(joined.audit.findings), ['age ≤ 25']);
  });

  it('are not excused by an hour of the day or a date of birth', async () => {
    const columns = { hour: ({ id }) => id % 24, birth_date: ({ id }) => dayOf(id) };
    for (const [name, isBlank] of Object.entries({
      hour: ({ id }) => id % 24 >= 20,
      birth_date: ({ id }) => id >= 4000,
    })) {
      const rows = blanked(sound, isBlank).map((row) => ({ ...row, [name]: columns[name](row) }));
      assert.deepEqual(kindsOf(await (await gate(rows)).failuresWith()), ['finding'], name);
    }
  });

  it('give away no address that only their rows hold', async () => {
    const rows = blanked(sound, ({ region }) => region === 'N').map(({ region, ...row }) => ({
      ...row,
      sent_to: region === 'N' ? 'zqx@example.com' : row.id % 2 ? 'nobody' : '',
    }));
    const [{ message }] = await (await gate(rows)).failuresWith();
    assert.doesNotMatch(message, /zqx/);
    assert.match(message, /sent_to/);
  });

  it('pass where the rows only wait', async () => {
    const draws = new Draws(4);
    const isLate = ({ id }) => id >= 4000;
    const marked = (more) => blanked(dated, isLate).map((row) => ({ ...row, day: 0, ...more(isLate(row), row) }));
    const files = {
      scattered: blanked(dated, () => draws.chance(0.6)),
      'the latest': blanked(dated, isLate),
      'more and more': blanked(dated, ({ id }) => draws.chance((id - 2500) / 2600)),
      'the earliest': blanked(dated, ({ id }) => id < 700),
      'the last month': marked((_, { id }) => ({ month: 1 + Math.floor(id / 500) })),
      'a split': marked((late) => ({ split: late ? 'test' : 'train' })),
      'a status': marked((late) => ({ status: late ? 'Pending' : 'Done' })),
      'a flag': marked((late) => ({ is_labeled: +!late })),
      'a column that comes with the truth': blanked(sound, isLate).map((row) => ({
        ...row,
        handled_in: isLate(row) ? '' : row.id % 11,
      })),
    };
    for (const [name, rows] of Object.entries(files))
      assert.deepEqual(await (await gate(rows)).failuresWith(), [], name);
  });

  it('fail a comparison where the models differ more on them', async () => {
    const worse = withRates(() => 0.16);
    const compare = async (isBlank) =>
      kindsOf(await (await gate(blanked(worse, isBlank), { baseline: 'old' })).failuresWith());
    assert.deepEqual(await compare(({ id, y_true, y_pred }) => y_true !== y_pred && id % 2 === 0), ['unjudged']);
    assert.deepEqual(await compare(({ id }) => id % 2 === 0), ['regression']);
  });
});

describe('the rows of two files', () => {
  const { save, gate } = gateIn(scratchFolder());
  const rows = withRates(({ region }) => (region === 'N' ? 0.4 : 0.1));
  const indexed = (some) => some.map((row, at) => ({ '': at, ...row }));
  const features = ['age', 'income', 'region'];
  const model = indexed(only(rows, ...features, 'y_true', 'y_pred'));
  const baseline = only(rows, ...features).map((row, at) => ({ ...row, y_pred: rows[at].old }));
  const compare = (other, settings?, own = model) => gate(own, { baselineFile: save(other), ...settings });
  const baselineRate = rows.filter(({ y_true, old }) => y_true !== old).length / rows.length;

  it('are paired by their values where a new index hides another order', async () => {
    const { audit } = await compare(
      indexed(shuffled(baseline, new Draws(3)).map((row) => ({ ...row, income: row.income * (1 + 1e-15) }))),
    );
    assert.deepEqual([audit.comparison.baseline, wordings(audit.findings)], [baselineRate, ['region = N']]);
    assert.match(describePairing(audit), /another order.*by their values in "age", "income"/);
  });

  it('agree through rounding and spelling', async () => {
    const { audit } = await compare(
      baseline.map((row) => ({ ...row, income: row.income.toFixed(1), region: row.region.toLowerCase() })),
    );
    assert.match(describePairing(audit), /by position; they agree in "age", "income"/);
  });

  it('are refused where a feature or the truth disagrees, unless a named key vouches for a feature', async () => {
    const withIds = (some) => some.map((row, id) => ({ id, ...row }));
    const rescaled = withIds(baseline.map((row) => ({ ...row, income: row.income * 1000 })));
    const own = withIds(only(rows, ...features, 'y_true', 'y_pred'));
    await assert.rejects(compare(rescaled, {}, own), refusedWith(/under the same key: they differ in "income"/));
    assert.equal((await compare(rescaled, { on: 'id' }, own)).audit.comparison.baseline, baselineRate);
    const others = only(
      withRates(() => 0.1, 9),
      'id',
      'y_true',
      'y_pred',
    );
    await assert.rejects(compare(others, { on: 'id' }, own), refusedWith(/"y_true" differs between the two files/));
    await assert.rejects(
      compare(only(shuffled(baseline, new Draws(3)), 'region', 'y_pred')),
      refusedWith(/same order.*"region"/),
    );
  });

  it('fail the gate where nothing bears their order out', async () => {
    const same = only(rows, 'y_pred');
    assert.deepEqual(await (await compare(same)).failuresWith(), []);
    assert.deepEqual(kindsOf(await (await compare(shuffled(same, new Draws(3)))).failuresWith()), ['unjudged']);
  });
});

describe('a dismissal', () => {
  const { gate } = gateIn(scratchFolder());
  const rateWith =
    (base, pocket) =>
    ({ region, age }) =>
      region !== 'N' ? 0.1 : age < 30 ? pocket : base;
  const dismissAll = ({ audit }) => audit.findings.map((finding) => dismissalOf(audit, finding));

  it('does not cover a pocket that appears in it, also where the rest has improved', async () => {
    const dismissed = dismissAll(await gate(withRates(rateWith(0.4, 0.4))));
    assert.deepEqual(await (await gate(withRates(rateWith(0.4, 0.4), 2))).failuresWith({ dismissed }), []);
    for (const [base, pocket] of [
      [0.4, 0.7],
      [0.3, 0.8],
    ])
      assert.notDeepEqual(await (await gate(withRates(rateWith(base, pocket), 2))).failuresWith({ dismissed }), []);
  });

  it('with no figure covers no pocket, and an overall one lapses', async () => {
    const { failuresWith } = await gate(withRates(rateWith(0.3, 0.95)));
    assert.notDeepEqual(await failuresWith({ dismissed: [{ conditions: north, metric: 'error' }] }), []);
    const worse = await gate(
      withRates(() => 0.2),
      { baseline: 'old' },
    );
    const accepting = (divergence) =>
      worse.failuresWith({ dismissed: [{ conditions: [], metric: 'error', comparison: true, divergence }] });
    assert.deepEqual([kindsOf(await accepting(0.09)), kindsOf(await accepting(0.01))], [[], ['regression']]);
  });

  it('covers a pocket that was there, and a rewording', async () => {
    const dismissed = dismissAll(await gate(withRates(rateWith(0.4, 0.7))));
    assert.deepEqual(await (await gate(withRates(rateWith(0.4, 0.7), 2))).failuresWith({ dismissed }), []);
    const even = await gate(withRates(rateWith(0.4, 0.4)));
    const halves = [{ le: 45 }, { gt: 45 }].map((bounds) => ({
      conditions: [...north, { column: 'age', ...bounds }],
      metric: 'error',
      divergence: 0.22,
    }));
    assert.deepEqual(await even.failuresWith({ dismissed: halves }), []);
    assert.deepEqual(kindsOf(await even.failuresWith({ dismissed: halves.slice(1) })), ['finding']);
  });

  it('of everything covers a slight further finding only while the errors stay the same', async () => {
    const rateOf = (row) => (row.age > 70 && row.region === 'S' ? 0.55 : rateWith(0.4, 0.4)(row));
    const rows = withRates(rateOf);
    const [first] = dismissAll(await gate(rows));
    const dismissed = [{ ...first, audit: { ...first.audit, findings: 1 } }];
    const fewer = await gate(shuffled(rows, new Draws(1)).slice(50));
    assert.deepEqual(
      [await fewer.failuresWith({ dismissed }), kindsOf(await fewer.failuresWith({ dismissed: [first] }))],
      [[], ['finding']],
    );
    const even = withRates(rateWith(0.4, 0.4));
    const offset = withRates((row) => (rateOf(row) === 0.1 ? 0.08 : rateOf(row)));
    assert.deepEqual(kindsOf(await (await gate(offset)).failuresWith({ dismissed: dismissAll(await gate(even)) })), [
      'finding',
    ]);
  });

  it('of everything covers no small fault that was made since, however few errors changed', async () => {
    const rows = withRates(rateWith(0.4, 0.4));
    const dismissed = dismissAll(await gate(rows));
    const picked = rows.filter(({ region, age }) => region === 'S' && age > 70).sort((a, b) => b.income - a.income);
    const broken = new Set(picked.slice(0, 30));
    const worse = rows.map((row) => (broken.has(row) ? { ...row, y_pred: 1 - row.y_true } : row));
    assert.deepEqual(kindsOf(await (await gate(worse)).failuresWith({ dismissed })), ['finding']);
  });

  describe('with only its conditions, metric and divergence', () => {
    /** As they would have been saved on these rows. */
    async function bareOn(rows, ...subgroups) {
      const { pins } = await (await gate(rows)).reviewWith({ pins: subgroups.map((conditions) => ({ conditions })) });
      return pins.map(({ measured: { conditions, divergence } }) => ({
        conditions,
        metric: 'error',
        divergence: +divergence.toPrecision(3),
      }));
    }
    const verdictOn = async (rows, dismissed) => kindsOf(await (await gate(rows)).failuresWith({ dismissed }));
    const fewer = (rows) => shuffled(rows, new Draws(3)).slice(60);

    it('covers no finding that was left open, whatever rows go', async () => {
      const rows = withRates((row) => (row.age > 70 && row.region === 'S' ? 0.45 : rateWith(0.4, 0.4)(row)));
      const dismissed = await bareOn(rows, north, [...north, { column: 'age', le: 30 }]);
      assert.deepEqual(await verdictOn(fewer(rows), dismissed), ['finding']);
    });

    it('covers an old pocket that is no worse than another dismissal, if only a few rows changed', async () => {
      const rateOf = (pocket) => (row) => (row.region === 'N' && row.age < 21 ? 1 : rateWith(0.2, pocket)(row));
      const rows = withRates(rateOf(0.75));
      const youngest = [...north, { column: 'age', le: 20 }];
      assert.deepEqual(await verdictOn(fewer(rows), await bareOn(rows, north, youngest)), []);
      assert.notDeepEqual(await verdictOn(fewer(rows), await bareOn(withRates(rateOf(0.2)), north, youngest)), []);
    });

    it('covers no fault among rows that were only hard', async () => {
      const rows = drawnRows(6000, ({ region, age }, draws) => {
        const y_score = +((region === 'N' || region === 'E' ? 0.3 : 0.02) + 0.1 * draws.uniform()).toFixed(3);
        return { y_true: +draws.chance(y_score + (region === 'N' && age > 73 ? 0.4 : 0)), y_pred: 0, y_score };
      });
      const dismissed = await bareOn(rows, [{ column: 'region', in: ['E', 'N'] }]);
      assert.deepEqual(await verdictOn(rows, dismissed), ['finding']);
    });
  });

  it('of all that the search has room for hides no new weakness behind them', async () => {
    const withNinth = (ninth) =>
      drawnRows(9000, ({ age }, draws) => {
        const flags = range(9).map(() => +draws.chance(0.05));
        const rate = flags.slice(1).includes(1) ? 0.8 : flags[0] ? ninth : 0.05;
        const y_true = age % 2;
        const y_pred = draws.chance(rate) ? 1 - y_true : y_true;
        return { ...Object.fromEntries(flags.map((flag, at) => [`flag${at}`, flag])), y_true, y_pred };
      });
    const before = await gate(withNinth(0.05));
    const dismissed = dismissAll(before);
    assert.deepEqual([dismissed.length, await before.failuresWith({ dismissed })], [8, []]);
    assert.deepEqual(kindsOf(await (await gate(withNinth(0.5))).failuresWith({ dismissed })), ['unjudged']);
  });

  it('leaves a second finding open, and counts only that', async () => {
    const rows = withRates(({ region, age }) => (region === 'N' ? 0.5 : age > 70 ? 0.35 : 0.1));
    const both = await gate(rows);
    const audit = await both.reviewWith({ dismissed: dismissAll(both).slice(0, 1) });
    assert.deepEqual([audit.dismissed, audit.summary.rowShare], [[0], audit.findings[1].rows / rows.length]);
    assert.match(summarySentence(audit.summary, audit), /^1 finding holds .* 1 dismissed/);
  });

  it('accepts a protected group, until that is twice as far behind', async () => {
    const settings = { protected: ['region'], ignore: ['region'] };
    const { audit, failuresWith } = await gate(withRates(rateWith(0.2, 0.2)), settings);
    assert.deepEqual(kindsOf(await failuresWith()), ['group']);
    const dismissed = [dismissalOf(audit, worseGroups(audit)[0])];
    assert.deepEqual(await failuresWith({ dismissed }), []);
    assert.deepEqual(kindsOf(await (await gate(withRates(rateWith(0.4, 0.4)), settings)).failuresWith({ dismissed })), [
      'group',
    ]);
  });
});

describe('protected groups', () => {
  const { gate } = gateIn(scratchFolder());

  it('fail the gate once each, also where their names are withheld', async () => {
    const rows = withRates(({ region }) => ('NE'.includes(region) ? 0.4 : 0.1)).map(({ region, ...row }) => ({
      ...row,
      doctor_name: region,
      shift: row.id % 2,
    }));
    const { failuresWith } = await gate(rows, {
      protected: ['doctor_name', 'shift'],
      ignore: ['doctor_name'],
      referenceGroup: 'doctor_name=S',
    });
    const failures = await failuresWith();
    assert.deepEqual(kindsOf(failures), ['group', 'group']);
    assert.match(failures[0].message, /doctor_name in \{1 withheld value\} is worse/);
  });
});

describe('a pin', () => {
  const { gate } = gateIn(scratchFolder());
  const rows = withRates(() => 0.2).map((row) => ({ ...row, y_pred: row.y_true || row.y_pred }));

  it('keeps its metric and its verdict, whatever the entry is changed to', async () => {
    const patches = [{ metric: 'recall' }, { metric: null }, { positive: '0' }, { outcome: 'income', metric: null }];
    for (const metric of ['fpr', undefined]) {
      const before = { metric, pins: [{ conditions: north, limit: 0.05 }] };
      const judged = async (settings) => {
        const [{ metric: own, measured, verdict }] = (
          await (await gate(rows, { ...settings, findings: false })).reviewWith()
        ).pins;
        return [own.name, measured.value, verdict];
      };
      const expected = await judged(before);
      assert.equal(expected[2], 'past-limit');
      for (const patch of patches)
        assert.deepEqual(await judged(withPatch(before, keepingPins(before, patch))), expected, JSON.stringify(patch));
    }
  });

  it('takes only its own notes with it, where two are on one subgroup', () => {
    const [first, second] = [0.1, 0.2].map((limit) => ({ conditions: north, limit }));
    const text = JSON.stringify(
      {
        pins: [
          { ...first, _why: 'a' },
          { ...second, _why: 'b' },
        ],
      },
      null,
      2,
    );
    assert.deepEqual(JSON.parse(editJson(text, ['pins'], [first, second], [second])).pins, [{ ...second, _why: 'b' }]);
  });
});

describe('dismissals of faults that overlap', () => {
  const { gate } = gateIn(scratchFolder());

  it('each cover their own finding', async () => {
    for (const seed of [1, 2, 3]) {
      const draws = new Draws(seed);
      const rows = range(3000).map(() => {
        const levels = [3, 6, 7, 8, 12, 20].map((count) => draws.index(count));
        const y_pred = draws.normal(100, 15);
        const y_true = y_pred + 12 * levels.filter((level) => level === 0).length + draws.normal(-11, 4);
        return { ...Object.fromEntries(levels.map((level, at) => [`c${at}`, `v${level}`])), y_true, y_pred };
      });
      const { audit, failuresWith } = await gate(rows);
      assert.ok(audit.findings.filter(({ kind }) => kind === 'fault').length >= 4);
      const dismissed = audit.findings.map((finding) => dismissalOf(audit, finding));
      assert.deepEqual(await failuresWith({ dismissed }), []);
    }
  }).timeout(120_000);
});
