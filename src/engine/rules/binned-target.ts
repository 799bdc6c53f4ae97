import type { Consequent, RuleTarget } from '../../model/rules';
import { UserError } from '../../model/user-error';
import { describeRange } from '../../model/wording';
import { agreementOutcomes, pairOutcomes } from '../measures/row-outcomes';
import type { ClassTarget, Dataset } from '../roles/dataset';
import { countCodes } from '../table/statistics';
import type { Codes } from '../table/table';
import { valuesAt } from '../table/take-rows';
import { kMeansEdges } from './k-means';
import { binValues, boundsOf, shortEdges } from './number-bins';

/** The prediction or the truth, in bins. */
export interface BinnedColumn {
  /** By row of the table. */
  readonly binOfRow: Codes;
  /** By bin, its training rows. */
  readonly counts: Uint32Array;
}

export interface BinnedTarget {
  readonly bins: readonly { readonly consequent: Consequent; readonly label: string }[];
  readonly predicted: BinnedColumn;
  /** `errors` is by row the absolute error, or 1 for a wrong class. `values` is there for numbers. */
  readonly truth?: BinnedColumn & { readonly errors: Float64Array; readonly values?: Float64Array };
  readonly histogram?: RuleTarget['histogram'];
}

const histogramBars = 40;

function sideOf(binOfRow: Codes, binCount: number, rows: Uint32Array): BinnedColumn {
  return { binOfRow, counts: countCodes(binOfRow, binCount, rows) };
}

function binClasses({ classes, model, truth }: ClassTarget, rows: Uint32Array): BinnedTarget {
  return {
    bins: classes.map((label) => ({ consequent: { in: [label] }, label })),
    predicted: sideOf(model.predicted, classes.length, rows),
    truth: truth && { ...sideOf(truth, classes.length, rows), errors: agreementOutcomes(truth, model.predicted, 0) },
  };
}

function histogramOf(sides: readonly Float64Array[]): RuleTarget['histogram'] {
  let [low, high] = [Infinity, -Infinity];
  for (const values of sides) {
    for (let row = 0; row < values.length; row++) {
      if (values[row] < low && values[row] > -Infinity) low = values[row];
      if (values[row] > high && values[row] < Infinity) high = values[row];
    }
  }
  const width = (high - low) / histogramBars;
  if (!(width > 0 && width < Infinity)) return undefined;
  const [prediction, truth = null] = sides.map((values) => {
    const counts = new Uint32Array(histogramBars);
    for (let row = 0; row < values.length; row++)
      counts[Math.max(0, Math.min(histogramBars - 1, Math.floor((values[row] - low) / width)))]++;
    return [...counts];
  });
  return { edges: [...prediction.map((_, bar) => low + bar * width), high], prediction, truth };
}

function binNumbers(name: string, sides: readonly Float64Array[], rows: Uint32Array, bins: number): BinnedTarget {
  const trained = sides.map((values) => valuesAt(values, rows));
  const edges = kMeansEdges(trained[0], bins);
  const binned = sides.map((values) => binValues(values, edges));
  const short = shortEdges(binned);
  const [predicted, truth] = binned.map(({ codes }) => {
    for (let row = 0; row < codes.length; row++) codes[row]--;
    return sideOf(codes, edges.length + 1, rows);
  });
  return {
    bins: Array.from(predicted.counts, (_, bin) => ({
      consequent: boundsOf(edges, bin),
      label: edges.length === 0 ? `any ${name}` : describeRange(name, boundsOf(short, bin)),
    })),
    predicted,
    truth: truth && { ...truth, values: sides[1], errors: pairOutcomes(sides[0], sides[1], (a, b) => Math.abs(a - b)) },
    histogram: histogramOf(trained),
  };
}

/** The bins come from the predictions on `rows`. A ranking's scores are not on the truth's scale, so it has no truth. */
export function binTarget({ target, roles }: Dataset, rows: Uint32Array, bins: number): BinnedTarget {
  if (target.kind === 'outcome')
    throw new UserError("Rules explain a model's predictions. Name them with --prediction.");
  if (target.kind === 'classes') return binClasses(target, rows);
  const sides = target.truth && roles.task !== 'ranking' ? [target.model, target.truth] : [target.model];
  return binNumbers(roles.prediction ?? roles.score ?? 'prediction', sides, rows, bins);
}
