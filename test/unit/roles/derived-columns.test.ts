import assert from 'node:assert/strict';
import { said } from '../../support/wording';
import { asked, binaryCase, featureNames, randomSource, regressionCase, resolve, round, spelled } from './fixtures';

const featuresOf = (file, options = {}) => resolve(file, { unit: ['none'], ...options }).roles.features;
const band = (value, ...cuts) => cuts.filter((cut) => value > cut).length;
const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

describe("what was made from a classifier's columns", () => {
  const { features, truth, predicted, score, logit, cells, normal, uniform } = binaryCase(7, 1500);
  const file = { ...features, y_true: truth, y_score: score };

  it('holds a segment of a band of the score and a band of a feature', () => {
    const names = ['ignore', 'nurture', 'email', 'call'];
    const segmentsOf = (shares) =>
      shares.map((own, row) => names[2 * band(own, 0.6) + band(features.income[row], 4e4)]);
    assert.deepEqual(featuresOf({ ...file, segment: segmentsOf(score) }), featureNames);
    const input = logit.map((value) => sigmoid(value + 0.3 * normal()));
    assert.deepEqual(featuresOf({ ...file, segment: segmentsOf(input) }), [...featureNames, 'segment']);
  });
  it('holds the score times the feature that it is named after', () => {
    const base_ltv = cells(() => round(50 + 900 * uniform()));
    const adjusted_ltv = base_ltv.map((value, row) => value * (1 - score[row]));
    assert.deepEqual(featuresOf({ ...file, base_ltv, adjusted_ltv }), [...featureNames, 'base_ltv']);
  });
  it('holds the bands of the number that the classes were cut from, and a code that holds them', () => {
    const idle = logit.map((value) => round(200 + 20 * (value + 1.7 * normal())));
    const grade = idle.map((days) => 1 + band(days, 150, 180, 210, 240));
    const visits = cells(() => 1 + Math.floor(5 * uniform()));
    const code = grade.map((own, row) => 10 * visits[row] + own);
    const y_true = idle.map((days) => +(days > 200));
    assert.deepEqual(featuresOf({ ...file, y_true, idle, grade, visits, code }), [...featureNames, 'visits']);
  });
  it('is not a ratio of counts that holds at face value', () => {
    const skill = cells(() => 3 * normal());
    const passed = skill.map((own) => Math.round(6 * sigmoid(own + 0.5 * normal())));
    const y_score = skill.map(sigmoid);
    const inputs = { skill: skill.map((own) => own + 0.3 * normal()), pass_share: passed.map((count) => count / 6) };
    const y_true = y_score.map((share) => +(uniform() < share));
    assert.deepEqual(featuresOf({ ...inputs, y_true, y_score }), Object.keys(inputs));
  });
  it('is no truth, where it is a tier of the prediction', () => {
    const outputs = { churn_prediction: predicted, churn_risk_tier: spelled(predicted, ['Low', 'Critical']) };
    assert.equal(resolve({ ...features, ...outputs }, {}, 'rules').roles.truth, null);
  });
  it('is no prediction of another tier', () => {
    const tiersOf = (values) => values.map((value) => ['Low', 'Medium', 'High'][band(value, -1, 1)]);
    const tiers = { risk_tier: tiersOf(logit), value_tier: tiersOf(logit.map((value) => value + 2 * normal())) };
    asked('prediction', () => resolve({ ...features, ...tiers }));
  });
  it('is not a forecast among its inputs, nor what is named like one', () => {
    const use = cells(() => 50 + 9 * normal());
    const near = () => use.map((value) => value + 5 * normal());
    const inputs = { use, forecast_use: near(), forecast_price: cells(normal), price_var: cells(uniform) };
    const { roles } = resolve({ ...inputs, churn: truth, churn_probability: score });
    assert.deepEqual([roles.truth, roles.features], ['churn', Object.keys(inputs)]);
  });
});

describe("what was made from a regression's columns", () => {
  const { features, truth, predicted, cells, normal, uniform } = regressionCase(7, 1500);
  const file = { ...features, y_true: truth, y_pred: predicted };
  const noisy = (values, spread) => values.map((value) => value + spread * normal());
  const withNoise = (spreads) => ({ ...file, y_true: predicted.map((value, row) => value + spreads[row] * normal()) });
  const spreads = features.age.map((age) => (age / 4) * (0.8 + 0.4 * uniform()));

  it('holds a deviation or a variance that holds at face value, under any name', () => {
    for (const k of [spreads, spreads.map((spread) => spread ** 2)])
      assert.deepEqual(featuresOf({ ...withNoise(spreads), k }), featureNames);
  });
  it('holds a spread on another scale only where it is called one', () => {
    const scaled = spreads.map((spread) => spread / 5);
    assert.deepEqual(featuresOf({ ...withNoise(spreads), uncertainty: scaled }), featureNames);
    assert.deepEqual(featuresOf({ ...withNoise(spreads), wind: scaled }), [...featureNames, 'wind']);
  });
  it('is not a cause of the noise that no feature explains, nor a rolling deviation', () => {
    const k = cells(() => 2 + 20 * uniform());
    assert.deepEqual(featuresOf({ ...withNoise(k), k }), [...featureNames, 'k']);
    assert.deepEqual(featuresOf({ ...withNoise(spreads), rolling_std: spreads }), [...featureNames, 'rolling_std']);
  });
  it('holds any smooth form of the truth with a feature', () => {
    const area = cells(() => 30 + 100 * uniform());
    const [y_true, y_pred] = [truth, predicted].map((rates) => rates.map((rate, row) => rate * area[row]));
    assert.deepEqual(featuresOf({ area, k: truth.map(Math.sqrt), y_true, y_pred }), ['area']);
  });
  it('is not any column beside the complement of the truth', () => {
    const hour = truth.map((value, row) => value - predicted[row] + 30 * normal());
    const free = truth.map((value) => 600 - value);
    assert.deepEqual(featuresOf({ ...file, hour, free }), [...featureNames, 'hour']);
  });
  it('holds whether the direction was right', () => {
    const direction_correct = truth.map((value, row) => +(value > 300 === predicted[row] > 300));
    assert.deepEqual(featuresOf({ ...file, direction_correct }), featureNames);
  });
  it('holds the models that share the name of the truth, and not an input that does', () => {
    const models = { price: truth, xgb_price: predicted, orion_price: noisy(predicted, 12) };
    assert.deepEqual(featuresOf({ ...features, ...models }, { prediction: 'xgb_price' }), featureNames);
    const list_price = cells((row) => 250 + features.age[row] + 40 * normal());
    const xgb_price = list_price.map((value, row) => value + (features.income[row] - 40000) / 600);
    const inputs = { ...features, list_price };
    assert.deepEqual(featuresOf({ ...inputs, price: noisy(xgb_price, 15), xgb_price }), Object.keys(inputs));
  });
  it('holds a model that is no better than chance, and its error under any name', () => {
    const flat_pred = cells(() => 300 + 5 * normal());
    const change = flat_pred.map((value, row) => (100 * (value - truth[row])) / truth[row]);
    assert.deepEqual(featuresOf({ ...file, flat_pred, change }), featureNames);
  });
  it('holds the ends of an interval that are called down and up', () => {
    const ends = [-1, 1].map((side) => predicted.map((value) => value + side * (20 + 9 * uniform())));
    const { roles } = resolve({ ...file, down_conf: ends[0], up_conf: ends[1] });
    assert.deepEqual([roles.lower, roles.upper], ['down_conf', 'up_conf']);
  });
  it('holds the type of model, where each has its rows', () => {
    const names = ['lstm', 'random_forest', 'cnn'];
    const stacked = {
      Patient_ID: names.flatMap(() => cells((row) => `p${row % 1400}`)),
      Model_Type: names.flatMap((name) => cells(() => name)),
      y_true: names.flatMap(() => truth),
      y_pred: names.flatMap(() => noisy(predicted, 5)),
    };
    // One model lists the rows in another order.
    for (const values of Object.values(stacked)) values.push(...values.splice(-1500).reverse());
    assert.deepEqual(asked('model', () => resolve(stacked)).sort(), names.toSorted());
  });
});

describe('flags', () => {
  const { cells, pick, uniform } = randomSource(7, 6000);
  const outputs = { y_true: cells(() => pick([0, 1])), y_pred: cells(() => pick([0, 1])) };
  const flagsOf = (prefix, values) =>
    Object.fromEntries([...new Set(values)].map((level) => [prefix + level, values.map((own) => +(own === level))]));

  it('stay apart where they are two statements that rule each other out', () => {
    const day = cells(() => 1 + Math.floor(30 * uniform()));
    const flags = { is_month_start: day.map((own) => +(own === 1)), is_month_end: day.map((own) => +(own === 30)) };
    assert.deepEqual(featuresOf({ ...flags, ...outputs }), Object.keys(flags));
  });
  it("are regrouped where one column's name starts another's", () => {
    const plans = flagsOf(
      'plan_',
      cells(() => pick(['gold', 'silver', 'bronze'])),
    );
    const types = flagsOf(
      'plan_type_',
      cells(() => pick(['prepaid', 'monthly'])),
    );
    assert.deepEqual(featuresOf({ ...plans, ...types, ...outputs }), ['plan', 'plan_type']);
  });
  it('are the split where they are named after both of its parts', () => {
    const Train_Test_Indicator = cells((row) => +(row % 5 > 0));
    const { table, notices } = resolve({ Train_Test_Indicator, ...outputs });
    assert.equal(table.rowCount, 1200);
    assert.match(said(notices), /Train_Test_Indicator/);
  });
});
