import { harmOf } from '../../model/metric';
import type { Target } from '../roles/dataset';
import { sandwichOf } from '../table/design';
import { RowSet } from '../table/row-set';
import { decode } from '../table/table';
import { tallyOf, weightedTally } from '../table/tally';
import { smoothedRate, surplusOverBands, tallyBands } from './expectation/bands';
import { forecastsOf, type Forecast } from './expectation/forecasts';
import { Measure, type MeasureParts, type Wanted } from './measure';
import { meanOfTotals, type Fraction } from './statistic';
import type { Noise, Tail } from './tail-test';

/** Never negative and lower is better; or a share of successes, which is judged as the share of failures. */
export class PlainLossMeasure extends Measure {
  /** The value that has no loss. */
  protected readonly ideal = harmOf(1, this.metric) > 0 ? 0 : 1;

  constructor(parts: MeasureParts) {
    super(parts, 0);
  }

  override harm(value: number): number {
    return this.ideal + super.harm(value);
  }

  override blames(row: number): boolean {
    return this.harm(this.statistic.outcomes[row]) > 0;
  }

  override floorBeside(rest: number, { sign }: Tail): number {
    return this.ideal + (rest - this.ideal) * this.effectFloor ** super.harm(sign);
  }

  override lossShare(rows: RowSet | Fraction, whole: Fraction = this.overall): number | null {
    const lossOf = ({ numerator, denominator }: Fraction): number => numerator - this.ideal * denominator;
    return this.statistic.isRough
      ? null
      : Math.abs(lossOf(rows instanceof RowSet ? this.statistic.totals(rows) : rows) / lossOf(whole));
  }

  protected override get noise(): Noise {
    return this.statistic.isProportion || this.ideal > 0 ? super.noise : { model: 'scales' };
  }
}

/** A loss that is high where the model's own output says that the rows are hard. */
export class LossMeasure extends PlainLossMeasure {
  private readonly target: Target;

  constructor(parts: MeasureParts) {
    super(parts);
    this.target = parts.target;
  }

  override forecasts(): readonly Forecast[] {
    return forecastsOf(this.target, this.design);
  }

  override expected(rows: RowSet, among: RowSet): { value: number; evidence: number } {
    const { statistic, design } = this;
    const [own, others] = [rows, among].map((set) => set.without(this.spread.outliers));
    const [{ spreads, observed }] = this.forecasts();
    const totals = statistic.totals(own);
    const mean = meanOfTotals(totals) ?? NaN;
    if (statistic.expectedBy) {
      const rates = tallyBands(spreads, observed, others, design.weights).map(smoothedRate);
      const value = statistic.expectedBy(decode(spreads.codes, rates, observed.slice()), own.indices());
      return { value, evidence: this.evidenceOf(mean - value, statistic.influences(own.indices()), own) };
    }
    const surplus = surplusOverBands(spreads, statistic.linear, others, design.weights);
    const { sum } = weightedTally(surplus, own.indices(), design.weights);
    const perRow =
      this.overall.denominator / weightedTally(statistic.linear, this.everyRow.indices(), design.weights).defined;
    const terms = Float64Array.from(own.indices()).map((row) => surplus[row] * (design.weights?.[row] ?? 1));
    return {
      value: statistic.link.value(mean - (sum * perRow) / totals.denominator),
      evidence: this.evidenceOf(sum, terms, own),
    };
  }

  /** Of a gap, from what each of these rows adds to it. */
  private evidenceOf(gap: number, terms: Float64Array, rows: RowSet): number {
    const { units } = this.design;
    const { sum, squares, defined } = tallyOf(terms);
    const clustered =
      units.length > 0
        ? sandwichOf(
            terms.map((term) => term - sum / defined),
            rows.indices(),
            { units },
          ).variance
        : 0;
    return gap ** 2 / (2 * Math.max(squares, clustered)) || 0;
  }
}

/** Zero is ideal, as for bias and calibration. */
export class SignedMeasure extends Measure {
  override readonly hasRatios = false;
  private readonly target: Target;

  constructor(parts: MeasureParts) {
    super(parts, 0);
    this.target = parts.target;
  }

  override forecasts(): readonly Forecast[] {
    return forecastsOf(this.target, this.design);
  }

  override tails(wanted: Wanted): Tail[] {
    if (wanted === 'better') return [{ sign: this.overall.numerator > 0 ? -1 : 1, beyondZero: false }];
    return ([1, -1] as const).map((sign) => ({ sign, beyondZero: true }));
  }

  /** Passing zero and going further out on the other side is not better. */
  override matters(value: number | null, rest: number | null, tail: Tail): boolean {
    return super.matters(value, rest, tail) && (tail.beyondZero || Math.abs(value ?? 0) < Math.abs(rest ?? 0));
  }
}
