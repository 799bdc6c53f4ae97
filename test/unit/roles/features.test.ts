import assert from 'node:assert/strict';
import { levelTerm } from '../../../src/engine/features/level-conditions';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { maskOf } from '../../support/tables';
import { said } from '../../support/wording';
import { binaryCase, featureNames, inputOf, reasonOf, regressionCase, resolve, round, spelled } from './fixtures';

const { features, truth, predicted, score, logit, cells, uniform, normal, pick, shuffled } = binaryCase(3, 2000);
const classifier = { ...features, y_true: truth, y_pred: predicted, y_score: score };
const amounts = regressionCase(3, 2000);
const regression = {
  ...amounts.features,
  y_true: amounts.truth,
  y_pred: amounts.predicted.map((value) => round(value)),
};
const residual = amounts.truth.map((actual, row) => actual - amounts.predicted[row]);
const isWrong = truth.map((actual, row) => +(actual !== predicted[row]));

describe('columns that are set aside', () => {
  // prettier-ignore
  const setAside = [
    ['Unnamed: 0', /index/, classifier, shuffled(cells((row) => row * 5 + pick([0, 1, 2])))],
    ['case', /counter/, classifier, shuffled(cells((row) => row + 1))],
    ['customerID', /an id/, classifier, cells((row) => 15_000_000 + row * 7919)],
    ['ref', /an id/, classifier, cells((row) => `${row.toString(16)}-${Math.floor(uniform() * 1e9)}`)],
    ['embedding', /vectors/, classifier, cells(() => `[${round(normal())}, ${round(normal())}, ${round(normal())}]`)],
    ['country', /constant/, classifier, cells(() => 'DE')],
    ['notes', /empty/, classifier, cells(() => null)],
    ['sample_weight', /weight/, classifier, cells(() => round(3 * uniform()))],
    ['fold', /fold/, classifier, cells(() => pick([0, 1, 2]))],
    ['main_driver', /explanation/, classifier, cells(() => pick(featureNames))],
    ['shap_age', /explanation/, classifier, cells(normal)],
    ['quality', /restates the truth/, classifier, spelled(truth, ['bad', 'good'])],
    ['quality', /restates the truth/, classifier, truth.map((actual) => pick(actual ? [7, 8] : [3, 4, 5, 6]))],
    ['action', /restates the prediction/, classifier, spelled(predicted, ['keep', 'call'])],
    ['ok', /restates the error/, classifier, spelled(isWrong, ['True', 'False'])],
    ['cell', /restates the error/, classifier, truth.map((actual, row) => ['TN', 'FP', 'FN', 'TP'][2 * actual + predicted[row]])],
    ['tier', /restates the score/, classifier, score.map((value) => (value < 0.3 ? 'low' : value < 0.7 ? 'medium' : 'high'))],
    ['tenth', /restates the score/, classifier, score.map((value) => Math.floor(value * 10))],
    ['unsure', /restates the score/, classifier, score.map((value) => +(Math.abs(value - 0.5) < 0.1))],
    ['points', /restates the score/, classifier, logit.map((value) => Math.round(600 - 30 * value))],
    ['h', /restates the score/, classifier, score.map((value) => -value * Math.log(value) - (1 - value) * Math.log(1 - value))],
    ['nll', /restates the error/, classifier, score.map((value, row) => -Math.log(truth[row] ? value : 1 - value))],
    ['d', /restates the error/, regression, residual],
    ['sq', /restates the error/, regression, residual.map((value) => round(value ** 2))],
    ['off_by', /restates the error/, regression, residual.map((value, row) => round((100 * Math.abs(value)) / amounts.truth[row]))],
    ['ratio', /restates the error/, regression, amounts.truth.map((actual, row) => actual / amounts.predicted[row])],
    ['within_10', /restates the error/, regression, residual.map((value) => +(Math.abs(value) <= 10))],
    ['side', /restates the error/, regression, residual.map((value) => (value > 0 ? 'under' : 'over'))],
    ['log_price', /restates the truth/, regression, amounts.truth.map(Math.log)],
    ['bracket', /restates the truth/, regression, amounts.truth.map((actual) => `from ${50 * Math.floor(actual / 50)}`)],
    ['thousands', /restates the prediction/, regression, amounts.predicted.map((value) => round(value / 1000, 3))],
  ];
  for (const [name, reason, file, values] of setAside)
    it(`${name}: ${reason.source}`, () => {
      const dataset = resolve({ ...file, [name]: values });
      assert.match(reasonOf(dataset, name) ?? 'a feature', reason);
      assert.deepEqual(dataset.roles.features, featureNames);
      assert.ok(resolve({ ...file, [name]: values }, { include: [name] }).roles.features.includes(name));
    });

  it('applies sample weights, and says that class weights are not', () => {
    assert.equal(resolve({ ...classifier, sample_weight: cells(uniform) }).roles.weight, 'sample_weight');
    assert.match(
      said(resolve({ ...classifier, class_weight: cells(uniform) }).notices),
      /"class_weight" are not applied/,
    );
  });
  it('finds a band of a score in tenths', () => {
    const y_score = score.map((value) => 1 + Math.floor(value * 10));
    const score_text = y_score.map((tenth) => (tenth < 5 ? 'Low' : tenth < 8 ? 'Medium' : 'High'));
    assert.match(reasonOf(resolve({ ...classifier, y_score, score_text }), 'score_text'), /restates the score/);
  });
});

describe('columns that stay', () => {
  const smoker = cells(() => +(uniform() < 0.2));
  const premium = smoker.map((smokes) => 20 * smokes + 15 * uniform());
  const site = cells(() => pick(['north', 'south']));
  const spread = site.map((name) => (name === 'north' ? 40 : 0) + 5 * uniform());
  // prettier-ignore
  const staying = {
    "a car's weight": ['Weight', classifier, cells(() => Math.round(3000 + 500 * normal()))],
    'a sorted timestamp': ['seen', classifier, cells((row) => new Date(Date.UTC(2024, 0, 1, row)))],
    'a sorted timestamp in seconds': ['seen', classifier, cells((row) => 1_700_000_000 + row)],
    'a measurement that never repeats': ['mass', classifier, cells(normal)],
    'whole amounts that never repeat': ['revenue', classifier, cells((row) => row * 100_003 + Math.floor(uniform() * 1e5))],
    'a few stores by number': ['store_id', classifier, cells(() => pick([3, 14, 159]))],
    'many cities, one of them large': ['city', classifier, cells((row) => (row % 15 === 0 ? 'Lyon' : `town ${row}`))],
    'addresses': ['client', classifier, cells((row) => `10.${row % 3}.${row >> 4}.${row % 16}`)],
    'the names of bins': ['span', classifier, cells(() => pick(['[0, 10]', '[11, 20]']))],
    'travel by train': ['mode', classifier, cells(() => pick(['train', 'bus', 'car']))],
    'a flag that predicts errors well': ['blurry', classifier, isWrong.map((wrong) => (uniform() < 0.02 ? 1 - wrong : wrong))],
    'a category that holds every error': ['camera', classifier, isWrong.map((wrong) => (wrong ? 'c' : pick(['a', 'b'])))],
    'a chance of rain': ['rain_probability', classifier, cells(uniform)],
    "the day before's value": ['lag_1', regression, amounts.predicted.map((value) => value + 0.5 * normal())],
    'a measurement error': ['radius error', regression, residual.map((value) => Math.abs(value) + 10 * uniform())],
    'a flag that rules the prediction': ['smoker', { ...features, y_true: premium.map((value) => value + 6 * normal()), y_pred: premium }, smoker],
    'a site that has all large errors': ['site', { ...regression, y_pred: amounts.truth.map((actual, row) => actual + spread[row]) }, site],
    'the first split of a tree': ['smoker', { ...regression, y_pred: smoker.map((smokes) => pick(smokes ? [310.5, 333.1, 350.2] : [250.7, 270.1, 291.9])) }, smoker],
  };
  for (const [title, [name, file, values]] of Object.entries(staying))
    it(title, () => assert.deepEqual(resolve({ ...file, [name]: values }).roles.features, [...featureNames, name]));

  it('addresses that were read as text', () => {
    const input = inputOf(classifier);
    input.table.columns.push({
      kind: 'text',
      name: 'client',
      rowCount: input.table.rowCount,
      textAt: (row) => `10.${row % 3}.${row >> 4}.${row % 16}`,
    });
    const { name, kind } = resolveDataset(input, {}, 'audit').features.at(-1);
    assert.deepEqual([name, kind], ['client', 'category']);
  });
  it('the only feature of a linear model', () => {
    const dose = cells(uniform);
    assert.deepEqual(
      resolve({ dose, y_true: dose.map((x) => 3 * x + normal()), y_pred: dose.map((x) => 3 * x + 1) }).roles.features,
      ['dose'],
    );
  });
  it('none, where the file has none', () =>
    assert.deepEqual(resolve({ y_true: truth, y_pred: predicted }).features, []));
});

describe("the user's lists", () => {
  it('--columns names the features, also those set aside', () => {
    const dataset = resolve({ ...classifier, case: cells((row) => row) }, { columns: ['age', 'case', 'y_score'] });
    assert.deepEqual(dataset.roles.features, ['age', 'y_score', 'case']);
    assert.equal(reasonOf(dataset, 'region'), 'not among --columns');
  });
  it('--ignore leaves a column out', () =>
    assert.equal(reasonOf(resolve(classifier, { ignore: ['age'] }), 'age'), 'left out by --ignore'));
  it("--categorical keeps the file's spellings", () => {
    const input = inputOf(classifier);
    input.table.columns[3].spellings = new Map([
      [0, ['0.0']],
      [1, ['1.0', '1']],
    ]);
    const feature = resolveDataset(input, { categorical: ['member'] }, 'audit').features[3];
    assert.deepEqual(
      [1, 2].flatMap((code) => levelTerm({ feature }, [code])),
      [
        { column: 'member', in: ['0.0'] },
        { column: 'member', in: ['1', '1.0'] },
      ],
    );
  });
});

describe('one-hot and identical columns', () => {
  it('keeps two flags apart where one only rules out the other', () => {
    const active = cells(() => pick([0, 1]));
    const idleYouth = active.map((isActive, row) => +(!isActive && features.age[row] < 40));
    const { roles } = resolve({ ...features, active, idleYouth, y_true: truth, y_pred: predicted });
    assert.deepEqual(roles.features, [...featureNames, 'active', 'idleYouth']);
  });

  const colour = cells(() => pick(['red', 'red', 'dark_green', 'dark_blue', 'white']));
  const flags = (levels, prefix, spelling = [0, 1]) =>
    Object.fromEntries(levels.map((level) => [prefix + level, colour.map((own) => spelling[+(own === level)])]));
  const all = ['dark_blue', 'dark_green', 'red', 'white'];
  const forms = {
    'with a prefix': [flags(all, 'paint_colour_'), 'paint_colour', all],
    'as True and False': [flags(all, 'colour=', ['False', 'True']), 'colour', all],
    'with the first level dropped': [flags(all.slice(1), 'colour_'), 'colour', [...all.slice(1), 'other']],
    'with no prefix': [
      flags(['red', 'white', 'dark_blue'], ''),
      'dark_blue/red/white',
      ['dark_blue', 'red', 'white', 'other'],
    ],
    'with no prefix, where some levels begin alike': [flags(all, ''), 'dark_blue/dark_green/red/…', all],
  };
  for (const [title, [columns, name, levels]] of Object.entries(forms))
    it(`regroups flags ${title}`, () => {
      const { features: found, roles, table } = resolve({ ...classifier, ...columns });
      assert.deepEqual(roles.features, [...featureNames, name]);
      const feature = found.at(-1);
      assert.deepEqual(feature.levels.slice(1), levels);
      levels.forEach((level, at) => {
        const expected = colour.map((own) => +(level === 'other' ? !levels.includes(own) : own === level));
        assert.deepEqual([...maskOf(table, levelTerm({ feature }, [at + 1]))], expected);
      });
    });

  it('takes the name of a regrouped column in the lists', () => {
    const file = { ...classifier, ...flags(all, 'colour_') };
    assert.deepEqual(resolve(file, { ignore: ['colour'] }).roles.features, featureNames);
    assert.deepEqual(resolve(file, { columns: ['colour'] }).roles.features, ['colour']);
  });
  it('invents no group from rare flags that happen not to meet', () => {
    const rare = Object.fromEntries(
      ['has_pool', 'has_sauna', 'gym', 'lift'].map((name, at) => [name, cells((row) => +(row % 100 === at))]),
    );
    assert.equal(resolve({ ...classifier, ...rare }).roles.regrouped, undefined);
  });
  it('keeps one of identical columns and names the others', () => {
    const file = {
      age_copy: features.age,
      ...classifier,
      region_name: features.region.map((code) => `Region ${code}`),
      almost: features.age.with(1234, 1),
    };
    const { roles } = resolve(file);
    assert.deepEqual(roles.features, [...featureNames, 'almost']);
    assert.deepEqual(roles.equivalents, [
      { feature: 'age', columns: ['age_copy'] },
      { feature: 'region', columns: ['region_name'] },
    ]);
  });
  it('does neither with --published', () => {
    const file = { ...classifier, age_copy: features.age, ...flags(all, 'c_') };
    assert.equal(resolve(file, { published: true }).features.length, 9);
  });
});
