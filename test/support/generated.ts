import { Draws } from '../../bench/draws';
import { describeConditions } from '../../src/model/notation';
import { tableOf } from './tables';
/** `modelOf(row, draws)` gives each row's truth and predictions. */
export function generated(rowCount, modelOf, seed = 1) {
  const draws = new Draws(seed);
  const rows = Array.from({ length: rowCount }, () => {
    const age = 18 + draws.index(60);
    const features = {
      age,
      income: 10_000 + 90_000 * draws.uniform(),
      plan: draws.pick(['a', 'b', 'c', 'd']),
      noise: draws.normal(),
    };
    return { ...features, ...modelOf(features, draws) };
  });
  return tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
}

export const wordings = (findings) => findings.map(({ conditions }) => describeConditions(conditions));
