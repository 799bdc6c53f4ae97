import type { MetricInfo } from '../../model/metric';

/**
 * Decides the score, the chance test and the effect floor of findings.
 * - `loss`: never negative and lower is better; or, with `worse: 'lower'`, a share whose complement is the loss.
 * - `signed`: zero is ideal, as for bias and calibration.
 * - `paired`: the model's outcome less the baseline's.
 * - `free`: no natural zero or loss, as for a selection rate, exposure or `--outcome`.
 */
export type OutcomeKind = 'loss' | 'signed' | 'paired' | 'free';

export interface Outcome {
  readonly metric: MetricInfo;
  readonly kind: OutcomeKind;
  /** One finite number a row, or NaN where the outcome is undefined. */
  readonly values: Float64Array;
  /** Every defined value is 0 or 1. */
  readonly isBinary: boolean;
  /** In a comparison: each model's own outcomes. */
  readonly sides?: { readonly model: Float64Array; readonly baseline: Float64Array };
  readonly available: readonly Pick<MetricInfo, 'name' | 'title'>[];
  readonly notices: readonly string[];
}
