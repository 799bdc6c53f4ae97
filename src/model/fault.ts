import type { Interval } from './interval';

/**
 * `fault`: the truth departs from the model's own output, and a correction would save loss. `hard`: the metric is worse,
 * as that output expects. `unexplained`: it is worse for no such reason, or there is no output to expect anything from.
 */
export const findingKinds = ['fault', 'unexplained', 'hard'] as const;

export type FindingKind = (typeof findingKinds)[number];

export const failingKinds: FindingKind[] = ['fault', 'unexplained'];

/** What a forecast is about. */
export interface ForecastSubject {
  /** `being right`: with many classes, the chance that the predicted one is true. */
  of: 'class' | 'being right' | 'count' | 'number';
  label?: string;
  /** The score is no probability, so a prediction is the rate that all rows with such a score have. */
  isImplied?: true;
}

/** The mean prediction and the mean truth of some rows. */
export interface Outturn {
  rows: number;
  predicted: number;
  observed: number;
}

export const faultShapes = ['low', 'high', 'extreme', 'timid'] as const;

export interface Miscalibration extends ForecastSubject, Outturn {
  /** The predictions are too low, too high, further apart than the truth (`extreme`), or closer together (`timid`). */
  shape: (typeof faultShapes)[number];
  /** For the last two: the rows with the lower predictions, and those with the higher. */
  halves?: [Outturn, Outturn];
  loss: 'log loss' | 'Poisson deviance' | 'squared error';
}

export interface Fault extends Miscalibration {
  /** Its figures leave out the rows of stronger findings, which would hide it. */
  isApart?: true;
  /** With `isApart`: the same figures with those rows left in. */
  whole?: Outturn;
  /** In a database: what is predicted and observed is the sample's. */
  isOfSample?: true;
  /** The mean prediction once a model that is off overall has been recalibrated. The fault is measured from there. */
  recalibrated?: number;
  /** The `loss` that a shift and a slope for these rows should save on as many new rows. */
  saving: number;
  /** Of the model's whole `loss`. */
  savingShare: number;
  /** On each of all the finding's rows, with no allowance for other findings or for luck. A dismissal is held to it. */
  meanSaving?: number;
}

/** Predicted against observed, in groups of rising prediction. */
export interface CalibrationCurves extends ForecastSubject {
  inside: (Outturn & { interval: Interval | null })[];
  rest: (Outturn & { interval: Interval | null })[];
}

/** How a model does on a class that is too rare for an error rate to say much. */
export interface RareEvents {
  label: string;
  share: number;
  /** At the model's own threshold. With no row predicted as the class, there is no precision. */
  recall: number;
  precision: number | null;
  /** Where there is a score: the area under the ROC curve, and the average precision. */
  auc?: number;
  prAuc?: number;
}

export const isShift = (shape: Miscalibration['shape']): boolean => shape === 'low' || shape === 'high';
