import { matchRows } from '../../src/engine/table/match-rows';
import { numberColumn } from '../../test/support/tables';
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

/** 2% to 10% of the rows, with every condition removing at least a fifth of what the others leave. */
function plant(draws, table, taken) {
  for (let length = 1 + Math.floor(3 * draws.uniform()); ;) {
    const columns = Array.from({ length }, () => table.columns[Math.floor(table.columns.length * draws.uniform())]);
    if (new Set(columns).size < length) continue;
    const conditions = columns.map((column) => randomCondition(draws, column, table.rowCount));
    const mask = matchRows(table, conditions);
    const rows = countOf(mask);
    if (rows < 0.02 * table.rowCount || rows > 0.1 * table.rowCount) continue;
    if (conditions.some((_, index) => rows > 0.8 * countOf(matchRows(table, conditions.toSpliced(index, 1))))) continue;
    const shared = taken ? countOf(mask.map((isInside, row) => isInside & taken[row])) : 0;
    if (!taken || shared <= 0.2 * Math.min(rows, countOf(taken))) return { conditions, mask };
  }
}

/** Two subgroups in real features: error 0.35 against 0.10, or residuals 3.5 times as wide. */
export function plantedCase(features, task, seed) {
  const draws = new Draws(seed);
  const first = plant(draws, features);
  const planted = [first, plant(draws, features, first.mask)];
  const isWeak = (row) => planted.some(({ mask }) => mask[row]);
  const truth = Array.from({ length: features.rowCount }, () =>
    task === 'regression' ? 100 + 20 * draws.normal() : Number(draws.chance(0.5)),
  );
  const prediction = truth.map((value, row) => {
    if (task === 'regression') return value + draws.normal() * (isWeak(row) ? 3.5 : 1);
    return draws.chance(isWeak(row) ? 0.35 : 0.1) ? 1 - value : value;
  });
  const table = {
    ...features,
    columns: [...features.columns, numberColumn('truth', truth), numberColumn('prediction', prediction)],
  };
  return { table, planted, options: { truth: 'truth', prediction: 'prediction' } };
}
