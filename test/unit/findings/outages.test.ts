import assert from 'node:assert/strict';
import { range } from 'd3-array';
import { Draws } from '../../../bench/draws';
import { auditTable } from '../../support/audit-table';
import { wordings } from '../../support/generated';
import { tableOf } from '../../support/tables';

/** 40 shops on 80 days, which all differ a little. `factorOf` spoils the predictions, and `sizeOf` scales a shop. */
function shops(factorOf, sizeOf = (shop) => 1 + shop / 40) {
  const draws = new Draws(1);
  const [ofShop, ofDay] = [40, 80].map((count) => range(count).map(() => draws.normal(0, 0.03)));
  const rows = range(40 * 80).map((at) => {
    const [shop, day] = [at % 40, Math.floor(at / 40)];
    const row = { shop_id: `S${shop}`, day, format: shop < 3 ? 'outlet' : 'ab'[shop % 2], promo: draws.index(2) };
    const level = 100 * sizeOf(shop) * (1 + 0.2 * draws.uniform());
    const y_true = level * (1 + ofShop[shop] + ofDay[day] + draws.normal(0, 0.04));
    return { ...row, y_true, y_pred: level * factorOf(row) };
  });
  return tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
}
const alarmsOf = (audit) => wordings(audit.findings.filter(({ kind }) => kind !== 'hard'));

describe('units that are broken outright', () => {
  const outages = {
    'day > 72': ({ day }) => day > 72,
    '30 < day ≤ 33': ({ day }) => day > 30 && day <= 33,
    'format = outlet': ({ format }) => format === 'outlet',
    'shop_id = S7': ({ shop_id }) => shop_id === 'S7',
    'format = outlet and promo = 1': ({ format, promo }) => format === 'outlet' && promo === 1,
  };
  for (const [wording, isBroken] of Object.entries(outages))
    it(`are the one finding: ${wording}`, () => {
      const table = shops((row) => (isBroken(row) ? 3 : 1));
      for (const metric of [undefined, 'bias']) {
        const audit = auditTable(table, { top: 1, metric });
        const [{ kind, value, interval }] = audit.findings;
        assert.deepEqual([alarmsOf(audit), kind], [[wording], 'fault']);
        assert.ok(interval[0] < value && value < interval[1]);
        assert.ok(audit.roles.units.some(({ columns }) => columns[0] === 'shop_id'));
      }
    });

  it('are each named where nothing but their ids describes them', () => {
    const ids = ['S11', 'S17', 'S24', 'S30', 'S7'];
    const audit = auditTable(
      shops(
        ({ shop_id }) => (ids.includes(shop_id) ? 0.05 : 1),
        () => 1,
      ),
      { top: 1 },
    );
    assert.deepEqual(
      alarmsOf(audit).sort(),
      ids.map((id) => `shop_id = ${id}`),
    );
  });

  it('need a smaller gap where several are wrong on every row, and may be a third of all', () => {
    const isBroken =
      (count) =>
      ({ shop_id }) =>
        (Number(shop_id.slice(1)) * 17 + 5) % 40 < count;
    for (const [count, factor] of [
      [3, 0.7],
      [13, 0.5],
    ]) {
      const alarms = alarmsOf(
        auditTable(
          shops(
            (row) => (isBroken(count)(row) ? factor : 1),
            () => 1,
          ),
          { top: 1 },
        ),
      );
      const named = alarms.filter((wording) => /^shop_id = /.test(wording));
      assert.equal(named.length, Math.min(8, count));
      assert.ok(named.every((wording) => isBroken(count)({ shop_id: wording.slice(10) })));
    }
  });

  it('are a span of one series, whose single days are too few rows to tell', () => {
    const draws = new Draws(2);
    let drift = 0;
    const errors = range(700).map(() => (drift = 0.7 * drift + draws.normal(0, 3)));
    const series = (isBroken) => {
      const y_pred = errors.map((_, day) => 200 + 30 * Math.sin(day / 9));
      const y_true = y_pred.map((said, day) => (isBroken(day) ? 0 : said + errors[day]));
      return auditTable(tableOf({ day: range(700), promo: errors.map(() => draws.index(2)), y_true, y_pred }));
    };
    const [broken, sound] = [series((day) => day > 410 && day <= 429), series(() => false)];
    assert.deepEqual([alarmsOf(broken), alarmsOf(sound)], [['410 < day ≤ 429'], []]);
    assert.deepEqual(broken.findings[0].alternatives, []);
  });

  describe('since a reference', () => {
    const compared = (factorOf) => auditTable(shops(factorOf), { referenceWhere: 'day <= 50', top: 1 });
    const changes = {
      '60 < day ≤ 63': ({ day }) => day > 60 && day <= 63,
      'shop_id = S7': ({ day, shop_id }) => day > 50 && shop_id === 'S7',
      'format = a': ({ day, format }) => day > 50 && format === 'a',
    };
    for (const [wording, isBroken] of Object.entries(changes))
      it(`are the one finding, as is a change in many shops: ${wording}`, () => {
        const { findings } = compared((row) => (isBroken(row) ? 0.3 : 1));
        assert.deepEqual(wordings(findings), [wording]);
        assert.ok(findings[0].value > 10 * findings[0].was.value);
      });

    it('hide no change of all other days, and are no change where they were broken before', () => {
      const { change } = compared(({ day }) => (day > 60 && day <= 63 ? 0 : day > 50 ? 0.9 : 1));
      assert.equal(change.verdict, 'worse');
      assert.deepEqual(compared(({ shop_id }) => (shop_id === 'S7' ? 0.3 : 1)).findings, []);
    });
  });

  it('are not those that differ as usual, are merely large, or are somewhat worse', () => {
    const tables = [
      shops(() => 1),
      shops(
        () => 1,
        (shop) => (shop < 3 ? 40 : 1),
      ),
      shops(({ shop_id }) => (shop_id === 'S7' ? 0.8 : 1)),
    ];
    assert.deepEqual(
      tables.map((table) => alarmsOf(auditTable(table, { top: 1 }))),
      [[], [], []],
    );
  });
});
