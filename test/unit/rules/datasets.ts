import { mineRules } from '../../../src/engine/rules/mine';
import { independentRows } from '../../../src/engine/table/design';
import { seededRandom } from '../../../src/engine/table/random';
import { setOf, tableOf } from '../../support/tables';

/** From `{ name: cells }`. With `classes`, the predictions and the truth are class numbers. */
export function datasetOf({ features, predicted, truth, isTest, classes, task }) {
  const { columns } = tableOf({ ...features, predicted });
  const target = classes
    ? {
        kind: 'classes',
        classes: Array.from({ length: classes }, (_, index) => `class ${index}`),
        truth: truth && Uint16Array.from(truth),
        model: { predicted: Uint16Array.from(predicted) },
      }
    : { kind: 'numbers', truth: truth && Float64Array.from(truth), model: Float64Array.from(predicted) };
  return {
    table: { rowCount: predicted.length, columns },
    features: columns.slice(0, -1),
    target,
    roles: { task: task ?? (classes ? 'multiclass' : 'regression'), prediction: 'predicted' },
    design: independentRows,
    testRows: isTest && setOf(isTest),
  };
}

export const mine = (data, options = {}) => mineRules(datasetOf(data), options, () => {});

/** `drawRow(draw, row)` returns a row's features beside its `predicted`, `truth` and `isTest`. */
export function simulate(rowCount, drawRow, seed = 1) {
  const uniform = seededRandom(seed);
  const draw = {
    uniform,
    below: (count) => Math.floor(uniform() * count),
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
  const rows = Array.from({ length: rowCount }, (_, row) => drawRow(draw, row));
  const columns = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
  const { predicted, truth, isTest, ...features } = columns;
  return { features, predicted, truth, isTest };
}

export const shareOf = (rules, holds) => rules.filter(holds).length / rules.length;
export const isUnreal = (rule) => rule.pattern === 'unreal';
export const names = (rule, column, value) =>
  rule.conditions.some((condition) => condition.column === column && condition.in[0] === value);
