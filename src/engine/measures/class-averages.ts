import { min, sum } from 'd3-array';
import { countCodes } from '../table/statistics';
import type { Codes } from '../table/table';
import { agreementOutcomes } from './row-outcomes';
import { roughStatistic, type Solver, type Statistic } from './statistic';

/**
 * The mean, over the classes that some rows have, of each class's right rows over its size. That is its true rows for
 * recall. For F1 it is the mean of its true and its predicted rows, so a prediction has the share `predictedShare` in it.
 */
export function classAverage(
  { truth, predicted, classCount }: { truth: Codes; predicted: Codes; classCount: number },
  predictedShare: 0 | 0.5,
  weights?: Float64Array,
): Statistic {
  const solve: Solver = (rows) => {
    const [hits, sizes] = [new Float64Array(classCount), new Float64Array(classCount)];
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const weight = weights ? weights[row] : 1;
      sizes[truth[row]] += weight * (1 - predictedShare);
      sizes[predicted[row]] += weight * predictedShare;
      if (truth[row] === predicted[row]) hits[truth[row]] += weight;
    }
    const classes = sum(sizes, (size) => +(size > 0));
    const rates = hits.map((own, code) => own / sizes[code] || 0);
    const steps = sizes.map((size) => size && 1 / (size * classes));
    const slopes = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) {
      const [actual, guess] = [truth[rows[index]], predicted[rows[index]]];
      slopes[index] =
        (+(actual === guess) - rates[actual] * (1 - predictedShare)) * steps[actual] -
        rates[guess] * predictedShare * steps[guess];
    }
    return { value: sum(rates) / classes, slopes };
  };
  return {
    ...roughStatistic(solve, truth.length, weights),
    outcomes: agreementOutcomes(truth, predicted, 1),
    isShare: true,
    rarerRows: (rows) => min(countCodes(truth, classCount, rows), (count) => count || undefined) ?? 0,
  };
}
