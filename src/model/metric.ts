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
  /** The metrics that fit the task. */
  available: Pick<MetricInfo, 'name' | 'title'>[];
}
