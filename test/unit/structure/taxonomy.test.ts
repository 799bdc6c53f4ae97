import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { categoryAxes } from '../../../src/engine/features/axes';
import { placeTaxonomy } from '../../../src/engine/features/user-taxonomy';
import { readTaxonomy } from '../../../src/io/taxonomy';
import { describeWithReferenceData, referencePath } from '../../support/reference-data';
import { tableOf } from '../../support/tables';
import { refusedWith, said } from '../../support/wording';
import { outline } from './outline';

const cities = { city: ['Lyon', 'Paris', 'Bonn', 'Osaka', 'Kyoto', 'Atlantis'] };
const tree = 'Europe(France(Lyon, Paris), Bonn) Japan(Kyoto, Osaka)';
const parents = {
  Lyon: 'France',
  Paris: 'France',
  Bonn: 'Germany',
  Osaka: 'Japan',
  Kyoto: 'Japan',
  France: 'Europe',
  Germany: 'Europe',
  Japan: 'Asia',
};
const levels = [
  ['city', 'country', 'continent'],
  ...cities.city.slice(0, 5).map((city) => [city, parents[city], parents[parents[city]]]),
];
const csv = (rows) => rows.map((row) => `${row}\r\n`).join('');

describe('taxonomies', () => {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'taxonomy-'))));
  after(() => rmSync(folder, { recursive: true }));

  async function apply(name, content, cells = cities, { fileColumns = [] } = {}) {
    writeFileSync(join(folder, name), content);
    const { taxonomy } = await readTaxonomy(join(folder, name), () => {});
    const { columns } = tableOf(cells);
    const { taxonomies, notices } = placeTaxonomy(taxonomy, columns, fileColumns);
    const axes = categoryAxes(columns, taxonomies, true);
    return { tree: outline(axes[0]), origin: axes[0].origin, notices };
  }

  const forms = [
    ['JSON', 't.json', JSON.stringify({ city: parents })],
    [
      'JSON with a byte order mark and a root marked null',
      't.json',
      `\uFEFF${JSON.stringify({ city: { ...parents, Asia: null } })}`,
    ],
    ['JSON in UTF-16', 't.json', Buffer.from(`\uFEFF${JSON.stringify({ city: parents })}`, 'utf16le')],
    [
      'a CSV with a row index and an empty column',
      't.csv',
      csv(levels.map((row, index) => [index || '', ...row, index ? '' : 'note'])),
    ],
    ['a CSV, finest first', 't.csv', csv(levels)],
    ['a CSV, coarsest first', 't.csv', csv(levels.map((row) => row.toReversed()))],
    [
      'a CSV whose levels are in no order',
      't.csv',
      csv(levels.map(([city, country, continent]) => [country, city, continent])),
    ],
  ];
  for (const [title, name, content] of forms)
    it(`reads ${title}`, async () =>
      assert.deepEqual(await apply(name, content), { tree, origin: 'taxonomy', notices: [] }));

  it('tells a city from the state of the same name, and skips an empty level', async () => {
    const text =
      'city,state,land\nNew York,New York,US\nAlbany,New York,US\nWashington,,US\nSeattle,Washington,US\nRome,Lazio,IT\n';
    const result = await apply('t.csv', text, { city: ['New York', 'Albany', 'Washington', 'Seattle', 'Rome'] });
    assert.equal(result.tree, 'US(New York (state)(Albany, New York), Seattle, Washington)');
  });

  it('fits integer codes, other capitals, a value that is a parent, and any name', async () => {
    assert.equal(
      (await apply('t.json', '{"job": {"1.0": "low", "2": "low", "3": 9}}', { job: [1, 2, 3, 4] })).tree,
      'low(1, 2)',
    );
    const text = '{"city": {"lyon": "__proto__", "PARIS": "__proto__", "Kyoto": "Osaka"}}';
    assert.equal((await apply('t.json', text)).tree, 'Osaka(Kyoto, Osaka) __proto__(Lyon, Paris)');
  });

  for (const encoding of ['utf8', 'latin1']) {
    it(`keeps a lone accent in ${encoding}`, async () => {
      const bytes = Buffer.from('{"city": {"Köln": "DE", "Bonn": "DE"}}', encoding);
      assert.equal((await apply('t.json', bytes, { city: ['Köln', 'Bonn', 'Rome'] })).tree, 'DE(Bonn, Köln)');
    });
  }

  it('finds its column by the values where the name differs, and says so', async () => {
    const result = await apply('t.json', JSON.stringify({ town: parents, job: { a: 'b' } }));
    assert.equal(result.tree, tree);
    assert.match(said(result.notices), /"town" was applied to "city".*\n.*no column "job"/);
  });

  it('lets pass a taxonomy of a column that was set aside', async () => {
    const { notices } = await apply('t.json', '{"job": {"a": "b"}}', cities, { fileColumns: ['city', 'job'] });
    assert.match(said(notices), /"job" was not used/);
  });

  const deep = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [index, index + 1]));
  const faults = [
    ['a cycle', 't.json', '{"city": {"Lyon": "a", "a": "b", "b": "a"}}', /"city".*cycle: "a" → "b" → "a"/],
    ['a value under itself', 't.json', '{"city": {"Lyon": "Lyon"}}', /cycle: "Lyon" → "Lyon"/],
    ['a repeated key', 't.json', '{"city": {"Lyon": "a", "Lyon": "b"}}', /"Lyon" two parents, "a" and "b"/],
    ['a list of parents', 't.json', '{"city": {"Lyon": ["a", "b"]}}', /parent of "Lyon"/],
    ['two parents in a CSV', 't.csv', 'city,land\nLyon,a\nParis,a\nLyon,b\n', /"Lyon" two parents/],
    ['broken JSON', 't.json', '{"city":\n {"Lyon" "a"}}', /not valid JSON at line 2/],
    ['JSON without columns', 't.json', '{"Lyon": "France"}', /"Lyon" in t.json is not a JSON object/],
    ['an empty file', 't.json', '', /not valid JSON/],
    ['one level', 't.csv', 'city\nLyon\n', /no value a parent/],
    ['endless levels', 't.json', JSON.stringify({ city: deep }), /more than 100 levels/],
    ['an unknown column', 't.json', '{"job": {"a": "b"}}', /no column "job".*\(city\)/],
    ['unknown values', 't.json', '{"city": {"a": "b"}}', /no value of "city"/],
  ];
  for (const [title, name, content, message] of faults)
    it(`refuses ${title}`, () => assert.rejects(apply(name, content), refusedWith(message)));

  it('refuses a missing file', () =>
    assert.rejects(
      readTaxonomy(join(folder, 'gone.json'), () => {}),
      refusedWith(/gone\.json/),
    ));
});

describeWithReferenceData('the census taxonomies', () => {
  it('nest countries under regions under continents', async () => {
    const { taxonomy } = await readTaxonomy(referencePath('field/census-taxonomies.json'), () => {});
    const inner = new Set(taxonomy.get('POBP').values());
    const POBP = [...taxonomy.get('POBP').keys()].filter((name) => !inner.has(name));
    const { columns } = tableOf({ POBP });
    const [axis] = categoryAxes(columns, placeTaxonomy(taxonomy, columns, []).taxonomies, true);
    assert.ok(
      axis.groups.find(({ label }) => label === 'Asia').children.some(({ label }) => label === 'Southern Asia'),
    );
  });
});
