import type { Contribution } from './audit';
import type { Timeline } from './change';
import type { Condition } from './condition';
import type { CalibrationCurves } from './fault';
import type { Contrast, Figures } from './subgroup';

export interface LatticeNode extends Pick<Figures, 'rows' | 'value' | 'divergence'> {
  /** Indices into the subgroup's terms. */
  terms: number[];
}

export interface Corrective {
  /** The added term. */
  conditions: Condition[];
  /** The figures of the subgroup with that term added. */
  rows: number;
  value: number | null;
  divergence: number;
  drop: number;
}

/** `counts[truth][prediction]` inside the subgroup and among the other rows. */
export interface Confusion {
  kind: 'confusion';
  classes: string[];
  /** How many further classes share a last line and column, if any. */
  others: number;
  inside: number[][];
  rest: number[][];
}

/** Histograms over the same `edges`; a bin holds its upper edge, and the outer bins also hold what lies beyond them. */
export interface Distribution {
  kind: 'distribution';
  /** The column or metric that it is of; null for the residuals. */
  of: string | null;
  edges: number[];
  inside: number[];
  rest: number[];
}

export interface HeatAxis {
  feature: string;
  bins: { label: string; conditions: Condition[] }[];
}

/** Over all audited rows, so that the subgroup shows against its surroundings. Indexed `cells[y][x]`. */
export interface HeatMap {
  x: HeatAxis;
  y: HeatAxis;
  cells: { rows: number; defined: number; value: number | null; inside: number }[][];
}

export interface Explanation {
  /** Its conditions come back with their labels made anew, so a caller may move a bound and ignore the label. */
  subgroup: Contrast;
  /** One entry a term. The values add up to the divergence. Empty where there is none. */
  shapley: Contribution[];
  /** Every subset of the terms, shortest first. */
  lattice: LatticeNode[];
  corrective: Corrective[];
  breakdown: Confusion | Distribution;
  /** Where the model's output says what to expect. */
  calibration?: CalibrationCurves;
  /** Where the table has a date. With a reference, it spans those rows too. */
  timeline?: Timeline;
  /** Over the two features that matter most to the subgroup. Null with fewer than two features. */
  heatMap: HeatMap | null;
  /** For each numeric or date column of the conditions: ascending values that a bound can be moved to. */
  stops: { column: string; values: number[] }[];
}

export interface RowPage {
  /** Truth and prediction first. */
  columns: string[];
  total: number;
  offset: number;
  /** Worst first. `row` counts the file's data rows from 1; a null cell is missing. */
  rows: { row: number; outcome: number | null; cells: (string | null)[] }[];
}
