import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Draws } from '../../../bench/draws';
import { describeConditions } from '../../../src/model/notation';
import { createEngine } from '../../../src/worker/engine';

const [hour, day] = [3_600_000, 86_400_000];
const word = (index) => `${index}`.replace(/\d/g, (digit) => 'ba de fi go ku la me ni po ru'.split(' ')[digit]);
const time = (draws) => new Date(Date.UTC(2021, 0, 1) + draws.index(3 * 365) * day + draws.index(24) * hour);
const stamp = (date) => date.toISOString().slice(0, 19).replace('T', ' ');

/** Draws one of 20 groups, each of 30 values that are too rare for a subgroup. Group 7 is the cause. */
const grouped = (cellsOf) => (draws) => {
  const [group, member] = [draws.index(20), draws.index(30)];
  return [cellsOf(group, member, draws), group === 7];
};

const dated = (isWeak) => (draws) => {
  const date = time(draws);
  return [{ opened: stamp(date) }, isWeak(date)];
};

const cities = Array.from({ length: 600 }, (_, city) => [
  word(city),
  `Land ${word(city % 60)}`,
  `Zone ${word(city % 20)}`,
]);
const jobCodes = Array.from({ length: 600 }, (_, code) => [code, `Trade ${word(code % 20)}`]);

const cases = [
  {
    kind: 'a JSON taxonomy',
    draw: grouped((group, member) => ({ city: word(group + 20 * member) })),
    taxonomy: [
      't.json',
      JSON.stringify({
        city: Object.fromEntries(
          cities.flatMap(([city, land, zone]) => [
            [city, land],
            [land, zone],
          ]),
        ),
      }),
    ],
    finding: 'city in Zone ni',
    origin: 'taxonomy',
  },
  {
    kind: 'a CSV taxonomy of integer codes',
    draw: grouped((group, member) => ({ job: group + 20 * member })),
    taxonomy: ['t.csv', ['job,trade', ...jobCodes].join('\n')],
    finding: 'job in Trade ni',
    origin: 'taxonomy',
  },
  {
    kind: 'dirty dependent columns',
    draw: grouped((group, member, draws) => ({
      city: word(group + 20 * member),
      state: word(group),
      country: word(draws.chance(0.01) ? draws.index(4) : group % 4),
    })),
    finding: 'state = ni',
    origin: 'dependency',
  },
  {
    kind: 'prefixes',
    draw: grouped((group, member) => ({ job: `${word(group).toUpperCase()}-${word(member)}` })),
    finding: 'job in NI',
    origin: 'prefix',
  },
  {
    kind: 'paths',
    draw: grouped((group, member) => ({ page: `/${word(group % 4)}/${word(group)}/${word(member)}.html` })),
    finding: 'page in /go/ni',
    origin: 'path',
  },
  {
    kind: 'IP addresses that hardly repeat',
    draw: grouped((group, member, draws) => ({ client: `${10 + (group % 4)}.${group}.${member}.${draws.index(256)}` })),
    finding: 'client in 13.7.*',
    origin: 'ip',
  },
  {
    kind: 'postal codes with leading zeros',
    draw: grouped((group, member) => ({ zip: `${group % 4}${Math.floor(group / 4)}${100 + 29 * member}` })),
    finding: 'zip in 31*',
    origin: 'postal',
  },
  {
    kind: 'postal codes that look like numbers',
    draw: grouped((group, member) => ({ zip_code: `${5 + (group % 4)}${Math.floor(group / 4)}${100 + 29 * member}` })),
    finding: 'zip_code in 81*',
    origin: 'postal',
  },
  {
    kind: 'British postcodes',
    draw: grouped((group, member) => ({
      postcode: `${['N', 'SW', 'M', 'LS'][group % 4]}${group} ${member % 10}A${'BDE'[member % 3]}`,
    })),
    finding: 'postcode in LS7',
    origin: 'postal',
  },
  {
    kind: 'months',
    draw: dated((date) => date.getUTCMonth() >= 9),
    finding: 'month of opened in Q4',
    origin: 'calendar',
  },
  {
    kind: 'weekdays',
    draw: dated((date) => date.getUTCDay() % 6 === 0),
    finding: 'weekday of opened in weekend',
    origin: 'calendar',
  },
  {
    kind: 'hours',
    draw: dated((date) => date.getUTCHours() < 6),
    finding: 'hour of opened in night (0–5)',
    origin: 'calendar',
  },
  {
    kind: 'hours around midnight',
    draw: dated((date) => (date.getUTCHours() + 2) % 24 < 4),
    finding: 'hour of opened in {0, 1, 22, 23}',
    origin: 'calendar',
  },
  {
    kind: 'date ranges',
    draw: dated((date) => date.getUTCFullYear() === 2022 && date.getUTCMonth() >= 1 && date.getUTCMonth() < 5),
    finding: /^2022-0(1-[23]|2-0)\d.* < opened ≤ 2022-0(5-[23]|6-0)\d[^a]*$/,
    origin: 'tree',
  },
  {
    kind: 'learned groups',
    draw: (draws) => {
      const shop = draws.index(120);
      return [{ shop: word(shop) }, shop % 20 === 7];
    },
    finding: 'shop in {debani, fini, kuni, meni, ni, poni}',
    origin: 'learned',
  },
  {
    kind: 'missing numbers',
    draw: (draws) => (draws.chance(0.05) ? [{ income: '' }, true] : [{ income: draws.index(90_000) }, false]),
    finding: 'income is missing',
    origin: 'tree',
  },
  {
    kind: 'a column that is mostly zero',
    draw: (draws) => {
      const gain = draws.chance(0.92) ? 0 : 1000 * (1 + draws.index(10));
      return [{ gain }, gain > 5000];
    },
    finding: 'gain > 5000',
    origin: 'tree',
  },
];

function predictionsOf(draw) {
  const draws = new Draws(1);
  const rows = Array.from({ length: 12_000 }, () => {
    const [cells, isWeak] = draw(draws);
    const truth = draws.index(2);
    const isWrong = draws.chance(isWeak ? 0.4 : 0.1);
    return {
      ...cells,
      age: 18 + draws.index(60),
      plan: draws.pick(['free', 'team', 'firm']),
      y_true: truth,
      y_pred: truth ^ isWrong,
    };
  });
  return [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
}

describe('a cause at an inner level is the one finding, with default settings', () => {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'inner-levels-'))));
  after(() => rmSync(folder, { recursive: true }));

  function saved(name, text) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  for (const { kind, draw, taxonomy, finding, origin } of cases) {
    it(`in ${kind}`, async () => {
      const audit = await createEngine({ report() {} }).audit({
        file: saved(`${kind}.csv`, predictionsOf(draw)),
        options: taxonomy ? { taxonomy: saved(...taxonomy) } : {},
      });
      const found = audit.findings.map(({ conditions }) => describeConditions(conditions)).join('; ');
      (typeof finding === 'string' ? assert.equal : assert.match)(found, finding);
      assert.equal(audit.hierarchies[0].origin, origin);
    });
  }
});
