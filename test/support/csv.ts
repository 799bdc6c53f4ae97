import Papa from 'papaparse';
import { Draws } from '../../bench/draws';

export const csvOf = (rows) => `${Papa.unparse(rows, { newline: '\n' })}\n`;

/** Rows with an id and three features. `more(row, draws)` gives their other columns. */
export function drawnRows(count, more, seed = 1) {
  const draws = new Draws(seed);
  return Array.from({ length: count }, (_, id) => {
    const row = {
      id,
      age: 18 + draws.index(60),
      income: +draws.normal(50, 10).toFixed(6),
      region: draws.pick([...'NESW']),
    };
    return { ...row, ...more(row, draws) };
  });
}

/** The truth, a model that errs at this rate, and a baseline that errs one time in ten. */
export function labelled(draws, errorRate) {
  const y_true = draws.index(2);
  return { y_true, y_pred: y_true ^ +draws.chance(errorRate), old: y_true ^ +draws.chance(0.1) };
}

export function shuffled(rows, draws) {
  return rows
    .map((row) => ({ row, place: draws.uniform() }))
    .sort((left, right) => left.place - right.place)
    .map(({ row }) => row);
}

export const only = (rows, ...names) => rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name]])));
