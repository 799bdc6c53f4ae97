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
  /** The metrics that fit the task. */
  available: Pick<MetricInfo, 'name' | 'title'>[];
}

/** What a metric needs from a file. */
export type Need = 'classes' | 'positiveClass' | 'selections' | 'probabilities' | 'numbers' | 'order' | 'column';

/** A value turned so that higher is worse. The one place that reads `worse`, for the engine and the front ends alike. */
export function harmOf(value: number, { worse }: Pick<MetricInfo, 'worse'>): number {
  return worse === 'away' ? Math.abs(value) : worse === 'higher' ? value : -value;
}
