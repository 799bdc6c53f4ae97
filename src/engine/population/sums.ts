import { sum } from 'd3-array';
import type { Estimate, Figures, Gap, Sides } from '../../model/subgroup';
import { intervalAround } from '../measures/intervals';
import { slopeStep } from '../measures/paired';
import type { Fraction } from '../measures/statistic';
import { sandwichOf } from '../table/design';
import type { Formula } from '../table/formula';
import type { RowSet } from '../table/row-set';
import type { Terms } from './terms';

/** Some of a table's rows: their sums, in the order of `productsOf`, and those of them that are in the sample. */
export interface Part {
  readonly sums: readonly number[];
  readonly sampled: () => RowSet;
}

/** The rows, their weight and the defined rows come first; then the fractions, and the product of every pair of those. */
const firstFraction = 3;

const pairsOf = <Item>(items: readonly Item[]): Item[][] =>
  items.flatMap((own, at) => items.slice(at).map((other) => [own, other]));

export const productsOf = ({ weight, isDefined, fractions }: Terms): Formula[][] => [
  ...[[], weight === 1 ? [] : [weight], [isDefined]],
  ...fractions.map((term) => [term]),
  ...pairsOf(fractions),
];

export interface Solved extends Pick<Estimate, 'rows' | 'defined' | 'value'> {
  /** Before the link, with its variance. */
  readonly mean: number;
  readonly variance: number;
  readonly sides?: Sides;
}

/** Only the sample knows how alike the rows of a unit are. */
export function withUnits(
  { study: { measure } }: Terms,
  { sampled }: Part,
  variance: number,
  isWhole: boolean,
): number {
  const { design, statistic, everyRow } = measure;
  if (design.units.length === 0) return variance;
  const variancesOn = (rows: Uint32Array): number[] =>
    [design, { ...design, units: [] }].map((own) => sandwichOf(statistic.influences(rows), rows, own).variance);
  const [clustered, plain] = variancesOn(sampled().indices());
  // More rows of the same units bring less than more units do.
  if (clustered > 0 && plain > 0) return variance + Math.max(0, clustered - plain) * (isWhole ? variance / plain : 1);
  const [overall, overallPlain] = variancesOn(everyRow.indices());
  return variance * Math.max(1, overall / overallPlain || 1);
}

/** Figures from sums. `hasWholeUnits`: the sample holds all rows of each unit that it has. */
export class Estimator {
  private readonly overall: Solved;

  constructor(
    readonly terms: Terms,
    readonly all: Part,
    readonly hasWholeUnits: boolean,
  ) {
    this.overall = this.solve(all);
  }

  /** A ratio of sums, or the difference of two, with its variance by the delta method. */
  solve(part: Part): Solved {
    const {
      models,
      fractions,
      study: { measure },
    } = this.terms;
    const [rows, , defined] = part.sums;
    const isPaired = models.length > 1;
    const sizeOf = (value: number): number => (isPaired && measure.metric.worse === 'away' ? Math.abs(value) : value);
    const own = models.map(({ link }, at) => {
      const [top, bottom] = part.sums.slice(firstFraction + 2 * at);
      const mean = bottom > 0 ? top / bottom : NaN;
      const [size, next] = [mean, mean * (1 + slopeStep)].map((each) => sizeOf(link.value(each)));
      const slope = (isPaired ? (next - size) / (mean * slopeStep) || 1 : 1) * (at === 0 ? 1 : -1);
      return {
        mean,
        size,
        value: Number.isNaN(mean) ? null : link.value(mean),
        slopes: [slope / bottom, (-slope * mean) / bottom],
      };
    });
    const slopes = own.flatMap((model) => model.slopes);
    const squares = sum(
      pairsOf([...slopes.keys()]),
      ([left, right], at) =>
        (left === right ? 1 : 2) * slopes[left] * slopes[right] * part.sums[firstFraction + fractions.length + at],
    );
    const variance = withUnits(this.terms, part, Math.max(0, squares), this.hasWholeUnits);
    if (!isPaired) return { rows, defined, value: own.at(0)?.value ?? null, mean: own.at(0)?.mean ?? NaN, variance };
    const mean = own[0].size - own[1].size;
    return {
      rows,
      defined,
      mean,
      variance,
      value: Number.isNaN(mean) ? null : mean,
      sides: { model: own[0].value, baseline: own[1].value },
    };
  }

  /** Where the metric is no sum, only the rows are counted, and the rest is the sample's. */
  estimate(part: Part): Estimate & { sides?: Sides } {
    const {
      models,
      study: { measure },
    } = this.terms;
    if (models.length === 0) {
      const sampled = part.sampled();
      const { rows, defined, value, interval } = measure.estimate(sampled);
      return {
        rows: part.sums[0],
        defined: Math.round((defined * part.sums[0]) / rows) || 0,
        value,
        interval,
        ...(measure.sides && { sides: measure.sides(sampled) }),
      };
    }
    const { rows, defined, value, mean, variance, sides } = this.solve(part);
    const { isShare, link } = measure.statistic;
    const ends = value === null ? null : intervalAround(mean, variance, defined, isShare && !sides);
    return {
      rows,
      defined,
      value,
      interval: ends && [link.value(ends[0]), link.value(ends[1])],
      ...(sides && { sides }),
    };
  }

  gap(own: Part, rest: Part): Gap {
    return { ...this.estimate(own), ...this.divergenceOf(own), rest: this.estimate(rest) };
  }

  /** With weights that average 1, as the sample's do. */
  fractionOf(part: Part): Fraction {
    const [top, bottom] = part.sums.slice(firstFraction);
    const usual = this.all.sums[1] / this.all.sums[0];
    if (this.terms.models.length === 1) return { numerator: top / usual, denominator: bottom / usual };
    const { value, defined } = this.estimate(part);
    return { numerator: this.terms.study.measure.statistic.link.mean(value ?? 0) * defined, denominator: defined };
  }

  private divergenceOf(part: Part): Pick<Figures, 'divergence' | 't'> {
    if (this.terms.models.length === 0) {
      const { divergence, t } = this.terms.study.measure.figures(part.sampled());
      return { divergence, t };
    }
    const [{ value, mean, variance }, { overall }] = [this.solve(part), this];
    if (value === null) return { divergence: null, t: null };
    const spread = Math.sqrt(variance + overall.variance);
    return { divergence: value - Number(overall.value), t: spread > 0 ? Math.abs(mean - overall.mean) / spread : 0 };
  }
}
