import assert from 'node:assert/strict';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { maskOf, tableOf } from '../../support/tables';
import { said } from '../../support/wording';
import { read } from '../io/files';
import {
  asked,
  assertClose,
  binaryCase,
  featureNames,
  mean,
  multiclassCase,
  overall,
  reasonOf,
  refusalOf,
  regressionCase,
  resolve,
  round,
  spelled,
} from './fixtures';

const { features, truth, predicted, score, logit, error, cells, uniform, normal, pick } = binaryCase(5, 1500);
const amounts = regressionCase(5, 1500);
const many = multiclassCase(5, 1500);
const noisy = (values, spread) => values.map((value) => value + spread * normal());
const shifted = (values, by) => values.map((value) => value + by);
const flipped = (codes, share) => codes.map((code) => (uniform() < share ? 1 - code : code));
const isRight = truth.map((actual, row) => +(actual === predicted[row]));
const rest = score.map((probability) => 1 - probability);

function assertRoles(columns, expected, options = {}) {
  const dataset = resolve({ ...features, ...columns }, options);
  const { roles } = dataset;
  assert.deepEqual([roles.truth, roles.prediction, roles.score], expected);
  assert.deepEqual(roles.features, featureNames);
  return dataset;
}

describe('whole readings of a file', () => {
  it('takes two spellings of the truth for one', () => {
    const columns = {
      Label: spelled(truth, ['well', 'ill']),
      label_numeric: truth,
      prediction: predicted,
      correct: isRight,
    };
    assertClose(overall(assertRoles(columns, ['label_numeric', 'prediction', null])), error);
  });
  it('takes a pair in two units for one', () => {
    const [actual_f, predicted_f] = [amounts.truth, amounts.predicted].map((own) =>
      own.map((value) => 1.8 * value + 32),
    );
    const { roles } = resolve({
      ...features,
      actual_c: amounts.truth,
      predicted_c: amounts.predicted,
      actual_f,
      predicted_f,
    });
    assert.equal(roles.truth.at(-1), roles.prediction.at(-1));
    assert.deepEqual([roles.features, roles.otherModels], [featureNames, undefined]);
  });
  it('takes a label that is cut from the score for the prediction', () => {
    assertRoles({ label: predicted, probability: score, groundtruth: truth }, ['groundtruth', 'label', 'probability']);
  });
  it('keeps a flag that splits the scores under a name that says nothing', () => {
    const risk = features.member.map((member) => 0.2 + 0.5 * member + 0.1 * uniform());
    const { roles } = resolve({ ...features, y_true: risk.map((share) => +(uniform() < share)), probability: risk });
    assert.deepEqual([roles.prediction, roles.features], [null, featureNames]);
  });
  it('finds the truth by the residual that the file holds', () => {
    const columns = { load: amounts.truth, yesterday: noisy(amounts.predicted, 12), pred: amounts.predicted };
    asked('truth', () => resolve({ ...features, ...columns }));
    const gap = amounts.truth.map((actual, row) => actual - amounts.predicted[row]);
    assert.equal(resolve({ ...features, ...columns, gap }).roles.truth, 'load');
  });
  it('takes the only column that a weak model follows at all, and a bare class before an input', () => {
    assertRoles({ potable: truth, prediction: flipped(truth, 0.36) }, ['potable', 'prediction', null]);
    assert.equal(
      resolve({ thirst: flipped(predicted, 0.08), class: truth, prediction: predicted }).roles.truth,
      'class',
    );
  });
  it('finds a truth of words that the model spells as numbers, and asks how', () => {
    const file = { ...features, diagnosis: spelled(truth, ['B', 'M']), prediction: predicted };
    assert.equal(asked('positive', () => resolve(file))[0], 'M');
  });
  it('offers the likeliest prediction first where no name says', () => {
    const file = { ...features, arvo: amounts.truth, ennuste: amounts.predicted };
    assert.equal(asked('prediction', () => resolve(file))[0], 'ennuste');
    assert.equal(resolve(file, { prediction: 'ennuste' }).roles.truth, 'arvo');
  });
  it('reads counts by their name, however weakly they are predicted', () => {
    const rates = cells(() => 0.05 + 0.02 * uniform());
    const claim_count = rates.map((rate) => +(uniform() < rate) + +(uniform() < rate));
    assertRoles({ claim_count, pred_claims: rates }, ['claim_count', 'pred_claims', null]);
  });
});

describe("tools' conventions", () => {
  const { truth: y, predicted: centre } = amounts;
  // prettier-ignore
  const files = {
    "scikit-learn's predict_proba": [{ label: truth, 0: rest, 1: score }, 'label', null, '1'],
    'PyCaret 2, with rounded numbers': [{ charges: noisy(y, 0.01), Label: centre.map((value) => round(value, 1)) }, 'charges', 'Label', null],
    'statsmodels': [{ y, mean: centre, mean_se: cells(uniform), mean_ci_lower: shifted(centre, -2), mean_ci_upper: shifted(centre, 2), obs_ci_lower: shifted(centre, -25), obs_ci_upper: shifted(centre, 25) }, 'y', 'mean', null],
    "KNIME's variance": [{ cost: y, 'Prediction (cost)': centre, 'Prediction (cost) (Prediction Variance)': cells(uniform) }, 'cost', 'Prediction (cost)', null],
    'Prophet': [{ y, yhat: centre, trend: cells(uniform), weekly: cells(normal), additive_terms_lower: cells(normal) }, 'y', 'yhat', null],
    'fable': [{ '.model': cells(() => 'ets'), trips: y, '.mean': centre }, 'trips', '.mean', null],
    'mlr': [{ truth, response: predicted, 'prob.0': rest, 'prob.1': score }, 'truth', 'response', 'prob.1'],
    'SAS': [{ BAD: truth, F_BAD: truth, I_BAD: predicted, P_BAD0: rest, P_BAD1: score }, 'BAD', 'I_BAD', 'P_BAD1'],
    'SAS, numbers': [{ LOSS: y, P_LOSS: centre }, 'LOSS', 'P_LOSS', null],
    'SPSS Modeler': [{ lapse: truth, '$R-lapse': predicted, '$RC-lapse': score.map((value) => Math.max(value, 1 - value)) }, 'lapse', '$R-lapse', null],
    'Aequitas, whose decisions may be poor': [{ label_value: truth, score: truth.map((actual, row) => (row % 2 ? actual : 1 - actual)) }, 'label_value', 'score', null],
    'JMP': [{ lapse: truth, 'Lin[1]': logit, 'Prob[0]': rest, 'Prob[1]': score, 'Most Likely lapse': predicted }, 'lapse', 'Most Likely lapse', 'Prob[1]'],
    'Driverless AI': [{ Left: spelled(truth, ['No', 'Yes']), 'Left.No': rest, 'Left.Yes': score, 'Left.predicted(th=0.5)': spelled(predicted, ['No', 'Yes']) }, 'Left', 'Left.predicted(th=0.5)', 'Left.Yes'],
    'the chance of passing a limit': [{ observed: y, pred_mean: centre, prob_under_limit: noisy(centre, 9).map((value) => 1 / (1 + Math.exp((value - 300) / 20))) }, 'observed', 'pred_mean', null],
    'a score that is named after its truth': [{ is_fraud: truth, fraud_score: score }, 'is_fraud', null, 'fraud_score'],
  };
  for (const [title, [columns, ...expected]] of Object.entries(files))
    it(title, () => {
      const { roles } = resolve({ ...features, ...columns });
      assert.deepEqual([roles.truth, roles.prediction, roles.score], expected);
      assert.deepEqual(roles.features, featureNames);
    });

  it("reads broom's fit of a logistic model as a logit, without its residuals", () => {
    const deviance = score.map(
      (share, row) => (truth[row] ? 1 : -1) * Math.sqrt(-2 * Math.log(truth[row] ? share : 1 - share)),
    );
    const dataset = assertRoles(
      { y: truth, '.fitted': logit, '.resid': deviance, '.std.resid': noisy(deviance, 0.1) },
      ['y', null, '.fitted'],
    );
    assertClose(overall(dataset, 'brier'), mean(score.map((share, row) => (share - truth[row]) ** 2)));
  });
  it("takes tidymodels' first level for the event, unless one means yes", () => {
    const positiveOf = ([first, second]) =>
      resolve({
        ...features,
        class: spelled(truth, [first, second]),
        '.pred_class': spelled(predicted, [first, second]),
        [`.pred_${first}`]: rest,
        [`.pred_${second}`]: score,
      }).roles.positive;
    assert.deepEqual([['Class1', 'Class2'], ['b', 'a'], ['no', 'yes']].map(positiveOf), ['Class1', 'b', 'yes']); // prettier-ignore
  });
  it("asks only which of Nixtla's models, a useless one too", () => {
    const models = { AutoETS: centre, MSTL: noisy(centre, 9), Flat: cells(() => 300 + normal()) };
    const outputs = Object.entries(models).flatMap(([name, values]) => [
      [name, values],
      [`${name}-lo-80`, shifted(values, -20)],
      [`${name}-hi-80`, shifted(values, 20)],
    ]);
    const file = {
      unique_id: features.region,
      ds: cells((row) => new Date(row * 864e5)),
      ...Object.fromEntries(outputs),
      y,
    };
    assert.deepEqual(
      asked('prediction', () => resolve(file)),
      Object.keys(models),
    );
    const { roles } = resolve(file, { prediction: 'MSTL', unit: ['none'] });
    assert.deepEqual([roles.truth, roles.lower, roles.features], ['y', 'MSTL-lo-80', ['unique_id', 'ds']]);
    assert.deepEqual(roles.otherModels, ['AutoETS', 'Flat']);
  });
});

describe("a model's family", () => {
  it('holds the models that share a prefix or a suffix', () => {
    for (const named of [(model) => `ennuste_${model}`, (model) => `${model}_ennuste`]) {
      const models = ['Harju', 'Metsa', 'XGBoost'].map((model) => [named(model), noisy(amounts.predicted, 6)]);
      const file = { arvo: amounts.truth, ...Object.fromEntries(models) };
      assert.deepEqual(
        asked('prediction', () => resolve({ ...features, ...file })).sort(),
        models.map(([name]) => name),
      );
      assertRoles(file, ['arvo', named('Harju'), null], { prediction: named('Harju') });
    }
  });
  it('leaves out a feature that only shares a word', () => {
    const file = { price: amounts.truth, price_predicted: amounts.predicted, price_list: noisy(amounts.predicted, 9) };
    assert.deepEqual(resolve({ ...features, ...file }).roles.features, [...featureNames, 'price_list']);
  });
  it('holds other targets with their predictions', () => {
    const file = { label_0: many.truth, pred_0: many.predicted, label_1: truth, pred_1: predicted };
    assert.deepEqual(
      asked('prediction', () => resolve({ ...features, ...file })),
      ['pred_0', 'pred_1'],
    );
    for (const options of [{ prediction: 'pred_1' }, { truth: 'label_1' }])
      assert.match(reasonOf(assertRoles(file, ['label_1', 'pred_1', null], options), 'label_0'), /truth of another/);
  });
  it("offers every target's models, and holds those of the others with their errors", () => {
    const other = regressionCase(6, 1500);
    const cooling = other.truth.map((value, row) => (row < 5 ? other.predicted[row] : value));
    const models = {
      heating_ridge: noisy(amounts.predicted, 4),
      heating_gbm: amounts.predicted,
      cooling_ridge: noisy(other.predicted, 4),
      cooling_gbm: other.predicted,
    };
    const file = { heating: amounts.truth, cooling, ...models };
    assert.deepEqual(asked('prediction', () => resolve({ ...features, ...file })).sort(), Object.keys(models).sort());
    const cooling_error = cooling.map((value, row) => value - other.predicted[row]);
    for (const prediction of ['heating_ridge', 'heating_gbm']) {
      assertRoles({ ...file, cooling_error }, ['heating', prediction, null], { prediction });
      assert.ok(
        resolve({ ...file, cooling_error: cells(normal) }, { prediction }).roles.features.includes('cooling_error'),
      );
    }
  });
  it('holds the columns that say where the model of another target is right', () => {
    const familyOf = (name, { truth, predicted }) => ({
      [name]: truth,
      [`${name}_pred`]: predicted,
      [`${name}_correct`]: truth.map((code, row) => +(code === predicted[row])),
    });
    const file = { ...familyOf('toxic', binaryCase(3, 1500)), ...familyOf('spam', binaryCase(4, 1500)) };
    assertRoles(file, ['toxic', 'toxic_pred', null], { prediction: 'toxic_pred' });
  });
  it('is asked for between two well-named pairs, and keeps a forecast that is an input', () => {
    const forecast_temp = cells(() => 15 + 8 * normal());
    const weather = { forecast_temp, actual_temp: noisy(forecast_temp, 2) };
    const file = { ...weather, sales: amounts.truth, predicted_sales: amounts.predicted };
    assert.deepEqual(
      asked('prediction', () => resolve(file)),
      ['predicted_sales', 'forecast_temp'],
    );
    for (const options of [{ prediction: 'predicted_sales' }, { truth: 'sales' }])
      assert.deepEqual(resolve(file, options).roles.features, Object.keys(weather));
    const plain = { temp: weather.actual_temp, forecast_temp, y_true: amounts.truth, pred_xgb: amounts.predicted };
    assert.equal(resolve(plain).roles.truth, 'y_true');
  });
  it('audits the target that the file has judged', () => {
    const columns = {
      margin: amounts.truth,
      predicted_margin: amounts.predicted,
      win: truth,
      predicted_win: predicted,
    };
    const { roles } = assertRoles({ ...columns, points: flipped(isRight, 0.008) }, ['win', 'predicted_win', null]);
    assert.equal(roles.otherModels, undefined);
  });
  it('holds probabilities whose names are no class, of a model that always says the same', () => {
    const shares = ['NEGATIVE', 'NEUTRAL', 'POSITIVE'].map((name, code) => [
      `prob_${name}`,
      many.probabilities[code].map((share) => 0.3 * share + (code === 2 ? 0.7 : 0)),
    ]);
    const columns = { label: many.truth, ...Object.fromEntries(shares), predicted_label: cells(() => 2) };
    assertRoles(columns, ['label', 'predicted_label', 'prob_POSITIVE']);
  });
  it('holds the confidence under any name of a probability', () => {
    const max_prob = many.byRow.map((shares) => Math.max(...shares));
    assertRoles({ label: many.truth, pred: many.predicted, max_prob }, ['label', 'pred', 'max_prob']);
  });
  it("holds spreads, and other models' errors", () => {
    const rf = noisy(amounts.predicted, 9);
    const rf_error = rf.map((value, row) => value - amounts.truth[row]);
    assertRoles({ y_true: amounts.truth, y_pred: amounts.predicted, pred_std: cells(uniform), rf, rf_error }, [
      'y_true',
      'y_pred',
      null,
    ]);
  });
  it('leaves out features that only sound so', () => {
    const others = {
      'residual sugar': cells(uniform),
      variance: cells(uniform),
      pH: noisy(truth, 1),
      predicted_rain: cells(normal),
    };
    const { roles } = resolve({ ...features, ...others, y_true: truth, y_pred: predicted });
    assert.deepEqual(roles.features, [...featureNames, ...Object.keys(others)]);
  });
  it('leaves out a score that the prediction does not follow', () => {
    const input = score.map((share) => Math.min(1, Math.max(0, share + 0.3 * normal())));
    const { roles } = resolve({ ...features, score: input, actual: truth, predicted });
    assert.deepEqual([roles.score, roles.features], [null, [...featureNames, 'score']]);
    assert.equal(
      resolve({ ...features, score, actual: truth, predicted: flipped(predicted, 0.005) }).roles.score,
      'score',
    );
  });
});

describe('columns made from the truth', () => {
  const area = cells(() => Math.round(50 + 150 * uniform()));
  const rate = cells(() => 3000 + 200 * normal());
  const y_pred = area.map((size, row) => size * rate[row]);
  const y_true = y_pred.map((price) => Math.round(price * (1 + 0.07 * normal())));
  const prices = { ...features, area, y_true, y_pred };
  const classes = { ...features, y_true: truth, y_pred: predicted };
  // prettier-ignore
  const made = {
    'over a feature': [prices, y_true.map((price, row) => Math.round(price / area[row]))],
    'under a feature, in another unit': [prices, y_true.map((price, row) => round((1e6 * area[row]) / price, 1))],
    'less a feature': [prices, y_true.map((price, row) => price - features.income[row])],
    'with a few slips': [prices, y_true.map((price) => (uniform() < 0.1 ? price * 2 * uniform() : price))],
    'a class with a few slips': [classes, flipped(truth, 0.008)],
    'an amount that only one class has': [classes, truth.map((actual) => actual * round(100 + 900 * uniform()))],
  };
  for (const [title, [file, k]] of Object.entries(made))
    it(`are leaks: ${title}`, () => {
      const dataset = resolve({ ...file, k });
      assert.match(reasonOf(dataset, 'k') ?? 'a feature', /restates the truth/);
      assert.deepEqual(dataset.roles.features, resolve(file).roles.features);
    });

  it('are not the inputs whose product the truth is', () => {
    const exact = area.map((size, row) => size * rate[row]);
    const file = { area, rate, y_true: exact, y_pred: exact.map((price) => price * (1 + 0.05 * normal())) };
    assert.deepEqual(resolve(file).roles.features, ['area', 'rate']);
  });
  it('are not the exposure of a count that is mostly 0', () => {
    const exposure = cells(() => Math.min(1, 4 * uniform()));
    const file = {
      ...features,
      exposure,
      y_true: exposure.map((years) => +(uniform() < 0.15 * years) + +(uniform() < 0.01)),
      y_pred: cells(() => 0.1 + 0.01 * uniform()),
    };
    assert.ok(resolve(file).roles.features.includes('exposure'));
  });
  it('are not a feature that the model lacks', () => {
    const view = cells(normal);
    const file = { ...prices, view, y_true: y_true.map((price, row) => price + 60_000 * view[row]) };
    assert.ok(resolve(file).roles.features.includes('view'));
  });
  it('include a level of risk that rests on the score and a feature', () => {
    const risk_level = score.map((share, row) => (share < 0.3 ? 'low' : features.member[row] ? 'high' : 'medium'));
    assert.match(reasonOf(resolve({ ...classes, y_score: score, risk_level }), 'risk_level'), /restates the score/);
  });
});

describe('a label that is no class', () => {
  const withMark = (codes) => codes.map((code, row) => (row % 10 === 0 ? -1 : code));

  it('is an abstention where the model gives it', () => {
    const y_pred = withMark(predicted);
    const dataset = assertRoles({ y_true: truth, y_pred }, ['y_true', 'y_pred', null]);
    assertClose(overall(dataset), mean(truth.map((actual, row) => +(actual !== y_pred[row]))));
  });
  for (const [name, output] of Object.entries({ y_pred: predicted, y_score: score, prediction: score }))
    it(`is a question where only the truth has it, beside ${name}`, () => {
      const file = { ...features, y_true: withMark(truth), [name]: output };
      assert.deepEqual(
        asked('unlabelled', () => resolve(file)),
        ['-1', 'none'],
      );
      const dataset = resolve(file, { unlabelled: '-1' });
      assert.deepEqual([dataset.roles.task, dataset.roles.classes], ['binary', ['0', '1']]);
      assertClose(overall(dataset), 1 - mean(isRight.filter((_, row) => row % 10 !== 0)));
      assert.deepEqual(
        [...maskOf(tableOf(file), dataset.scope)],
        cells((row) => +(row % 10 !== 0)),
      );
    });
  it('is no class where it is infinite', () => {
    const { roles, skippedRows } = resolve({ ...features, y_true: truth.with(3, Infinity), y_pred: predicted });
    assert.deepEqual([roles.classes, skippedRows], [['0', '1'], 1]);
  });
  it('is a class where the user or the model says so', () => {
    const file = { ...features, y_true: withMark(truth), y_pred: predicted };
    assert.equal(resolve(file, { unlabelled: 'none' }).roles.classes.length, 3);
    assert.equal(resolve({ ...file, y_pred: withMark(predicted) }).roles.classes.length, 3);
  });
});

describe('a guess that is undone', () => {
  it('--score none makes a feature of a plain score', () => {
    const file = { ...features, score, actual: truth, predicted };
    assert.equal(resolve(file).roles.score, 'score');
    const { roles } = resolve(file, { score: 'none' });
    assert.deepEqual([roles.score, roles.features], [null, [...featureNames, 'score']]);
    asked('prediction', () => resolve({ ...features, y_true: truth, y_score: score }, { score: 'none' }));
  });
  it('--split none audits every row, with the column as a feature', () => {
    const file = { ...features, stage: cells(() => pick(['train', 'test'])), y_true: truth, y_pred: predicted };
    assert.match(said(resolve(file).notices), /stage = test/);
    const { roles, table } = resolve(file, { split: 'none' });
    assert.deepEqual([roles.split, roles.features, table.rowCount], [undefined, [...featureNames, 'stage'], 1500]);
  });
  it('--lower none leaves no interval', () => {
    const bounds = { lower: shifted(amounts.predicted, -9), upper: shifted(amounts.predicted, 9) };
    const file = { ...features, y_true: amounts.truth, y_pred: amounts.predicted, ...bounds };
    assert.deepEqual([resolve(file).roles.lower, resolve(file, { lower: 'none' }).roles.lower], ['lower', undefined]);
  });
  it('none is a column where the file has one', () => {
    assert.equal(
      resolve({ ...features, y_true: truth, y_pred: predicted, none: score }, { score: 'none' }).roles.score,
      'none',
    );
  });
});

describe('names that mislead', () => {
  const temperature = cells(() => 15 + 8 * normal());
  const weather = { temperature, temperature_forecast: noisy(temperature, 1) };

  it("orders probabilities by their values, where their names are not the truth's", () => {
    const dataset = assertRoles({ label: truth, prob_legit: rest, prob_fraud: score }, ['label', null, 'prob_fraud']);
    assertClose(overall(dataset), error);
    const [prob_low, prob_medium, prob_high] = many.probabilities;
    assertClose(overall(resolve({ y_true: many.truth, prob_low, prob_medium, prob_high })), many.error);
    assert.match(
      refusalOf(() => resolve({ y_true: truth, prob_low, prob_medium, prob_high })).message,
      /not of the truth's/,
    );
  });
  it('keeps a pair of features that looks like a truth and its prediction', () => {
    const others = { ...weather, net_income: noisy(features.income, 900) };
    const { roles } = resolve({ ...features, ...others, y_true: truth, y_score: score });
    assert.deepEqual(
      [roles.truth, roles.features],
      ['y_true', [...featureNames, ...Object.keys(weather), 'net_income']],
    );
    asked('prediction', () => resolve({ ...weather, load: amounts.truth, xgb: amounts.predicted }));
  });
  it("keeps shares that are named after a feature's values", () => {
    for (const prefix of ['share_', '']) {
      const shares = Object.fromEntries(
        ['EU', 'NA', 'APAC'].map((name, at) => [prefix + name, many.probabilities[at]]),
      );
      const { roles } = resolve({ ...features, ...shares, y_true: truth, y_pred: predicted });
      assert.deepEqual(roles.features, [...featureNames, ...Object.keys(shares)]);
    }
  });
  it('audits the output that is given, and no other', () => {
    const file = { y_true: truth, y_pred: flipped(predicted, 0.3), proba_xgb: score };
    assertClose(overall(resolve(file, { prediction: 'proba_xgb' })), error);
    assertClose(overall(resolve({ ...file, pred_xgb: predicted }, { score: 'proba_xgb' })), error);
    assertClose(
      overall(resolve({ y_true: truth, y_pred: file.y_pred, y_score: score }, { prediction: 'none' })),
      error,
    );
  });
  it("does not take anyone's Label and Score for PyCaret's, nor electricity for SAS", () => {
    assertRoles({ Label: truth, Score: score }, ['Label', null, 'Score']);
    const circuit = Object.fromEntries(['P_load', 'I_rms', 'V_rms', 'R_ohm'].map((name) => [name, cells(uniform)]));
    assert.deepEqual(resolve({ ...circuit, y_true: truth, y_pred: predicted }).roles.features, Object.keys(circuit));
  });
  it("does not take the truth for a model's sibling", () => {
    assertRoles({ sales_units: amounts.truth, sales_lgbm: amounts.predicted }, ['sales_units', 'sales_lgbm', null]);
    const file = { price_actual: amounts.truth, price_xgb: amounts.predicted, price_list: noisy(amounts.predicted, 9) };
    assert.deepEqual(resolve(file).roles.features, ['price_list']);
  });
  it('asks where a target is one of the inputs', () => {
    const target = cells(() => 100 + 30 * normal());
    const prediction = target.map((quota, row) => quota + (features.age[row] - 48) / 2);
    asked('truth', () => resolve({ ...features, target, revenue: noisy(prediction, 10), prediction }));
  });
  it("keeps a person's estimate that the model leans on, and a rank", () => {
    const estimate = cells(() => 20 + 5 * normal());
    const y_pred = estimate.map((hours, row) => hours + (features.age[row] - 48) / 10);
    const rank = cells((row) => (row * 7) % 1500);
    const { roles } = resolve({ ...features, estimate, rank, y_true: noisy(y_pred, 2), y_pred });
    assert.deepEqual(roles.features, [...featureNames, 'estimate', 'rank']);
  });
  it('keeps a quantity that the model lacks, though the truth is its product with a feature', () => {
    const [quantity, unit] = [cells(() => pick([1, 2, 3, 4])), cells(() => 10 + 90 * uniform())];
    const file = {
      quantity,
      unit,
      y_true: unit.map((price, row) => price * quantity[row]),
      y_pred: unit.map((price) => 2.5 * price),
    };
    assert.deepEqual(resolve(file).roles.features, ['quantity', 'unit']);
  });
  it('sets aside a return, a date that only one class has, and whether the interval held', () => {
    const close = cells(() => 100 + 10 * normal());
    const next = noisy(close, 2);
    const ret = next.map((price, row) => round(price / close[row] - 1, 4));
    assert.deepEqual(resolve({ close, ret, y_true: next, y_pred: noisy(close, 0.3) }).roles.features, ['close']);
    assertRoles(
      { left: truth.map((actual, row) => (actual ? new Date(row * 864e5) : null)), y_true: truth, y_pred: predicted },
      ['y_true', 'y_pred', null],
    );
    const width = cells(() => 10 + 20 * uniform());
    const [lower, upper] = [-1, 1].map((side) => amounts.predicted.map((centre, row) => centre + side * width[row]));
    const held = amounts.truth.map((actual, row) => +(actual >= lower[row] && actual <= upper[row]));
    assertRoles({ y_true: amounts.truth, y_pred: amounts.predicted, lower, upper, held }, ['y_true', 'y_pred', null]);
  });
  it('finds the truth of a perfect model, and by its score that of one that always says no', () => {
    assertRoles({ churn: predicted, prediction: predicted }, ['churn', 'prediction', null]);
    const probability = score.map((share) => share / 3);
    assertRoles({ churn: truth, prediction: cells(() => 0), probability }, ['churn', 'prediction', 'probability']);
  });
  it('audits the final stage, and the one prediction that has a truth', () => {
    const stages = { pred_final: amounts.predicted, pred_calibrated: noisy(amounts.predicted, 3) };
    assertRoles({ y_true: amounts.truth, ...stages }, ['y_true', 'pred_final', null]);
    const kinds = { classifier_prediction: many.predicted, regressor_prediction: cells(() => 50 + normal()) };
    assert.equal(resolve({ tier: many.truth, ...kinds }).roles.prediction, 'classifier_prediction');
  });
  it('audits the classes, where a number was predicted for them too', () => {
    const regression_prediction = noisy(many.predicted, 0.3);
    const density = noisy(regression_prediction, 2.8);
    const [tier_label, classification_prediction] = [many.truth, many.predicted].map((codes) =>
      spelled(codes, ['c', 'a', 'b']),
    );
    const { roles } = resolve({ density, tier_label, regression_prediction, classification_prediction });
    assert.deepEqual([roles.prediction, roles.features], ['classification_prediction', ['density']]);
  });
  it('asks between two predictions that the file gives one name', async () => {
    const rows = truth.map((actual, row) => [actual, actual, predicted[row], isRight[row]]);
    const input = await read(['actual,actual,pred,pred', ...rows].join('\n'));
    assert.deepEqual(
      asked('prediction', () => resolveDataset(input, {}, 'audit')),
      ['pred', 'pred.1'],
    );
  });
  it('asks between two models that differ by a constant', () => {
    const file = { y_true: amounts.truth, pred_a: amounts.predicted, pred_b: shifted(amounts.predicted, 20) };
    assert.deepEqual(
      asked('prediction', () => resolve(file)),
      ['pred_a', 'pred_b'],
    );
  });
  it('asks again where the value for no label was mistyped', () => {
    const y_true = truth.map((code, row) => (row % 10 ? code : -1));
    asked('unlabelled', () => resolve({ y_true, y_pred: predicted }, { unlabelled: '-9' }));
  });
});
