import type { Comparison } from '../../model/audit';
import { harmOf } from '../../model/metric';
import type { Estimate, Sides } from '../../model/subgroup';
import { RowSet } from '../table/row-set';
import { Measure, type MeasureParts, type Wanted } from './measure';
import { pairOutcomes, type PairOutcome } from './row-outcomes';
import { spreadOf } from './outliers';
import {
  identity,
  meanOfTotals,
  meanStatistic,
  roughStatistic,
  valueOf,
  weighed,
  type Fraction,
  type Statistic,
} from './statistic';
import { tailTest, type Noise, type Tail, type TailTest } from './tail-test';
import { tallyOf, varianceOf } from '../table/tally';

export interface Pair {
  readonly models: readonly [model: Statistic, baseline: Statistic];
  /** Each model has the metric on rows of its own, as for precision. Otherwise a row counts only where both have it. */
  readonly isOnOwnRows?: boolean;
}

const definedRows = ({ proxy }: Statistic): RowSet => RowSet.between(proxy, -Infinity, Infinity);

/** The step of a link's slope, as a share of the mean. */
export const slopeStep = 1e-6;

/** One model's `sizeOf` its value less the other's, on their rows of `judged`. */
function difference(
  { models }: Pair,
  judged: RowSet,
  sizeOf: (value: number) => number,
  weights?: Float64Array,
): Statistic {
  const solve = (rows: Uint32Array): { value: number; slopes: Float64Array } => {
    const own = rows.filter((row) => judged.has(row));
    const set = RowSet.of(judged.rowCount, own);
    const [model, baseline] = models.map((statistic) => {
      const mean = meanOfTotals(statistic.totals(set)) ?? NaN;
      const [size, next] = [mean, mean * (1 + slopeStep)].map((each) => sizeOf(statistic.link.value(each)));
      return { size, slope: (next - size) / (mean * slopeStep) || 0, influences: statistic.influences(own) };
    });
    const slopes = new Float64Array(rows.length).fill(NaN);
    for (let index = 0, at = 0; at < own.length; index++) {
      if (rows[index] !== own[at]) continue;
      const influence = (model.slope * model.influences[at] || 0) - (baseline.slope * baseline.influences[at] || 0);
      slopes[index] = influence / (weights?.[own[at]] ?? 1) || 0;
      at++;
    }
    return { value: model.size - baseline.size, slopes };
  };
  return roughStatistic(solve, judged.rowCount, weights);
}

function pairedStatistic(
  pair: Pair,
  judged: RowSet,
  { metric, design: { weights } }: Omit<MeasureParts, 'statistic'>,
): Statistic {
  const [model, baseline] = pair.models;
  const onJudged = (outcome: PairOutcome): Float64Array =>
    pairOutcomes(model.outcomes, baseline.outcomes, outcome).map((value, row) => (judged.has(row) ? value : NaN));
  if (metric.worse === 'away') {
    // The mean of this is the difference of the squared biases on rows that are alike, whichever way those lean.
    const linear = onJudged((own, other) => own ** 2 - other ** 2);
    const outcomes = onJudged((own, other) => Math.abs(own) - Math.abs(other));
    return { ...difference(pair, judged, Math.abs, weights), outcomes, linear, proxy: weighed(linear, 0, weights) };
  }
  const isMean = model.linear === model.outcomes && !model.isRough && model.link === identity && !pair.isOnOwnRows;
  if (!isMean) return difference(pair, judged, (value) => value, weights);
  return meanStatistic(
    onJudged((own, other) => own - other),
    weights,
  );
}

/** The model's value less the baseline's; for a signed metric, the size of one less that of the other. */
export class PairedMeasure extends Measure {
  override readonly hasRatios = !this.isSigned;
  readonly models: Pair['models'];
  readonly isOnOwnRows?: boolean;
  private readonly judged: RowSet;

  constructor(parts: Omit<MeasureParts, 'statistic'>, pair: Pair) {
    const [own, other] = pair.models.map(definedRows);
    const defined = pair.isOnOwnRows ? own.or(other) : own.and(other);
    const { paired } = parts.target;
    const judged = paired ? defined.and(RowSet.where(paired.length, (row) => paired[row] === 1)) : defined;
    super({ ...parts, statistic: pairedStatistic(pair, judged, parts) }, 0);
    [this.models, this.isOnOwnRows, this.judged] = [pair.models, pair.isOnOwnRows, judged];
    if (!this.statistic.isRough) return;
    // The spread of a rough proxy says nothing of what matters, so the baseline sets the scale.
    const baseline = Number(this.sides(judged).baseline);
    const loss = this.isSigned
      ? Math.sqrt(varianceOf(tallyOf(pair.models[1].outcomes)))
      : harmOf(1, this.metric) > 0
        ? baseline
        : 1 - baseline;
    this.margin = (parts.effectFloor - 1) * loss;
  }

  private get isSigned(): boolean {
    return this.metric.worse === 'away';
  }

  override harm(value: number): number {
    return this.isSigned ? value : super.harm(value);
  }

  override tails(wanted: Wanted): Tail[] {
    const [{ sign }] = super.tails(wanted);
    return this.isSigned
      ? ([1, -1] as const).map((lean) => ({ sign, beyondZero: true, lean }))
      : [{ sign, beyondZero: true }];
  }

  /** What was lost against the baseline, however the other rows fared. */
  override excess(rows: RowSet | Fraction, _rest: number, tail: Tail): number {
    return super.excess(rows, 0, tail);
  }

  /** One outlier can widen an interval to any size, so a model that is worse on all other rows is worse. */
  override comparison(): Omit<Comparison, 'improvements'> {
    const { outliers } = this.spread;
    const whole = this.comparisonOn(this.everyRow);
    if (whole.verdict === 'worse' || outliers.size === 0) return whole;
    const { verdict, ...ordinary } = this.comparisonOn(this.everyRow.without(outliers));
    return verdict === 'worse' ? { ...whole, verdict, ordinary } : whole;
  }

  private comparisonOn(rows: RowSet): Omit<Comparison, 'improvements' | 'ordinary'> {
    const difference = this.estimate(rows);
    return { ...this.sides(rows), difference, verdict: this.verdictOn(difference) };
  }

  verdictOn(difference: Estimate): Comparison['verdict'] {
    const [low, high] = difference.interval ?? [NaN, NaN];
    return !difference.interval ? 'unknown' : low <= 0 && high >= 0 ? 'same' : this.harm(low) > 0 ? 'worse' : 'better';
  }

  override sides(rows: RowSet): Sides {
    const [model, baseline] = this.models.map((statistic) =>
      valueOf(statistic, statistic.totals(rows.and(this.judged))),
    );
    return { model, baseline };
  }

  /** A bias can have grown only where the model has one, and have shrunk only where the baseline has. */
  protected override plainTest(tail: Tail): TailTest {
    if (!tail.lean) return super.plainTest(tail);
    const biased = this.models[tail.sign > 0 ? 0 : 1];
    return tailTest(
      biased.linear,
      spreadOf(biased, 0, this.metric),
      { sign: tail.lean, beyondZero: true },
      super.noise,
    );
  }

  /** The differences of two equal models have no skew. */
  protected override get noise(): Noise {
    return { model: 'means' };
  }
}
