import { takeRows } from '../../src/engine/table/table';
import { allRows, categoryColumn, numberColumn } from '../../test/support/tables';
import { Draws } from '../draws';

function featureColumns(draws, rows, hasManyValues) {
  const cells = (draw) => Array.from({ length: rows }, draw);
  const common = cells(() => draws.normal());
  const shapes = [
    (score) => score,
    (score) => Math.round(40 + 12 * score),
    (score) => Math.exp(score),
    (score) => Math.max(0, score - 1.4),
  ];
  const numbers = Array.from({ length: 2 + Math.floor(6 * draws.uniform()) }, (_, index) => {
    const missing = index === 1 ? 0.08 : 0;
    return numberColumn(
      `x${index}`,
      cells((_, row) => (draws.chance(missing) ? null : shapes[index % 4](0.5 * common[row] + 0.85 * draws.normal()))),
    );
  });
  const levelCounts = [2, 5, 9, 3, 14].slice(0, 1 + Math.floor(5 * draws.uniform()));
  if (hasManyValues) levelCounts.push(40, Math.ceil(rows / 12));
  const categories = levelCounts.map((count, index) =>
    categoryColumn(
      `c${index}`,
      cells(() => `v${Math.floor(count * draws.uniform() ** 1.5)}`),
    ),
  );
  return [...numbers, ...categories];
}

function classifier(draws, rows, errorRateOf, truth = Array.from({ length: rows }, () => Number(draws.chance(0.4)))) {
  return { truth, prediction: truth.map((label, row) => (draws.chance(errorRateOf(row)) ? 1 - label : label)) };
}

function regressor(draws, rows, residualOf) {
  const truth = Array.from({ length: rows }, () => 100 + 20 * draws.normal());
  return { truth, prediction: truth.map((value, row) => value + residualOf(row)) };
}

/** Each gives the model's columns and the options, for features that hold nothing to find. */
export const noiseKinds = {
  'common errors': (draws, rows) => [classifier(draws, rows, () => 0.25), {}],
  'rare errors': (draws, rows) => [classifier(draws, rows, () => Math.max(0.004, 5 / rows)), {}],
  'undefined outcomes': (draws, rows, x) => {
    const truth = Array.from(x, (value) => Number(draws.chance(value > 0 ? 0.5 : 0.15)));
    return [classifier(draws, rows, () => 0.2, truth), { metric: 'fnr' }];
  },
  'heavy tails': (draws, rows) => [
    regressor(draws, rows, () => draws.normal() / (draws.uniform() + 1e-9) ** 0.7),
    { metric: draws.chance(0.3) ? 'mse' : 'mae' },
  ],
  'equal models, shared weak region': (draws, rows, x) => {
    const errorRateOf = (row) => (x[row] > 1 ? 0.4 : 0.06);
    const model = classifier(draws, rows, errorRateOf);
    return [
      { ...model, baseline: classifier(draws, rows, errorRateOf, model.truth).prediction },
      { baseline: 'baseline' },
    ];
  },
  'no bias, varying spread': (draws, rows, x) => {
    const isSkewed = draws.chance(0.5);
    const residual = () => (isSkewed ? -Math.log(1 - draws.uniform()) - 1 : draws.normal());
    return [regressor(draws, rows, (row) => residual() * (x[row] > 1 ? 5 : Math.exp(x[row] / 3))), { metric: 'bias' }];
  },
  'rows that are there three times': (draws, rows) => [classifier(draws, rows, () => 0.2), {}, 3],
  '40 errors, however many rows': (draws, rows) => [classifier(draws, rows, () => 40 / rows), {}],
};

/** From 200 to 100,000 rows, evenly on a log scale. Every other table has columns of many values. */
export function noiseCase(kind, seed, mostRows = 100_000) {
  const draws = new Draws(seed);
  const rows = Math.round(200 * (mostRows / 200) ** draws.uniform());
  const features = featureColumns(draws, rows, draws.chance(0.5));
  const [model, options, copies = 1] = noiseKinds[kind](draws, rows, features[0].values);
  const columns = [...features, ...Object.entries(model).map(([name, values]) => numberColumn(name, values))];
  const roles = { truth: 'truth', prediction: 'prediction', columns: features.map((feature) => feature.name) };
  const table = takeRows(
    { rowCount: rows, columns },
    allRows(rows).map((row) => Math.floor(row / copies)),
  );
  return { table, options: { ...roles, ...options } };
}
