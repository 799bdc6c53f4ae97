import { categoryColumn, maskOf, numberColumn } from '../../test/support/tables';
import { Draws } from '../draws';

const countOf = (mask) => mask.reduce((count, isInside) => count + isInside, 0);

function randomCondition(draws, column, rowCount) {
  const anyRow = () => Math.floor(rowCount * draws.uniform());
  if (column.kind === 'category') return { column: column.name, in: [column.levels[column.codes[anyRow()]]] };
  const [gt, le] = [column.values[anyRow()], column.values[anyRow()]].sort((left, right) => left - right);
  return {
    column: column.name,
    ...[{ gt: le }, { le: gt }, { gt }, { le }, { gt, le }][Math.floor(5 * draws.uniform())],
  };
}

/** By default 2% to 10% of the rows, with every condition removing at least a fifth of what the others leave. */
export function plant(draws, table, taken, [least, most] = [0.02, 0.1]) {
  for (let length = 1 + Math.floor(3 * draws.uniform()); ;) {
    const columns = Array.from({ length }, () => table.columns[Math.floor(table.columns.length * draws.uniform())]);
    if (new Set(columns).size < length) continue;
    const conditions = columns.map((column) => randomCondition(draws, column, table.rowCount));
    const mask = maskOf(table, conditions);
    const rows = countOf(mask);
    if (rows < least * table.rowCount || rows > most * table.rowCount) continue;
    if (conditions.some((_, index) => rows > 0.8 * countOf(maskOf(table, conditions.toSpliced(index, 1))))) continue;
    const shared = taken ? countOf(mask.map((isInside, row) => isInside & taken[row])) : 0;
    if (!taken || shared <= 0.2 * Math.min(rows, countOf(taken))) return { conditions, mask };
  }
}

const classifier = (errorRateOf) => ({
  truthOf: (draws) => Number(draws.chance(0.5)),
  predict: (draws, truth, cause) => (draws.chance(errorRateOf(cause)) ? 1 - truth : truth),
});
const regressor = (residualOf) => ({
  truthOf: (draws) => 100 + 20 * draws.normal(),
  predict: (draws, truth, cause) => truth + residualOf(draws, cause),
});

/** `cause` is the first planted subgroup that a row lies in, or -1. */
export const plantedTasks = {
  'error 0.35 against 0.10': classifier((cause) => (cause < 0 ? 0.1 : 0.35)),
  'residuals 3.5 times as spread': regressor((draws, cause) => draws.normal() * (cause < 0 ? 1 : 3.5)),
  'a bias of one deviation, in rows twice as spread': {
    ...regressor((draws, cause) => (cause < 0 ? draws.normal() : draws.normal(1, 2))),
    metric: 'bias',
  },
  'error 0.12 against 0.02, beside a large cause of 0.6': {
    ...classifier((cause) => [0.02, 0.6, 0.12][cause + 1]),
    firstSize: [0.15, 0.3],
  },
};

/** Two subgroups in real features. */
export function plantedCase(features, task, seed) {
  const { truthOf, predict, metric, firstSize } = plantedTasks[task];
  const draws = new Draws(seed);
  const first = plant(draws, features, undefined, firstSize);
  const planted = [first, plant(draws, features, first.mask)];
  const truth = Array.from({ length: features.rowCount }, () => truthOf(draws));
  const prediction = truth.map((value, row) =>
    predict(
      draws,
      value,
      planted.findIndex(({ mask }) => mask[row]),
    ),
  );
  const table = {
    ...features,
    columns: [...features.columns, numberColumn('truth', truth), numberColumn('prediction', prediction)],
  };
  return { table, planted, options: { truth: 'truth', prediction: 'prediction', metric } };
}

/** One cause that is twelve values of a column of 1,500, most of which have a handful of rows. */
export function plantedSetCase(seed) {
  const draws = new Draws(seed);
  const cells = (draw) => Array.from({ length: 15_000 }, draw);
  const values = Array.from({ length: 12 }, (_, index) => `v${4 + 9 * index}`);
  const shop = cells(() => `v${Math.floor(1500 * draws.uniform() ** 3)}`);
  const mask = Uint8Array.from(shop, (value) => Number(values.includes(value)));
  const truth = cells(() => Number(draws.chance(0.5)));
  const prediction = truth.map((label, row) => (draws.chance(mask[row] ? 0.3 : 0.1) ? 1 - label : label));
  const numbers = { x: cells(() => draws.normal()), truth, prediction };
  const columns = [categoryColumn('shop', shop), ...Object.entries(numbers).map((entry) => numberColumn(...entry))];
  return {
    table: { rowCount: shop.length, columns },
    planted: [{ conditions: [{ column: 'shop', in: values }], mask }],
    options: { truth: 'truth', prediction: 'prediction' },
  };
}
