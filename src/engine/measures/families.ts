import type { Comparison } from '../../model/audit';
import { harmOf } from '../../model/metric';
import type { Gap, Sides } from '../../model/subgroup';
import type { Target } from '../roles/dataset';
import type { RowSet } from '../table/row-set';
import { surplusOverBands } from './expectation/bands';
import { forecastsOf, type Forecast } from './expectation/forecasts';
import { Measure, type MeasureParts, type Wanted } from './measure';
import { pairOutcomes } from './row-outcomes';
import { meanStatistic, valueOfTotals, type Statistic, type Totals } from './statistic';
import type { Noise, Tail } from './tail-test';

/** Sets one model's output against the truth. */
class ModelMeasure extends Measure {
  private readonly target: Target;

  constructor(parts: MeasureParts) {
    super(parts, 0);
    this.target = parts.target;
  }

  override forecasts(): readonly Forecast[] {
    return forecastsOf(this.target);
  }
}

/** Never negative and lower is better; or a share of successes, which is judged as the share of failures. */
export class LossMeasure extends ModelMeasure {
  /** The value that has no loss. */
  private readonly ideal = harmOf(1, this.metric) > 0 ? 0 : 1;

  constructor(parts: MeasureParts) {
    super(parts);
    this.floor = { scale: parts.effectFloor, margin: 0 };
  }

  override harm(value: number): number {
    return this.ideal + super.harm(value);
  }

  override blames(row: number): boolean {
    return this.harm(this.statistic.outcomes[row]) > 0;
  }

  override floorBeside(rest: number, { sign }: Tail): number {
    return this.ideal + (rest - this.ideal) * this.floor.scale ** super.harm(sign);
  }

  override lossShare(rows: RowSet): number {
    const lossOf = ({ numerator, denominator }: Totals): number => numerator - this.ideal * denominator;
    return Math.abs(lossOf(this.statistic.totals(rows)) / lossOf(this.overall));
  }

  override expected(rows: RowSet, among: RowSet): { value: number; evidence: number } {
    const { proxy } = this.statistic;
    const own = rows.without(this.spread.outliers);
    const { sum, squares } = surplusOverBands(
      this.forecasts()[0].bands,
      proxy,
      among.without(this.spread.outliers),
    )(own);
    const { numerator, denominator } = this.statistic.totals(own);
    const perRow = this.overall.denominator / this.overall.defined;
    return { value: (numerator - sum * perRow) / denominator, evidence: sum ** 2 / (2 * squares) || 0 };
  }

  protected override get noise(): Noise {
    return this.statistic.isProportion || this.ideal > 0 ? super.noise : { model: 'scales' };
  }
}

/** Zero is ideal, as for bias and calibration. */
export class SignedMeasure extends ModelMeasure {
  override readonly hasRatios = false;

  override tails(wanted: Wanted): Tail[] {
    if (wanted === 'better') return [{ sign: this.overall.numerator > 0 ? -1 : 1, beyondZero: false }];
    return ([1, -1] as const).map((sign) => ({ sign, beyondZero: true }));
  }

  /** Passing zero and going further out on the other side is not better. */
  override matters(value: number | null, rest: number | null, tail: Tail): boolean {
    return super.matters(value, rest, tail) && (tail.beyondZero || Math.abs(value ?? 0) < Math.abs(rest ?? 0));
  }
}

/** On each row, the model's outcome less the baseline's. */
export class PairedMeasure extends Measure {
  override readonly hasRatios = false;
  private readonly models: Statistic[];

  constructor({ statistic: model, ...parts }: MeasureParts, baseline: Statistic) {
    const differences = pairOutcomes(model.outcomes, baseline.outcomes, (own, other) => own - other);
    super({ ...parts, statistic: meanStatistic(differences) }, 0);
    // Both cover the same rows, so that their means differ by the mean of the differences.
    this.models = [model, baseline].map(({ outcomes }) =>
      meanStatistic(pairOutcomes(outcomes, differences, (own, difference) => (Number.isNaN(difference) ? NaN : own))),
    );
  }

  override tails(wanted: Wanted): Tail[] {
    return super.tails(wanted).map((tail) => ({ ...tail, beyondZero: true }));
  }

  override contrast(rows: RowSet, among?: RowSet): Gap {
    return { ...super.contrast(rows, among), sides: this.sides(rows) };
  }

  /** What was lost against the baseline, however the other rows fared. */
  override excess(rows: RowSet, _rest: number, tail: Tail): number {
    return super.excess(rows, 0, tail);
  }

  override comparison(): Omit<Comparison, 'improvements'> {
    const difference = this.estimate(this.everyRow);
    const [low, high] = difference.interval ?? [0, 0];
    const verdict = low <= 0 && high >= 0 ? 'same' : this.harm(low) > 0 ? 'worse' : 'better';
    return { ...this.sides(this.everyRow), difference, verdict };
  }

  /** The differences of two equal models have no skew. */
  protected override get noise(): Noise {
    return { model: 'means' };
  }

  private sides(rows: RowSet): Sides {
    const [model, baseline] = this.models.map((statistic) => valueOfTotals(statistic.totals(rows)));
    return { model, baseline };
  }
}
