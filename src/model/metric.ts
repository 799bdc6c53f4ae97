export interface MetricInfo {
  /** As given to `--metric`. */
  name: string;
  /** Starts a sentence: "Error rate". */
  title: string;
  /** `share` is shown as a percentage. */
  unit: 'share' | 'number';
  /** `away`: away from zero, on either side. */
  worse: 'higher' | 'lower' | 'away';
  /** What an excess over the other rows counts: "errors", "false positives", "absolute error". */
  excessOf: string;
  /** The database cannot add it up, so every value is the sample's. Rows are still counted on the whole table. */
  isOfSample?: true;
}

export interface Metric extends MetricInfo {
  /** In a comparison, this and every other value is the model's less the baseline's. */
  overall: number | null;
  /** Rows whose outcome is defined. */
  defined: number;
  /** Rows where it is undefined because the model gave no score. */
  unscored: number;
  /** Rows so far out that they are left out of the rows that a subgroup is set against. */
  outliers: number;
  /** The overall value without those. */
  ordinary: number | null;
  /** It is no sum over rows, as AUC is not, so the ranked list was searched by a proxy. */
  isRough?: true;
  /** It is neither good nor bad in itself, so `--higher-is-better` applies. */
  isNeutral?: true;
  /** It has one outcome for each query, so `defined` counts queries. */
  isPerQuery?: true;
  /** The metrics that fit the task. */
  available: Pick<MetricInfo, 'name' | 'title'>[];
}

/** What a metric needs from a file. */
export type Need =
  | 'classes'
  | 'positiveClass'
  | 'selections'
  | 'probabilities'
  | 'numbers'
  | 'order'
  | 'column'
  | 'scores'
  | 'interval'
  | 'queries';

/** A value turned so that higher is worse. The one place that reads `worse`, for the engine and the front ends alike. */
export function harmOf(value: number, { worse }: Pick<MetricInfo, 'worse'>): number {
  return worse === 'away' ? Math.abs(value) : worse === 'higher' ? value : -value;
}

/** For a value as an audit shows it. In a comparison, that of a signed metric is already a difference of two sizes. */
export const harmOfFigure = (
  value: number,
  { metric, comparison }: { metric: MetricInfo; comparison?: object },
): number => (comparison && metric.worse === 'away' ? value : harmOf(value, metric));
