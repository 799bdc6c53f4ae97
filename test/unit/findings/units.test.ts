import assert from 'node:assert/strict';
import { range, sort } from 'd3-array';
import { Draws } from '../../../bench/draws';
import { dependentCase, dependentKinds, inside } from '../../../bench/quality/dependent-tables';
import { mineRules } from '../../../src/engine/rules/mine';
import { auditTable, studyTable } from '../../support/audit-table';
import { only, shuffled } from '../../support/csv';
import { generated, wordings } from '../../support/generated';
import { tableOf } from '../../support/tables';
import { refusedWith } from '../../support/wording';

const unitsOf = (table, options) =>
  studyTable(table, options).study.dataset.roles.units?.map(({ columns }) => columns.join('+'));
const fromRows = (rows) =>
  tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
const labelled = (draws, errorRate) => {
  const y_true = +draws.chance(0.5);
  return { y_true, y_pred: draws.chance(errorRate) ? 1 - y_true : y_true };
};

describe('a fault inside every unit', () => {
  it('is not cut down to the units that happen to show it most', () => {
    const { findings } = auditTable(dependentCase('a repeating id', 103_017, { ...inside, size: 0.8 }), { top: 1 });
    assert.deepEqual(
      findings.map(({ conditions }) => conditions),
      [[{ column: 'shift', in: ['night'] }]],
    );
  });
});

describe('a cause in whole shops', () => {
  it('is found though their days differ more than those of other shops, and though days differ too', () => {
    for (const seed of [241_012, 241_018, 241_021, 241_024]) {
      const table = dependentCase('shops and days', seed, { column: 'format', in: ['a'], size: 2 });
      assert.equal(wordings(auditTable(table, { top: 1 }).findings)[0], 'format = a');
    }
  });

  it('is not cut down to the days that happen to show it most', () => {
    for (const seed of [162_005, 162_010]) {
      const table = dependentCase('shops and days', seed, { column: 'format', in: ['a'], size: 2 });
      assert.deepEqual(wordings(auditTable(table, { top: 1 }).findings), ['format = a']);
    }
  });
});

describe('shops and days with no date', () => {
  const draws = new Draws(7);
  let effect = 0;
  const days = range(120).map(() => ({
    effect: (effect = 0.8 * effect + draws.normal()),
    temp: draws.index(300) / 10,
  }));
  const byShop = range(30).flatMap((shop_id) => {
    const [own, opening] = [draws.normal(), shop_id % 4 ? 0 : draws.index(60)];
    return range(opening, days.length)
      .filter(() => draws.chance(0.95))
      .map((day) => {
        const y_pred = draws.normal(100, 20);
        return { shop_id, day, temp: days[day].temp, y_pred, y_true: y_pred + own + days[day].effect + draws.normal() };
      });
  });
  const widthOf = (rows) => {
    const { measure } = studyTable(fromRows(rows), { metric: 'bias' }).study;
    const [low, high] = measure.estimate(measure.everyRow).interval;
    return high - low;
  };
  const undated = (rows) => only(rows, 'shop_id', 'temp', 'y_true', 'y_pred');

  it('have about the interval that the date gives, whether sorted by shop or by day', () => {
    const dated = widthOf(byShop);
    for (const rows of [byShop, sort(byShop, ({ day }) => day)]) {
      const ratio = widthOf(undated(rows)) / dated;
      assert.ok(ratio > 0.8 && ratio < 1.25, String(ratio));
    }
  });

  it('are both found with no id either, in any order of the rows', () => {
    const rows = byShop.map((row) => ({
      ...row,
      area: 500 + ((row.shop_id * 370) % 1130),
      region: 'NS'[row.shop_id % 2],
    }));
    for (const ordered of [rows, sort(rows, ({ day }) => day), shuffled(rows, new Draws(0))]) {
      const table = fromRows(only(ordered, 'area', 'region', 'temp', 'y_true', 'y_pred'));
      assert.deepEqual(
        unitsOf(table)
          .map((name) => name.replace('+region', ''))
          .sort(),
        ['area', 'temp'],
      );
      assert.deepEqual(auditTable(table, { top: 1 }).findings, []);
    }
  });

  it('are given no order in a shuffled file', () => {
    const { units } = studyTable(fromRows(undated(shuffled(byShop, new Draws(0))))).study.dataset.design;
    assert.deepEqual(
      units.map(({ order }) => order),
      [undefined, undefined],
    );
  });
});

describe('gains and losses that are mostly 0', () => {
  it('are no grid of shops and days, though the truth jumps between their values', () => {
    const draws = new Draws(5);
    const jumps = range(100).map(() => draws.normal(0, 3));
    const rows = range(6000).map(() => {
      const loss = draws.chance(0.15) ? 1 + draws.index(60) : 0;
      const gain = loss === 0 && draws.chance(0.15) ? 1 + draws.index(90) : 0;
      const y_pred = draws.normal(100, 20);
      return { capital_gain: gain, capital_drop: loss, y_pred, y_true: y_pred + jumps[loss] + draws.normal() };
    });
    assert.equal(unitsOf(fromRows(rows)), undefined);
  });
});

describe('the order of the rows', () => {
  it('is no time where places are saved along a road', () => {
    const draws = new Draws(4);
    const rows = range(3000).map((row) => {
      const [latitude, y_pred] = [Math.sin(row / 700) + draws.normal(0, 0.002), draws.normal(100, 20)];
      return { latitude, y_pred, y_true: y_pred + Math.sin(row / 150) + draws.normal() };
    });
    assert.equal(unitsOf(fromRows(rows)), undefined);
  });

  it('is no time where they are only sorted, by a feature or by the prediction', () => {
    const draws = new Draws(3);
    const rows = range(3000).map(() => {
      const [size, age] = [draws.normal(), draws.normal()];
      const y_pred = 10 * size + age;
      return { size, age, y_pred, y_true: y_pred + (size > 1 ? 3 : 0) + draws.normal() };
    });
    for (const column of ['size', 'y_pred', 'y_true']) {
      const table = fromRows(sort(rows, (row) => row[column]));
      assert.equal(unitsOf(table), undefined, column);
    }
  });
});

describe('rows that belong together', () => {
  const wanted = [
    ['patient_id'],
    ['age+bmi+sex+ethnicity+site'],
    ['age+sex'],
    ['age+sex'],
    ['sex+ethnicity+site'],
    ['timestamp'],
    ['shop_id', 'temp'],
    ['shop_id', 'date'],
    [''],
  ];

  Object.keys(dependentKinds).forEach((kind, index) => {
    it(`raise no alarm with ${kind}, where independent rows would`, () => {
      const tables = range(3).map((seed) => dependentCase(kind, seed));
      assert.deepEqual(
        tables.map((table) => unitsOf(table)),
        [wanted[index], wanted[index], wanted[index]],
      );
      assert.deepEqual(
        tables.flatMap((table) => auditTable(table, { top: 1 }).findings),
        [],
      );
      const more = range(6).map((seed) => dependentCase(kind, seed));
      assert.ok(more.some((table) => auditTable(table, { top: 1, unit: ['none'] }).findings.length > 0));
    });

    it(`show a cause between units and one inside them, with ${kind}`, () => {
      for (const cause of [
        { ...dependentKinds[kind].between, size: 2.5 },
        { ...inside, size: 0.6 },
      ])
        assert.equal(
          wordings(auditTable(dependentCase(kind, 3, cause), { top: 1 }).findings)[0],
          `${cause.column} = ${cause.in}`,
        );
    });
  });

  it('are not split by a column that varies inside them, in a sorted file', () => {
    const draws = new Draws(4);
    const rows = range(80).flatMap(() => {
      const [age, sex, errorRate] = [20 + draws.index(65), draws.pick(['F', 'M']), 0.5 * draws.uniform() ** 2];
      return range(40).map(() => ({ age, sex, shift: draws.pick([...'ddln']), ...labelled(draws, errorRate) }));
    });
    const { roles, remarks } = auditTable(fromRows(rows), { top: 1 });
    assert.deepEqual(roles.units[0].columns, ['age', 'sex']);
    assert.match(remarks.join(), /(79|80) units \(consecutive rows that share age, sex\)/);
  });

  it('are not seen in independent rows that are sorted by their features, or whose ages are rounded', () => {
    const draws = new Draws(5);
    const rows = range(20_000).map(() => {
      const [exact, city] = [20 + draws.index(65), `c${draws.index(40)}`];
      const age = draws.chance(0.5) ? 5 * Math.round(exact / 5) : exact;
      return { age, city, ...labelled(draws, (age / 150) ** 2 + (city.length === 2 ? 0.2 : 0.02)) };
    });
    for (const keys of [[], ['age'], ['city'], ['city', 'age'], ['age', 'city']])
      assert.equal(
        unitsOf(fromRows(sort(rows, ...keys.map((key) => (row) => row[key]), () => 0))),
        undefined,
        keys.join(),
      );
  });

  it('hide no broken value of a column whose values all differ a little, in any order of the rows', () => {
    const draws = new Draws(1);
    const zones = range(60).flatMap((zone) => range(1 + draws.index(6)).map(() => zone));
    const rates = range(60).map((zone) => (zone === 17 ? 0.6 : 0.06 + 0.1 * draws.uniform()));
    const rows = range(20_000)
      .map(() => draws.pick(zones))
      .map((zone) => ({ zone, ...labelled(draws, rates[zone]) }));
    const named = rows.map(({ zone, ...row }) => ({ ...row, zone: `z${zone}` }));
    const tables = {
      plain: rows,
      grouped: sort(rows, ({ zone }) => (zone * 37) % 60),
      'with a trait': rows.map((row) => ({ ...row, isUrban: (row.zone * 37) % 60 < 30 ? 'yes' : 'no' })),
      'sorted twice': sort(
        named,
        ({ y_true }) => y_true,
        ({ zone }) => zone,
      ),
    };
    for (const [name, own] of Object.entries(tables))
      assert.ok(
        wordings(auditTable(fromRows(own), { top: 1 }).findings).some((each) => /^zone = z?17$/.test(each)),
        name,
      );
  });

  it('are found where some ages are missing, and those rows make no unit together', () => {
    const draws = new Draws(2);
    const rows = range(300).flatMap(() => {
      const [age, sex] = [draws.chance(0.25) ? null : 20 + draws.index(65), draws.pick(['F', 'M'])];
      const errorRate = (age === null ? 0.4 : 0) + 0.4 * draws.uniform() ** 2;
      return range(15).map(() => ({ age, sex, ...labelled(draws, errorRate) }));
    });
    for (const own of [
      rows,
      sort(
        rows.map((row) => [draws.uniform(), row]),
        ([place]) => place,
      ).map(([, row]) => row),
    ]) {
      const { roles, findings } = auditTable(fromRows(own), { top: 1 });
      assert.deepEqual([roles.units[0].columns, wordings(findings)[0]], [['age', 'sex'], 'age is missing']);
    }
  });

  it('are counted in a finding, said once, and never listed as a condition', () => {
    const table = dependentCase('a repeating id', 3, { column: 'site', in: ['w'], size: 2.5 });
    const { findings, remarks, roles, groups } = auditTable(table, { protected: ['sex'] });
    const [ids, sites] = ['patient_id', 'site'].map((name) => table.columns.find((column) => column.name === name));
    const patients = new Set(ids.codes.filter((_, row) => sites.levels[sites.codes[row]] === 'w')).size;
    assert.match(findings[0].sentence, new RegExp(`rows, ${patients} patients$`));
    assert.equal(remarks.filter((remark) => /patients \(patient_id\).* is worst for P\d+/.test(remark)).length, 1);
    assert.ok(!roles.features.includes('patient_id'));
    assert.equal(groups[0].groups[0].units[0] + groups[0].groups[1].units[0], roles.units[0].count);
  });

  it('make no finding and no worse group of a few units', () => {
    const draws = new Draws(1);
    const rows = range(60).flatMap((user_id) => {
      const errorRate = user_id < 3 ? 0.9 : 0.03 + 0.25 * draws.uniform();
      return range(100).map(() => ({
        user_id,
        plan: user_id < 3 ? 'rare' : 'ab'[user_id % 2],
        ...labelled(draws, errorRate),
      }));
    });
    const { findings, groups, worstUnits } = auditTable(fromRows(rows), { protected: ['plan'] });
    assert.deepEqual([findings, groups[0].groups.at(-1).verdict], [[], 'too-few']);
    assert.deepEqual(worstUnits[0].map(({ label }) => label).sort(), ['0', '1', '2']);
  });

  it('are not seen in a strong cause: one broken shop, a lasting change, or few columns of few values', () => {
    const draws = new Draws(2);
    const rowsWith = (rateOf) =>
      fromRows(
        range(6000).map((index) => {
          const cells = {
            shop_id: draws.index(40),
            day: index >> 5,
            a: draws.pick([...'abcdefg']),
            b: draws.pick([...'hijklmn']),
          };
          return { ...cells, ...labelled(draws, rateOf(cells)) };
        }),
      );
    const results = [
      ({ shop_id }) => (shop_id === 7 ? 0.7 : 0.1),
      ({ day }) => (day > 150 ? 0.6 : 0.1),
      ({ a, b }) => (a === 'a' ? 0.95 : b === 'i' ? 0.12 : 0.01),
    ]
      .map((rateOf) => auditTable(rowsWith(rateOf)))
      .map(({ roles, findings }) => [roles.units, wordings(findings)]);
    assert.deepEqual(results, [
      [undefined, ['shop_id = 7']],
      [undefined, ['day > 150']],
      [undefined, ['a = a', 'b = i']],
    ]);
  });

  it('hide neither a regression in a few of a dozen shops, nor a break in a series', () => {
    const draws = new Draws(8);
    const shops = range(3000).map((index) => {
      const own = labelled(draws, index % 12 < 4 ? 0.46 : 0.12);
      return {
        shop_id: index % 12,
        size: draws.uniform(),
        ...own,
        old: draws.chance(0.12) ? 1 - own.y_true : own.y_true,
      };
    });
    const { findings, comparison } = auditTable(fromRows(shops), { baseline: 'old' });
    assert.deepEqual([wordings(findings), comparison.verdict], [['shop_id in {0, 1, 2, 3}'], 'worse']);
    let level = 0;
    const days = range(900).map((day) => {
      const y_pred = draws.normal(200, 30);
      return {
        day,
        temp: draws.normal(),
        y_true: y_pred + (level = 0.85 * level + draws.normal(0, 3)) + (day > 750 ? 40 : 0),
        y_pred,
      };
    });
    const audit = auditTable(fromRows(days));
    assert.deepEqual([wordings(audit.findings), audit.roles.units.length], [['day > 750'], 1]);
  });

  it('are found by age, sex and group alone, in any order of the rows', () => {
    const draws = new Draws(9);
    const rows = range(250).flatMap(() => {
      const traits = { age: 20 + draws.index(60), sex: draws.pick([...'FM']), group: draws.pick([...'aaabbcd']) };
      const errorRate = 0.5 * draws.uniform() ** 2;
      return range(5 + draws.index(30)).map(() => ({ ...traits, lab: draws.normal(), ...labelled(draws, errorRate) }));
    });
    assert.deepEqual(unitsOf(fromRows(rows.toSorted((left, right) => left.lab - right.lab))), ['age+sex+group']);
  });

  it('can be named, as two units or as one made of several columns', () => {
    const table = dependentCase('the id left out', 0);
    assert.deepEqual(unitsOf(table, { unit: ['age', 'bmi'] }), ['age', 'bmi']);
    assert.deepEqual(unitsOf(table, { unit: ['age', 'sex'] }), ['age+sex']);
    assert.throws(() => unitsOf(table, { unit: ['sex'] }), refusedWith(/only 2 of "sex"/));
    assert.throws(() => unitsOf(table, { unit: ['ward'] }), refusedWith(/no column "ward"/));
  });

  it('make no regression of two equal models, and no rule unreal', () => {
    const draws = new Draws(3);
    const table = fromRows(
      range(80).flatMap((patient_id) => {
        const [age, height, own, other] = [
          20 + draws.index(60),
          draws.normal(),
          draws.normal(0, 12),
          draws.normal(0, 12),
        ];
        return range(50).map(() => {
          const y_pred = 100 + age / 2 + draws.normal(0, 0.5);
          return { patient_id, age, height, y_true: y_pred + own + draws.normal(), y_pred, old: y_pred + own - other };
        });
      }),
    );
    const counts = [undefined, ['none']].map((unit) => {
      const { findings, comparison } = auditTable(table, { baseline: 'old', unit, ignore: ['patient_id'] });
      const { rules } = mineRules(
        studyTable(table, { unit, ignore: ['patient_id', 'old'] }).study.dataset,
        {},
        () => {},
      );
      return [
        findings.length + comparison.improvements.length,
        rules.filter(({ cause }) => cause === 'shifted').length,
      ];
    });
    assert.deepEqual(counts[0], [0, 0]);
    assert.ok(counts[1][0] > 0);
  });
});

describe('weights', () => {
  const withWeights = (weightOf, rateOf = () => 0.1) =>
    generated(12_000, (row, draws) => {
      const own = labelled(draws, rateOf(row));
      return { ...own, sample_weight: weightOf(row, own.y_true !== own.y_pred, draws) };
    });

  it('change nothing when all are multiplied', () => {
    const [once, thousandfold] = [1, 1000].map((factor) => {
      const table = withWeights(
        (row, _, draws) => factor * (1 + draws.index(8)),
        ({ plan }) => (plan === 'a' ? 0.2 : 0.1),
      );
      return auditTable(table).findings.map(({ sentence, interval }) => [
        sentence,
        interval.map((end) => end.toFixed(9)),
      ]);
    });
    assert.deepEqual(once, thousandfold);
    assert.match(once[0][0], /where plan = a,/);
  });

  it('undo a sample that favoured errors, and let a lightly weighted stratum be found', () => {
    const favoured = withWeights(
      ({ plan }, isWrong) => (plan === 'a' && isWrong ? 0.25 : 1),
      ({ plan }) => (plan === 'a' ? 0.4 / 1.3 : 0.1),
    );
    assert.ok(!wordings(auditTable(favoured).findings).join().includes('plan'));
    assert.deepEqual(wordings(auditTable(favoured, { weight: 'none' }).findings), ['plan = a']);
    const light = withWeights(
      ({ plan }) => (plan === 'a' ? 1 : 200),
      ({ plan }) => (plan === 'a' ? 0.2 : 0.1),
    );
    assert.deepEqual(wordings(auditTable(light).findings), ['plan = a']);
  });

  it("give a fault's figures for the population, where most negatives were left out", () => {
    const draws = new Draws(6);
    const rows = range(150_000).flatMap(() => {
      const [plan, y_score] = [draws.pick([...'abcdef']), 1 / (1 + Math.exp(-draws.normal(-4, 1)))];
      const y_true = +draws.chance(y_score * (plan === 'c' ? 2 : 1));
      return y_true || draws.chance(0.05)
        ? { plan, age: draws.index(60), y_true, y_score, sample_weight: y_true ? 1 : 20 }
        : [];
    });
    const { findings, remarks } = auditTable(fromRows(rows));
    assert.deepEqual([wordings(findings.filter(({ kind }) => kind !== 'hard')), remarks], [['plan = c'], []]);
    assert.match(findings[0].sentence, /predicts (2\.\d|3)% and [56](\.\d)?% occur/);
  });

  it('leave a row of no weight undefined', () => {
    const { groups } = auditTable(
      withWeights(({ plan, age }) => (plan === 'a' ? 0 : 1 + (age % 3))),
      { protected: ['plan'], findings: false },
    );
    const [{ defined, value, isReference }] = groups[0].groups;
    assert.deepEqual([defined, value, isReference], [0, null, undefined]);
  });

  it('are refused where they are negative, missing, text or all zero', () => {
    const auditWith = (sample_weight) => () =>
      auditTable(tableOf({ x: [1, 2, 3], y_true: [0, 1, 1], y_pred: [0, 1, 0], sample_weight }));
    assert.throws(auditWith([1, -2, 1]), refusedWith(/"sample_weight" holds "-2" in row 2.*--weight none/));
    assert.throws(auditWith([1, 2, null]), refusedWith(/"sample_weight" holds no number in row 3/));
    assert.throws(auditWith(['1', 'high', '2']), refusedWith(/holds "high" in row 2/));
    assert.throws(auditWith([0, 0, 0]), refusedWith(/Every weight in "sample_weight" is 0/));
  });
});
