import { variance } from 'd3-array';
import { association, medianOf, sampleRows } from '../../table/statistics';
import { isNumber, take, type NumberColumn } from '../../table/table';
import type { Feature } from '../dataset';
import { fewestRows, leftOver, likeness, strongest } from '../model/separation';
import { soundsDerived } from './causes';
import type { Quantity } from './leak-tests';

const sampleSize = 300;

const spreadOf = (values: Float64Array): number => variance(values) ?? 0;

/**
 * The amounts that are a quantity or its square, times or over a feature, as an expected loss or the price of an error is.
 * In logarithms each is a straight line, whatever its sign and unit.
 */
export function multiplesOf(features: readonly Feature[], { at, name }: Quantity, rowCount: number): NumberColumn[] {
  const rows = sampleRows(rowCount, sampleSize);
  const logOf = (value: number): number => Math.log(Math.abs(value) || NaN);
  const sizes = Float64Array.from(rows, (row) => logOf(at(row)));
  const middle = medianOf(sizes);
  // Rounding blurs the small ones. Likenesses take every row, since among the large ones any two factors are alike.
  const large = sizes.map((size) => (size >= middle ? size : NaN));
  const numbers = features.filter(isNumber).map((feature) => {
    const logs = take(feature.values, rows).map(logOf);
    return { feature, logs, knowledge: likeness(logs, sizes) };
  });
  const made = strongest(numbers, ({ knowledge }) => knowledge).filter((own) =>
    [1, 2].some((power) => {
      const factors = own.logs.map((log, place) => log - power * large[place]);
      return numbers.some(({ feature, logs, knowledge }) => {
        const { correlation, rows: count } = association(factors, logs);
        const left = 1 - correlation ** 2;
        if (!(left <= leftOver ** 2) || count < fewestRows) return false;
        // Of the three, the two that are least alike came first. A divisor and its quotient could change places.
        // Scores near 0 and 1 swamp that likeness, so the names may tell as well.
        const isProduct =
          knowledge < 0.9 * Math.min(likeness(own.logs, logs), correlation < 0 ? own.knowledge : 1) ||
          (correlation > 0 && soundsDerived(own.feature) && !soundsDerived(feature));
        return isProduct && left * spreadOf(factors) <= leftOver ** 2 * spreadOf(large) * (1 - knowledge ** 2);
      });
    }),
  );
  // Debt is just such a multiple of a score that is debt over income, so there the name must speak too.
  return made.map(({ feature }) => feature).filter((feature) => name === 'theError' || soundsDerived(feature));
}
