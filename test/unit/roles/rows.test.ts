import assert from 'node:assert/strict';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { parseWhere } from '../../../src/engine/table/where';
import { describeConditions } from '../../../src/model/notation';
import { maskOf, tableOf } from '../../support/tables';
import { said } from '../../support/wording';
import { assertClose, binaryCase, featureNames, inputOf, mean, overall, refusalOf, resolve, spelled } from './fixtures';
import { isWarmUp } from '../../../src/engine/roles/rows/missing-truth';

const { features, truth, predicted, score, cells, pick, uniform } = binaryCase(4);
const file = { ...features, y_true: truth, y_pred: predicted };
const rowsWhere = (test) => cells((row) => row).filter(test);

/** Also checks that the scope selects exactly these rows of the file. */
const flagsOf = (rows) => Array.from({ length: rows.rowCount }, (_, row) => Number(rows.has(row)));

function assertRows(cellsByName, options, test, purpose = 'audit') {
  const dataset = resolve(cellsByName, options, purpose);
  const rows = rowsWhere(test);
  assert.deepEqual([...(dataset.fileRows ?? cells((row) => row))], rows);
  assert.deepEqual(
    [...maskOf(tableOf(cellsByName), JSON.parse(JSON.stringify(dataset.scope)))],
    cells((row) => +test(row)),
  );
  assert.deepEqual(
    [...dataset.features[0].values],
    rows.map((row) => features.age[row]),
  );
  assertClose(overall(dataset), mean(rows.map((row) => +(truth[row] !== predicted[row]))));
  return dataset;
}

describe('the rows that are used', () => {
  const part = cells(() => pick(['Train', 'Train', 'val', 'TEST']));

  it('skips and counts rows with no truth or no prediction', () => {
    const y_true = truth.map((value, row) => (row % 10 === 0 ? null : value));
    const y_pred = spelled(predicted, ['no', 'yes']).map((value, row) => (row % 25 === 1 ? null : value));
    const dataset = assertRows({ ...features, y_true, y_pred }, {}, (row) => row % 10 !== 0 && row % 25 !== 1);
    assert.deepEqual([dataset.skippedRows, dataset.roles.task], [84, 'binary']);
    assert.match(said(dataset.notices), /84 of 600 rows were skipped/);
  });
  it('skips a row whose only output, a score, is empty or infinite', () => {
    const logit = score
      .map((value) => Math.log(value / (1 - value)))
      .with(3, null)
      .with(5, Infinity);
    assertRows({ ...features, y_true: truth, logit }, {}, (row) => row !== 3 && row !== 5);
  });
  it('copies nothing where every row is used', () => {
    const input = inputOf(file);
    assert.equal(resolveDataset(input, {}, 'audit').table, input.table);
  });

  it('audits the test rows and says so', () => {
    const dataset = assertRows({ ...file, origin: part }, {}, (row) => part[row] === 'TEST');
    assert.deepEqual(
      [dataset.roles.split, dataset.roles.features],
      [{ column: 'origin', audited: 'test' }, featureNames],
    );
    assert.match(said(dataset.notices), /origin = TEST/);
  });
  it('audits other parts when asked', () => {
    assertRows({ ...file, part }, { rows: 'train' }, (row) => part[row] === 'Train');
    assertRows({ ...file, part }, { rows: 'all' }, () => true);
    assertRows({ ...file, part }, { where: 'part = Train' }, (row) => part[row] === 'Train');
  });
  it('audits the validation rows where the test rows have no truth', () => {
    const y_true = truth.map((value, row) => (part[row] === 'TEST' ? null : value));
    assertRows({ ...file, y_true, part }, {}, (row) => part[row] === 'val');
  });
  it('reads initials as a split only in a column that is called one', () => {
    const initials = part.map((name) => (name === 'Train' ? 'T' : 'V'));
    for (const name of ['Set1', 'Set*', 'data_split'])
      assertRows({ ...file, [name]: initials }, {}, (row) => part[row] !== 'Train');
    for (const name of ['engine', 'feature_set']) assertRows({ ...file, [name]: initials }, {}, () => true);
    assertRows({ ...file, set: part.map((name) => (name === 'Train' ? 'T' : 'B')) }, {}, () => true);
  });
  it('reads a flag as a split', () => {
    assertRows({ ...file, is_train: part.map((name) => +(name === 'Train')) }, {}, (row) => part[row] !== 'Train');
    assertRows(
      { ...file, batch: part.map((name) => (name === 'val' ? 'b' : 'a')) },
      { split: 'batch' },
      (row) => part[row] === 'val',
    );
    assert.match(refusalOf(() => resolve(file, { split: 'region' })).message, /does not tell training rows/);
  });
  it('marks the test rows for rules', () => {
    const { testRows } = assertRows({ ...file, part }, {}, (row) => part[row] !== 'val', 'rules');
    assert.deepEqual(
      flagsOf(testRows),
      part.filter((name) => name !== 'val').map((name) => +(name === 'TEST')),
    );
  });
  it("takes a second file's rows as the test rows", () => {
    const input = inputOf(file, { firstTestRow: 400 });
    assert.deepEqual(
      [...resolveDataset(input, {}, 'audit').fileRows],
      rowsWhere((row) => row >= 400),
    );
    assert.deepEqual(
      flagsOf(resolveDataset(input, {}, 'rules').testRows),
      cells((row) => +(row >= 400)),
    );
  });

  it('narrows to a cohort, which changes no role', () => {
    const cohort = assertRows(
      file,
      { where: 'y_true = 1 and region = EU' },
      (row) => truth[row] === 1 && features.region[row] === 'EU',
    );
    assert.deepEqual(cohort.roles, resolve(file).roles);
    assertRows(file, { where: [{ column: 'age', gt: 40 }] }, (row) => features.age[row] > 40);
  });
  it('refuses an empty cohort', () =>
    assert.match(refusalOf(() => resolve(file, { where: 'age > 200' })).message, /No row meets "age > 200"/));
});

describe('--where', () => {
  const { age, income } = features;
  const team = cells(() => pick(['R and D', 'Sales, EU', '<=50K', "O'Neil", null]));
  const hours = cells(() => (uniform() < 0.1 ? null : pick([1.5, 20, 40])));
  const day = cells((row) => new Date(Date.UTC(2024, 0, 1, 7 * row)));
  const table = tableOf({ age, income, team, 'hours in week': hours, day, '2nd > 1st': features.member });
  const march = Date.UTC(2024, 2, 1);
  const filters = {
    'age>=30&&age<40': (row) => age[row] >= 30 && age[row] < 40,
    '30 < age ≤ 40': (row) => age[row] > 30 && age[row] <= 40,
    'age == 18': (row) => age[row] === 18,
    'age ≥ 0': () => true,
    'age in (20, 21.0, 500)': (row) => age[row] === 20 || age[row] === 21,
    'income > 45,000.5': (row) => income[row] > 45000.5,
    'hours in week != 40': (row) => hours[row] !== null && hours[row] !== 40,
    '`hours in week` is missing AND team is not missing': (row) => hours[row] === null && team[row] !== null,
    'team = R and D and age < 50': (row) => team[row] === 'R and D' && age[row] < 50,
    'team = <=50K': (row) => team[row] === '<=50K',
    "team = o'neil": (row) => team[row] === "O'Neil",
    'team in {"Sales, EU", R and D}': (row) => team[row] === 'Sales, EU' || team[row] === 'R and D',
    "team not in ['<=50K']": (row) => team[row] !== null && team[row] !== '<=50K',
    '2nd > 1st = 1': (row) => features.member[row] === 1,
    'day >= 2024-03-01': (row) => +day[row] >= march,
    'day = 2024-03-01': (row) => day[row].toISOString().startsWith('2024-03-01'),
    '2024-02-01 < day ≤ 2024-03-01 12:00': (row) =>
      +day[row] > Date.UTC(2024, 1, 1) && +day[row] <= march + 12 * 3600e3,
    'weekday of day in {Saturday, sun}': (row) => day[row].getUTCDay() % 6 === 0,
  };
  for (const [text, test] of Object.entries(filters))
    it(`reads ${text}, and its own wording of it`, () => {
      const conditions = parseWhere(text, table);
      const expected = cells((row) => +test(row));
      assert.ok(expected.includes(1));
      assert.deepEqual([...maskOf(table, conditions)], expected);
      assert.deepEqual([...maskOf(table, parseWhere(describeConditions(conditions), table))], expected);
    });

  const faults = {
    'agee > 3': /no column "agee"/,
    'age > old': /"old".*not a number/,
    'age >': /needs a value at its end/,
    age: /needs a column and a comparison/,
    'age > 3 and': /--where/,
    'team = Legal': /no value "Legal".*R and D/,
    'team > a': /does not hold numbers/,
    'team in {R and D': /needs "}"/,
    'age < 20 or age > 60': /"and" only/,
    'day > 2024-02-30': /not a date/,
    'day > 01/02/2024': /2024-03-31/,
  };
  for (const [text, message] of Object.entries(faults))
    it(`refuses ${text}`, () => assert.match(refusalOf(() => parseWhere(text, table)).message, message));
});

describe('a gap in the earliest rows', () => {
  it('is a warm-up by their date, but not by a date of birth', () => {
    const values = Float64Array.of(1.6e12, 1.7e12);
    const table = { rowCount: 2, columns: ['date', 'birth_date'].map((name) => ({ kind: 'date', name, values })) };
    const verdicts = table.columns.map(({ name }) => isWarmUp({ table }, [{ column: name, le: 1.65e12 }]));
    assert.deepEqual(verdicts, [true, false]);
  });
});
