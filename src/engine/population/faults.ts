import { isShift, type Fault, type Outturn } from '../../model/fault';
import { doubleBelow } from '../../model/floats';
import { z95 } from '../measures/intervals';
import { onFormulas, type Formula } from '../table/formula';
import { sortedValues } from '../table/statistics';
import { take } from '../table/table';
import { Selection, type Census } from './census';
import { withUnits, type Part } from './sums';
import { reproduces } from './sources';

const { minus, times, isDefined, isUpTo, orElse } = onFormulas;

/** A gap on the rows outside the sample, and the sample's own. Both are turned so that the sample's is positive. */
export interface Replication {
  readonly gap: number;
  readonly variance: number;
  readonly claimed: number;
}

/** Too few other rows contradict nothing, so they drop nothing. `matters` is whether what they show is still a finding. */
export const isBorneOut = ({ gap, variance, claimed }: Replication, matters: boolean): boolean =>
  !(gap + z95 * Math.sqrt(variance) < claimed) || (matters && gap > z95 * Math.sqrt(variance));

/** A fault that has less than this share of its gap on other rows was mostly luck. */
const leastKept = 1 / 3;

/**
 * Asks for the figures of a fault on the rows of `whole`, of which `apart` lie in no stronger finding. The result gives
 * them, or nothing where they are not borne out.
 */
export function askForFault(census: Census, fault: Fault, whole: Selection, apart: Selection): () => Fault | undefined {
  const shown = fault.isApart ? apart : whole;
  const { terms } = census;
  const {
    sources,
    weight,
    study: {
      dataset: { target, table },
      measure,
    },
  } = terms;
  const scaled = (): Fault => ({ ...fault, saving: (fault.saving * census.count(census.used.has)) / table.rowCount });
  const forecast = measure
    .forecasts()
    .find(({ subject, isOfLabels }) => !isOfLabels && subject.of === fault.of && subject.label === fault.label);
  const formulasOf = (): Formula[] => {
    if (!forecast || target.kind === 'outcome' || !target.truth || fault.isImplied) return [];
    if (target.kind === 'numbers') return [sources.numbers(target.model), sources.numbers(target.truth)];
    const observed =
      fault.of === 'class'
        ? sources.isClass(target.truth, target.classes.indexOf(String(fault.label)))
        : sources.agree(target.truth, target.model.predicted);
    const predicted = sources.numbers(forecast.predicted);
    return reproduces(
      table,
      times(observed, onFormulas.over(isDefined(predicted), isDefined(predicted))),
      forecast.observed,
    )
      ? [predicted, observed]
      : [];
  };
  const [predicted = NaN, observed = NaN] = formulasOf();
  if (!forecast || Number.isNaN(predicted) || Number.isNaN(observed))
    return () => ({ ...scaled(), rows: census.count(shown.has), isOfSample: true });

  const counts = isDefined(predicted);
  const residual = times(weight, minus(observed, predicted));
  const mass = times(weight, counts);
  const places = [[counts], [mass], [weight, predicted], [mass, observed], [residual, residual]].map((factors) =>
    census.add(...factors),
  );
  const outturnOf = (part: Part): Outturn & { variance: number } => {
    const [rows, total, said, happened, squares] = places.map((place) => part.sums[place]);
    const variance = Math.max(0, squares - (happened - said) ** 2 / rows) / total ** 2;
    return {
      rows,
      predicted: said / total,
      observed: happened / total,
      variance: withUnits(terms, part, variance, census.estimator.hasWholeUnits),
    };
  };
  const figuresOf = (rows: Selection): Outturn => {
    const own = outturnOf(census.part(rows));
    return { rows: own.rows, predicted: own.predicted, observed: own.observed };
  };
  // A few wild rows are left out, as they were in the sample, unless they are the fault.
  const rows =
    shown.sampled().countShared(measure.spread.outliers) > 0 && fault.rows === shown.sampled().size
      ? shown
      : shown.without(census.outliers);
  const sorted = sortedValues(take(forecast.predicted, rows.sampled().indices()));
  const turn = fault.halves && doubleBelow(sorted[Math.min(sorted.length - 1, fault.halves[0].rows)]);
  const lower =
    turn === undefined ? undefined : new Selection(census.flag(orElse(isUpTo(predicted, turn), 0)), rows.sampled);
  const sides =
    lower && !isShift(fault.shape) ? [rows.and(lower), new Selection(rows.without(lower).has, rows.sampled)] : [rows];

  return () => {
    const offset = (fault.recalibrated ?? fault.predicted) - fault.predicted;
    const gapOf = ([first, second]: readonly Outturn[]): number =>
      second
        ? second.observed - second.predicted - (first.observed - first.predicted)
        : first.observed - first.predicted - offset;
    const [claimed, others] = [gapOf(fault.halves ?? [fault]), sides.map((side) => outturnOf(census.heldOut(side)))];
    const gap = Math.sign(claimed) * gapOf(others);
    const variance = others.reduce((total, side) => total + side.variance, 0);
    if (!isBorneOut({ gap, variance, claimed: Math.abs(claimed) }, gap >= leastKept * Math.abs(claimed)))
      return undefined;
    const own = figuresOf(rows);
    return {
      ...scaled(),
      ...own,
      ...(fault.whole && { whole: figuresOf(whole.without(census.outliers)) }),
      ...(fault.recalibrated !== undefined && { recalibrated: own.predicted + offset }),
      ...(sides.length > 1 && { halves: [figuresOf(sides[0]), figuresOf(sides[1])] }),
    };
  };
}
