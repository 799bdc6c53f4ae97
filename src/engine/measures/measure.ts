import type { Comparison } from '../../model/audit';
import { harmOf, type MetricInfo } from '../../model/metric';
import type { AuditOptions } from '../../model/options/table';
import type { Estimate, Figures, Gap, Sides } from '../../model/subgroup';
import type { Target } from '../roles/dataset';
import { countUnits, isSimple, sandwichOf, type Design } from '../table/design';
import { RowSet } from '../table/row-set';
import { medianOf } from '../table/statistics';
import { tallyOf, varianceOf, type Tally } from '../table/tally';
import type { Forecast } from './expectation/forecasts';
import { farBeyond, gathersOutliers, spreadOf, type Spread } from './outliers';
import { intervalOf, tValue } from './intervals';
import { meanOfTotals, valueOf, type Fraction, type Statistic, type Tallied, type Totals } from './statistic';
import { tailTest, type Noise, type Tail, type TailTest } from './tail-test';

export type Wanted = NonNullable<AuditOptions['direction']>;

export interface MeasureParts {
  readonly metric: MetricInfo;
  readonly statistic: Statistic;
  readonly effectFloor: number;
  readonly target: Target;
  readonly design: Design;
}

/** Two standard errors, as a log-likelihood ratio. */
const someEvidence = 2;

/**
 * A metric on one table: its direction, its estimates, its effect floor and its null. As it stands it is that of an
 * outcome with no natural zero, such as a selection rate; the other families override what differs.
 */
export class Measure {
  readonly metric: MetricInfo;
  readonly statistic: Statistic;
  readonly design: Design;
  readonly everyRow: RowSet;
  readonly overall: Totals;
  /** Of the proxy, over every row. */
  readonly tally: Tally;
  readonly spread: Spread;
  /** Over the rows that are no outliers. */
  readonly ordinary: Totals;
  /** Whether one of the metric's own values over another means anything. */
  readonly hasRatios: boolean = true;
  protected readonly effectFloor: number;
  /** The gap that matters, where no ratio means anything. */
  protected margin: number;
  private readonly tests = new Map<string, TailTest>();

  constructor(
    { metric, statistic, effectFloor, design }: MeasureParts,
    centre = statistic.isProportion ? 0 : medianOf(statistic.linear),
  ) {
    this.metric = metric;
    this.statistic = statistic;
    this.design = design;
    this.effectFloor = effectFloor;
    this.everyRow = RowSet.all(statistic.proxy.length);
    this.tally = tallyOf(statistic.proxy);
    this.overall = statistic.totals({ tally: this.tally, rows: () => this.everyRow });
    this.spread = spreadOf(statistic, centre, metric);
    const { outliers } = this.spread;
    this.ordinary = outliers.size === 0 ? this.overall : statistic.totals(this.everyRow.without(outliers));
    this.margin = (effectFloor - 1) * Math.sqrt(varianceOf(this.everyRow.without(outliers).tally(statistic.linear)));
  }

  /** A proportion's interval holds only on rows enough to expect five of its rarer answer. */
  get leastForInterval(): number {
    const mean = meanOfTotals(this.overall) ?? 0;
    const rarer = Math.min(mean, 1 - mean);
    return this.statistic.isProportion && rarer > 0 ? 5 / rarer : 0;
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

  valueOf(totals: Totals): number | null {
    return valueOf(this.statistic, totals);
  }

  estimate(given: RowSet | Tallied): Estimate {
    const { statistic, design } = this;
    const totals = statistic.totals(given);
    const rows = (): RowSet => (given instanceof RowSet ? given : given.rows());
    return {
      ...{ rows: totals.rows, defined: totals.defined, value: this.valueOf(totals) },
      interval: intervalOf(statistic, totals, rows, design),
      ...(design.units.length > 0 && { units: this.unitsIn(rows()) }),
    };
  }

  /** How many of each kind of unit the defined rows come from. */
  unitsIn(rows: RowSet): number[] {
    const { units } = this.design;
    const defined =
      units.length > 0 ? rows.indices().filter((row) => !Number.isNaN(this.statistic.proxy[row])) : new Uint32Array();
    return units.map((unit) => countUnits(unit, defined));
  }

  /** Against all rows, as in the paper. Far cheaper than an estimate, which a list of millions needs. */
  figures(given: RowSet | Tallied): Figures {
    const totals = this.statistic.totals(given);
    const { rows, defined } = totals;
    const value = this.valueOf(totals);
    if (value === null) return { rows, defined, value, divergence: null, t: null };
    const divergence = value - Number(this.valueOf(this.overall));
    return { rows, defined, value, divergence, t: tValue(totals, this.overall, this.statistic) };
  }

  /** Sets rows against the others of `among`. */
  contrast(rows: RowSet, among = this.everyRow, estimateOwn = (own: RowSet) => this.estimate(own)): Gap {
    const others = among.without(rows);
    const gap = {
      ...{ ...this.figures(rows), ...estimateOwn(rows) },
      rest: this.estimate(others.without(this.spread.outliers)),
      ...(this.sides && { sides: this.sides(rows) }),
    };
    if (rows.isDisjointFrom(this.spread.outliers)) return gap;
    const aside = this.outliersBeside(rows);
    const [rest, leftOut] = [this.estimate(others.without(aside)), among.or(rows).countShared(aside)];
    return { ...gap, alike: { ...estimateOwn(rows.without(aside)), rest, leftOut } };
  }

  /** The same against all others. Rows of a single unit have no interval that speaks for other units, and get one that speaks for theirs. */
  contrastWithin(rows: RowSet): Gap {
    return this.contrast(rows, this.everyRow, (own) => {
      const estimate = this.estimate(own);
      if (estimate.interval) return estimate;
      const units = this.design.units.filter((_, index) => Number(estimate.units?.[index]) > 1);
      const interval = intervalOf(this.statistic, this.statistic.totals(own), () => own, { ...this.design, units });
      return { ...estimate, interval };
    });
  }

  /** Without its outliers, unless those are what sets the rows apart. */
  steady(rows: RowSet): RowSet {
    return gathersOutliers(rows, this.spread) ? rows : rows.without(this.spread.outliers);
  }

  /** What both sides leave out when these rows are set against others. */
  outliersBeside(rows: RowSet): RowSet {
    const { spread, statistic } = this;
    const keepsOwn = gathersOutliers(rows, spread) || 2 * rows.countShared(spread.outliers) > rows.size;
    return keepsOwn ? farBeyond(rows, spread, statistic) : spread.outliers;
  }

  /** The value that clears the effect floor beside rows of the value `rest`. A rate, or its complement, does so by its ratio. */
  floorBeside(rest: number, tail: Tail): number {
    const { sign } = tail;
    if (!this.statistic.isProportion) return this.reference(rest, tail) + sign * this.margin;
    const gaps = [rest * (this.effectFloor ** sign - 1), (1 - rest) * (this.effectFloor ** -sign - 1)];
    return rest + sign * Math.min(...gaps.map(Math.abs));
  }

  matters(value: number | null, rest: number | null, tail: Tail): boolean {
    return value !== null && rest !== null && value !== rest && tail.sign * (value - this.floorBeside(rest, tail)) >= 0;
  }

  /**
   * Whether the exact values of some rows and of the `others` bear out what a search of their proxy found. A rough proxy
   * proves nothing, so its rows must reach the `chanceLevel` on their own.
   */
  bearsOut(rows: RowSet, others: RowSet, tail: Tail, chanceLevel: number): boolean {
    return (!this.statistic.isRough && isSimple(this.design)) || this.shows(rows, others, tail, chanceLevel);
  }

  /** The same for rows that were found by something other than this metric. */
  shows(rows: RowSet, others: RowSet, tail: Tail, chanceLevel: number): boolean {
    return this.evidence(rows, others, tail) > (this.statistic.isRough ? chanceLevel : someEvidence);
  }

  /** Half the square of the exact gap's t, as a log-likelihood ratio; 0 where it lies on the other side or is undefined. */
  evidence(rows: RowSet, others: RowSet, tail: Tail): number {
    const { statistic, design } = this;
    const rest = others.without(rows).without(this.spread.outliers);
    const [mean, restMean] = [rows, rest].map((set) => meanOfTotals(statistic.totals(set)) ?? NaN);
    const reference = this.reference(restMean, tail);
    const parts = (reference === restMean ? [rows, rest] : [rows]).map((set) => set.indices());
    const [indices, influences] = [
      new Uint32Array(rows.size + rest.size),
      new Float64Array(rows.size + rest.size).fill(NaN),
    ];
    parts.forEach((part, side) => {
      indices.set(part, side * rows.size);
      influences.set(
        statistic.influences(part).map((influence) => (side ? -influence : influence)),
        side * rows.size,
      );
    });
    return (
      Math.max(0, tail.sign * (mean - reference)) ** 2 / (2 * sandwichOf(influences, indices, design).variance) || 0
    );
  }

  /** What the rows add up to beyond rows of the value `rest`, in units of `metric.excessOf`. */
  excess(rows: RowSet | Fraction, rest: number, tail: Tail): number {
    const { numerator, denominator } = rows instanceof RowSet ? this.statistic.totals(rows) : rows;
    return Math.max(0, tail.sign * (numerator - denominator * this.statistic.link.mean(this.reference(rest, tail))));
  }

  /** The share of the whole loss that lies in some rows, for a metric that is one. */
  lossShare?(rows: RowSet | Fraction, whole?: Fraction): number | null;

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

  /** Each model's own value, in a comparison. */
  sides?(rows: RowSet): Sides;

  /** Made once for each tail. It has the weights, and knows nothing of the units. */
  test(tail: Tail): TailTest {
    const key = [tail.sign, tail.lean].join();
    const test = this.tests.get(key) ?? this.plainTest(tail).weighedBy(this.design.stabilised);
    this.tests.set(key, test);
    return test;
  }

  protected plainTest(tail: Tail): TailTest {
    const { linear, boundedLoss } = this.statistic;
    return tailTest(boundedLoss ?? linear, boundedLoss ? { ...this.spread, reach: 1 } : this.spread, tail, this.noise);
  }

  protected get noise(): Noise {
    return this.statistic.isProportion ? { model: 'rates' } : { model: 'means', isSkewed: true };
  }

  protected reference(rest: number, { sign, beyondZero }: Tail): number {
    return beyondZero && sign * rest < 0 ? 0 : rest;
  }
}
