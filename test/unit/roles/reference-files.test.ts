import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { readInput } from '../../../src/io/read-input';
import { describeWithReferenceData, hasReferenceData, referencePath } from '../../support/reference-data';
import { assertClose, overall, refusalOf } from './fixtures';

const read = (name, options = {}) => readInput(referencePath(name), options, () => {});

// prettier-ignore
const field = {
  'churn-score-only.csv': [['Churn', null, 'ChurnProbability'], 1379 / 7043, ['customerID', 'Top_Risk_Factor', 'Top_Risk_Factor_Impact']],
  'pycaret-regression.csv': [['MPG', 'prediction_label', null], 1.6, []],
  'spark-ml.csv': [['label', 'prediction', 'probability'], 83 / 640, ['quality', 'features', 'rawPrediction']],
  'nannyml-predictions.csv': [['clf_target', 'y_pred', 'y_pred_proba'], 3386 / 8232, ['id'], 'nannyml-truth.csv'],
  'trips-with-residuals.csv': [['expected', 'predicted', null], 272.2414, ['case', 'error', 'percent_error']],
};

describeWithReferenceData('the roles in real files', () => {
  for (const [name, [columns, value, excluded, joined]] of Object.entries(field))
    it(name, async () => {
      const input = await read(`field/${name}`, joined && { join: referencePath(`field/${joined}`) });
      const dataset = resolveDataset(input, {}, 'audit');
      const { roles } = dataset;
      assert.deepEqual([roles.truth, roles.prediction, roles.score], columns);
      assert.deepEqual(
        roles.excluded.map(({ column }) => column),
        excluded,
      );
      assertClose(overall(dataset), value, 5e-5);
    });

  it('says what a file lacks', async () => {
    const messageOf = (input) => refusalOf(() => resolveDataset(input, {}, 'audit')).message;
    assert.match(messageOf(await read('field/ludwig-no-truth.parquet')), /no truth.*no features/);
    assert.match(messageOf(await read('field/nannyml-predictions.csv')), /no truth.*--join/);
    assert.match(messageOf(await read('field/nannyml-truth.csv')), /No column looks like a prediction/);
    const { roles } = resolveDataset(await read('field/ludwig-no-truth.parquet'), {}, 'rules');
    assert.deepEqual([roles.prediction, roles.features], ['Survived_predictions', []]);
  });

  for (const name of hasReferenceData ? readdirSync(referencePath('predictions')) : [])
    it(`keeps every feature of ${name}`, async () => {
      const input = await read(`predictions/${name}`);
      const expected = input.table.columns
        .map((column) => column.name)
        .filter((column) => !/^(y_|split$)/.test(column));
      for (const purpose of ['audit', 'rules'])
        assert.deepEqual(resolveDataset(input, {}, purpose).roles.features, expected);
    });

  for (const name of ['compas', 'synthetic-peak', 'adult', 'german'])
    it(`has the published feature kinds for ${name}`, async () => {
      const { numeric, categorical } = JSON.parse(readFileSync(referencePath(`expected/${name}.json`), 'utf8'));
      const { features } = resolveDataset(await read(`predictions/${name}.csv`), { published: true }, 'audit');
      const ofKind = (kind) => features.filter((feature) => feature.kind === kind).map((feature) => feature.name);
      assert.deepEqual([ofKind('number'), ofKind('category')], [numeric, categorical]);
    });
});
