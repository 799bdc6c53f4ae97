import { UserError } from '../../model/message';
import { describeRange } from '../../model/notation';
import type { Consequent, RuleTarget } from '../../model/rules';
import { agreementOutcomes, pairOutcomes } from '../measures/row-outcomes';
import type { ClassTarget, Dataset } from '../roles/dataset';
import { barEdges, binValues, boundsOfBin, countInBins } from '../table/bins';
import { countCodes } from '../table/statistics';
import { valuesAt, type Codes } from '../table/table';
import { shortEdges } from './items';
import { kMeansEdges } from './k-means';

/** The prediction or the truth, in bins. */
export interface BinnedColumn {
  /** By row of the table. */
  readonly binOfRow: Codes;
  /** By bin, its training rows. */
  readonly counts: Uint32Array;
  /** For numbers. */
  readonly values?: Float64Array;
}

export interface BinnedTarget {
  readonly bins: readonly { readonly consequent: Consequent; readonly label: string; readonly trueLabel: string }[];
  readonly predicted: BinnedColumn;
  /** `errors` is by row the absolute error, or 1 for a wrong class.  */
  readonly truth?: BinnedColumn & { readonly errors: Float64Array };
  readonly histogram?: RuleTarget['histogram'];
}

function binnedColumn(binOfRow: Codes, binCount: number, rows: Uint32Array): BinnedColumn {
  return { binOfRow, counts: countCodes(binOfRow, binCount, rows) };
}

function binClasses({ classes, model, truth }: ClassTarget, rows: Uint32Array): BinnedTarget {
  return {
    bins: classes.map((label) => ({ consequent: { in: [label] }, label, trueLabel: label })),
    predicted: binnedColumn(model.predicted, classes.length, rows),
    truth: truth && {
      ...binnedColumn(truth, classes.length, rows),
      errors: agreementOutcomes(truth, model.predicted, 0),
    },
  };
}

/** Each of the `rows` must have been judged. */
function binAnswers(mistakes: Float64Array, rows: Uint32Array): BinnedTarget {
  const bins = ['right', 'wrong'].map((label) => ({ consequent: { in: [label] }, label, trueLabel: label }));
  return { bins, predicted: binnedColumn(Uint8Array.from(mistakes), bins.length, rows) };
}

function binNumbers(
  [name, truthName]: string[],
  columns: readonly Float64Array[],
  rows: Uint32Array,
  bins: number,
): BinnedTarget {
  const trained = columns.map((values) => valuesAt(values, rows));
  const edges = kMeansEdges(trained[0], bins);
  const binned = columns.map((values) => binValues(values, edges));
  const bars = barEdges(trained);
  const counts = trained.map((values) => countInBins(values, bars));
  const short = shortEdges(edges, binned);
  const labelOf = (of: string, bin: number): string =>
    edges.length === 0 ? `any ${of}` : describeRange(of, boundsOfBin(short, bin));
  const [predicted, truth] = binned.map(({ codes }, side) => {
    for (let row = 0; row < codes.length; row++) codes[row]--;
    return { ...binnedColumn(codes, edges.length + 1, rows), values: columns[side] };
  });
  return {
    bins: Array.from(predicted.counts, (_, bin) => ({
      consequent: boundsOfBin(edges, bin),
      label: labelOf(name, bin),
      trueLabel: labelOf(truthName, bin),
    })),
    predicted,
    truth: truth && {
      ...truth,

      errors: pairOutcomes(columns[0], columns[1], (a, b) => Math.abs(a - b)),
    },
    histogram: { edges: bars, prediction: counts[0], truth: counts[1] ?? null },
  };
}

/** The bins come from the predictions on `rows`. A ranking's scores are not on the truth's scale, so it has no truth. */
export function binTarget({ target, roles }: Dataset, rows: Uint32Array, bins: number): BinnedTarget {
  if (target.kind === 'outcome' && target.areMistakes) return binAnswers(target.values, rows);
  if (target.kind === 'outcome') throw new UserError('rulesNeedModel', [], 'prediction');
  if (target.kind === 'classes') return binClasses(target, rows);
  const columns = target.truth && roles.task !== 'ranking' ? [target.model, target.truth] : [target.model];
  return binNumbers([roles.prediction ?? roles.score ?? 'prediction', roles.truth ?? 'truth'], columns, rows, bins);
}
