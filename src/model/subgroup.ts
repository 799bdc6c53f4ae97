import type { Onset } from './change';
import type { Condition } from './condition';
import type { Fault, FindingKind } from './fault';
import type { Interval } from './interval';
import { leastReportedRows, leastUnits } from './limits';

export interface Estimate {
  rows: number;
  /** Rows whose outcome is defined. With none, there is no value. */
  defined: number;
  value: number | null;
  interval: Interval | null;
  /** How many of each of `Roles.units` the defined rows come from. */
  units?: number[];
}

export interface Figures extends Omit<Estimate, 'interval' | 'units'> {
  /** The value less that of all rows. */
  divergence: number | null;
  t: number | null;
}

export interface Subgroup extends Figures {
  conditions: Condition[];
}

/** Each model's own value of the metric, in a comparison. */
export interface Sides {
  model: number | null;
  baseline: number | null;
}

/** Some rows set against others. */
export interface Gap extends Figures, Pick<Estimate, 'interval' | 'units'> {
  /** Without outliers, where one would hide any gap. */
  rest: Estimate;
  /**
   * Where the rows hold outliers, which `value` counts and `rest` does not: both sides by one rule. Both keep their
   * outliers where those set the rows apart, and otherwise both lose them. `leftOut` counts what the two have lost.
   */
  alike?: Estimate & { rest: Estimate; leftOut: number };
  sides?: Sides;
}

/** With the figures that can be set against each other. */
export const measuredAlike = <Some extends Gap>(gap: Some): Some => ({ ...gap, ...gap.alike });

/** A subgroup set against the other rows. */
export interface Contrast extends Subgroup, Gap {}

export interface Finding extends Contrast {
  kind: FindingKind;
  /** It is about missing predictions, so its figures are of `Audit.missing`'s metric and rows. */
  isMissing?: true;
  /** With `isMissing`: it is the truth that they lack, and the figures are of `Audit.unlabelled`. */
  lacksTruth?: true;
  /** Against a reference: the metric on the same subgroup's rows there, which is what it was judged by. */
  was?: Estimate;
  onset?: Onset;
  /** For the kind `fault`. Its saving leaves out the rows of stronger findings, and so do its figures where those would hide it. */
  fault?: Fault;
  /** The metric on rows like those that it is shown by, if they did as all rows with such predictions do. */
  expected?: number;
  value: number;
  divergence: number;
  t: number;
  interval: Interval;
  /**
   * Its rows outside the stronger findings against the rows outside all findings, which is what it was judged on.
   * Given where its figures against all other rows would hide the gap.
   */
  apart?: Gap;
  /** Defined rows times the gap to the other rows' value, from `apart` where that is given, in units of `Metric.excessOf`. Never negative. */
  excess: number;
  /** The same from the figures of `alike`, where those are given. */
  excessAlike?: number;
  /** Its share of all errors, for a metric that is a loss. */
  lossShare: number | null;
  /** Other wordings of nearly the same rows; `overlap` is the Jaccard index. */
  alternatives: { conditions: Condition[]; rows: number; overlap: number }[];
  /** A part that is clearly worse still. Its conditions are complete, and its `rest` is the rest of the finding. */
  pocket?: Contrast;
  /**
   * The most frequent mistake, with more than two classes. In sets of labels, one that is missed has no `prediction` and
   * one that is added no `truth`, and `of` counts the rows on which it could have been.
   */
  confusion?: { truth: string | null; prediction: string | null; rows: number; of?: number };
}

export interface NamedGroup extends Estimate {
  conditions: Condition[];
  /** The others are set against it. A comparison has none, as each group is set against the baseline on its own rows. */
  isReference?: true;
  /** It is `worse`, and lies inside a group of fewer columns that is too. */
  isImplied?: true;
  /** It is `worse` not than the reference, but than this `better` group. */
  trails?: Pick<NamedGroup, 'conditions' | 'value'>;
  /** It is `similar`, since it is surely not worse, but its value is past the effect floor on the good side. */
  seemsBetter?: true;
  sides?: Sides;
  /** Its value over the reference's or the baseline's, where both exist and the ratio has a meaning. */
  ratio: number | null;
  /** `too-few` is no pass: there are too few rows to judge. */
  verdict: 'reference' | 'better' | 'similar' | 'worse' | 'too-few';
}

/** One of the units that do worst. */
export interface WorstUnit extends Pick<Estimate, 'rows' | 'value'> {
  /** Its id, the values that its rows share, or its first time. */
  label: string;
}

/** Every group of one protected column, or of an intersection of several. */
export interface NamedGroups {
  columns: string[];
  groups: NamedGroup[];
}

export const hasEnoughUnits = ({ units = [] }: Pick<Estimate, 'units'>): boolean =>
  units.every((count) => count >= leastUnits);

const leastJudged = 30;

/** Whether a named group is large enough for its interval to be trusted. */
export const canBeJudged = (group: Pick<Estimate, 'defined' | 'units' | 'value' | 'interval'>): boolean =>
  group.interval !== null && group.value !== null && group.defined >= leastJudged && hasEnoughUnits(group);

/** In a report: it has a value, which rests on too few rows to be shared. */
export const isWithheld = ({ defined, value }: Pick<Estimate, 'defined' | 'value'>): boolean =>
  value === null && defined > 0 && defined < leastReportedRows;
