import type { Comparison } from '../../model/audit';
import { harmOf, type MetricInfo } from '../../model/metric';
import type { AuditOptions } from '../../model/options/table';
import type { Estimate, Figures, Gap } from '../../model/subgroup';
import type { Target } from '../roles/dataset';
import { RowSet } from '../table/row-set';
import { medianOf } from '../table/statistics';
import { tallyOf, type Tally } from '../table/tally';
import type { Forecast } from './expectation/forecasts';
import { mostStrays, spreadOf, type Spread } from './outliers';
import {
  studentInterval,
  tValue,
  valueOfTotals,
  wilsonInterval,
  type Statistic,
  type Tallied,
  type Totals,
} from './statistic';
import { tailTest, type Noise, type Tail, type TailTest } from './tail-test';

export type Wanted = NonNullable<AuditOptions['direction']>;

export interface MeasureParts {
  readonly metric: MetricInfo;
  readonly statistic: Statistic;
  readonly effectFloor: number;
  readonly target: Target;
}

/**
 * A metric on one table: its direction, its estimates, its effect floor and its null. As it stands it is that of an
 * outcome with no natural zero, such as a selection rate; the other families override what differs.
 */
export class Measure {
  readonly metric: MetricInfo;
  readonly statistic: Statistic;
  readonly everyRow: RowSet;
  readonly overall: Totals;
  /** Of the proxy, over every row. */
  readonly tally: Tally;
  readonly spread: Spread;
  /** Over the rows that are no outliers. */
  readonly ordinary: Totals;
  /** Whether one value over another means anything. */
  readonly hasRatios: boolean = true;
  /** A harm matters beside another where it is at least `scale` times that, plus `margin`. */
  floor: { readonly scale: number; readonly margin: number };
  private readonly tests = new Map<number, TailTest>();

  constructor(
    { metric, statistic, effectFloor }: MeasureParts,
    centre = statistic.isProportion ? 0 : medianOf(statistic.proxy),
  ) {
    this.metric = metric;
    this.statistic = statistic;
    this.everyRow = RowSet.all(statistic.proxy.length);
    this.tally = tallyOf(statistic.proxy);
    this.overall = statistic.totals({ tally: this.tally, rows: () => this.everyRow });
    this.spread = spreadOf(statistic, centre, metric);
    const { outliers } = this.spread;
    this.ordinary = outliers.size === 0 ? this.overall : statistic.totals(this.everyRow.without(outliers));
    this.floor = { scale: 1, margin: (effectFloor - 1) * Math.sqrt(this.ordinary.variance) };
  }

  /** A proportion's interval holds only on rows enough to expect five of its rarer answer. */
  get leastForInterval(): number {
    const { numerator, defined } = this.overall;
    const rarer = Math.min(numerator, defined - numerator);
    return this.statistic.isProportion && rarer > 0 ? (5 * defined) / rarer : 0;
  }

  /** Where the values that are worse, or better, lie. */
  tails(wanted: Wanted): Tail[] {
    return [{ sign: harmOf(1, this.metric) > 0 === (wanted === 'worse') ? 1 : -1, beyondZero: false }];
  }

  /** Higher is worse. */
  harm(value: number): number {
    return harmOf(value, this.metric);
  }

  /** Whether the metric holds the row's mistake against the model. */
  blames(row: number): boolean {
    return !Number.isNaN(this.statistic.proxy[row]);
  }

  estimate(rows: RowSet | Tallied): Estimate {
    const totals = this.statistic.totals(rows);
    const value = valueOfTotals(totals);
    const intervalOf = this.statistic.isProportion ? wilsonInterval : studentInterval;
    return { rows: totals.rows, defined: totals.defined, value, interval: value === null ? null : intervalOf(totals) };
  }

  /** Against all rows, as in the paper. Far cheaper than an estimate, which a list of millions needs. */
  figures(given: RowSet | Tallied): Figures {
    const totals = this.statistic.totals(given);
    const { rows, defined } = totals;
    const value = valueOfTotals(totals);
    if (value === null) return { rows, defined, value, divergence: null, t: null };
    const divergence = value - this.overall.numerator / this.overall.denominator;
    return { rows, defined, value, divergence, t: tValue(totals, this.overall, this.statistic) };
  }

  /** Sets rows against the others of `among`. Outliers are left out of those, where one would hide any gap. */
  contrast(rows: RowSet, among = this.everyRow): Gap {
    const inside = { tally: rows.tally(this.statistic.proxy), rows: () => rows };
    const rest = this.estimate(among.without(rows).without(this.spread.outliers));
    return { ...this.figures(inside), interval: this.estimate(inside).interval, rest };
  }

  /** Without its outliers, where those are too few to be what sets the rows apart. */
  steady(rows: RowSet): RowSet {
    return rows.countShared(this.spread.outliers) > mostStrays ? rows : rows.without(this.spread.outliers);
  }

  /** The value that clears the effect floor beside rows of the value `rest`. */
  floorBeside(rest: number, tail: Tail): number {
    return this.reference(rest, tail) + tail.sign * this.floor.margin;
  }

  matters(value: number | null, rest: number | null, tail: Tail): boolean {
    return value !== null && rest !== null && value !== rest && tail.sign * (value - this.floorBeside(rest, tail)) >= 0;
  }

  /** What the rows add up to beyond rows of the value `rest`, in units of `metric.excessOf`. */
  excess(rows: RowSet, rest: number, tail: Tail): number {
    const { numerator, denominator } = this.statistic.totals(rows);
    return Math.max(0, tail.sign * (numerator - denominator * this.reference(rest, tail)));
  }

  /** The share of the whole loss that lies in some rows, for a metric that is one. */
  lossShare?(rows: RowSet): number;

  /** What the model's output says of the truth, for a metric that a correction of that output bears on. */
  forecasts(): readonly Forecast[] {
    return [];
  }

  /**
   * The value of some rows if each did as the rows of `among` with such a prediction do, and the evidence that they do
   * not, as a log-likelihood ratio. Only a loss can be high because its rows are hard.
   */
  expected?(rows: RowSet, among: RowSet): { value: number; evidence: number };

  /** The two models over all rows, for a metric that compares two. */
  comparison?(): Omit<Comparison, 'improvements'>;

  /** Made once for each tail. */
  test(tail: Tail): TailTest {
    const { proxy, boundedLoss } = this.statistic;
    const spread = boundedLoss ? { ...this.spread, reach: 1 } : this.spread;
    const test = this.tests.get(tail.sign) ?? tailTest(boundedLoss ?? proxy, spread, tail, this.noise);
    this.tests.set(tail.sign, test);
    return test;
  }

  protected get noise(): Noise {
    return this.statistic.isProportion ? { model: 'rates' } : { model: 'means', isSkewed: true };
  }

  protected reference(rest: number, { sign, beyondZero }: Tail): number {
    return beyondZero && sign * rest < 0 ? 0 : rest;
  }
}
