import { greatest } from 'd3-array';
import { isShift, type Fault } from '../../model/fault';
import { hasEnoughUnits, type Finding, type Gap } from '../../model/subgroup';
import {
  bestCorrection,
  correctionOf,
  isWorthMaking,
  leastEvidence,
  lossOn,
  miscalibrationOf,
  outturnOf,
  overallEffectOf,
  wholeLossOf,
  type Correction,
} from '../measures/expectation/correction';
import { isRightAsMedian } from '../measures/expectation/median';
import { asPredicted, jointFit, judgedRows, levelled, recalibrated } from '../measures/expectation/expectation';
import type { Expectation } from '../measures/expectation/fit-line';
import type { Forecast } from '../measures/expectation/forecasts';
import { lengthPrice } from '../search/best-region';
import type { Region } from '../search/region';
import type { Study } from '../search/study';
import { countUnits } from '../table/design';
import type { RowSet } from '../table/row-set';
import { memoised } from '../table/statistics';
import { meanOf, weightedTally } from '../table/tally';

/** What the model's own output leads one to expect, fitted to the rows outside the departures from it. */
export interface Yardstick {
  /** One for each forecast. */
  readonly expectations: readonly Expectation[];
  readonly soundRows: RowSet;
  /** What every row needs, where the output is off as it stands. */
  readonly overall?: Correction;
}

export type Diagnosis = Pick<Finding, 'kind' | 'fault' | 'expected'>;

/** What the choice of each condition adds to the evidence by luck, and what each of a correction's two parameters does. */
const luckPerChoice = 1.5;
/** Rows are hard where the predictions account for at least this share of their gap. */
const accountedShare = 0.5;

const accountsFor = (expected: number, { value, rest }: Gap): boolean =>
  (expected - Number(rest.value)) / (Number(value) - Number(rest.value)) >= accountedShare;

export const marginOf = ({ options }: Study): number => options.effectFloor - 1;

export const departureOfOutput = ({ forecast, dispersions }: Expectation, rows: RowSet): Correction =>
  correctionOf({ ...asPredicted(forecast), dispersions }, rows);

const onEveryRow = memoised((forecast: Forecast) => departureOfOutput(jointFit(forecast), judgedRows(forecast)));

/** A model is off overall only where that holds both with its faults and without them. */
export function yardstickOf(study: Study, expectations: readonly Expectation[], soundRows: RowSet): Yardstick {
  const matters = (own: Correction): boolean =>
    isWorthMaking({ ...own, evidence: own.evidence / overallEffectOf(own.expectation.forecast) }, marginOf(study));
  const off = expectations.filter(
    (each) => matters(onEveryRow(each.forecast)) && matters(departureOfOutput(each, soundRows)),
  );
  return {
    expectations,
    soundRows,
    overall: greatest(
      off.map(({ forecast }) => onEveryRow(forecast)),
      ({ evidence }) => evidence,
    ),
  };
}

/** A region's rows, and those of them that no stronger finding holds. */
export interface Suspect {
  readonly region: Region;
  readonly rows: RowSet;
  readonly ownRows: RowSet;
  readonly isOutage?: true;
}

/**
 * Noise in the predictions flattens a slope that is fitted to part of their range, which then misses all the other rows.
 * Where the whole model is off, its output cannot refute that. A level alone must miss them too, or one line for all rows.
 */
function isDiluted(study: Study, { expectation }: Correction, rows: RowSet, soundRows: RowSet): boolean {
  const { forecast } = expectation;
  const [margin, others] = [marginOf(study), soundRows.without(rows)];
  if (onEveryRow(forecast).size < margin / 2 || others.size === 0) return false;
  const fits = [
    () => recalibrated(levelled(forecast), others, false),
    () => recalibrated(expectation, others.or(rows)),
  ];
  return fits.every((fit) => correctionOf(fit(), rows).size < margin);
}

function faultOf(
  study: Study,
  { expectations, overall, soundRows }: Yardstick,
  { region, rows, ownRows }: Suspect,
): Fault | undefined {
  const matters = (correction: Correction): boolean => isWorthMaking(correction, marginOf(study));
  const correction = bestCorrection(expectations, ownRows);
  if (!matters(correction)) return undefined;
  const { expectation, shape } = correction;
  if (isShift(shape) && isRightAsMedian(expectation.forecast, ownRows)) return undefined;
  // An offset may be meant, as with class weights. Otherwise the output itself must need the correction too.
  const isOffset = overall !== undefined && isShift(overall.shape);
  const direct = isOffset ? correction : departureOfOutput(expectation, ownRows);
  if (!matters(direct) || (isShift(shape) && !(direct.net / correction.net >= accountedShare))) return undefined;
  if (isShift(shape) && isDiluted(study, correction, ownRows, soundRows)) return undefined;

  // A fault that fills the lowest predictions draws a bend towards itself, so only what is said of the whole model is left out.
  const promised = overall && correction.saving < direct.saving ? correction : direct;
  const saving = promised.saving / (1 + (luckPerChoice * (region.length + 2)) / promised.evidence);
  const showsIt = (some: Correction): boolean => matters(some) && some.shape === shape;
  const whole = rows.size > ownRows.size ? correctionOf(expectation, rows) : correction;
  const isShownWhole =
    whole === correction || (showsIt(whole) && (isOffset || showsIt(departureOfOutput(expectation, rows))));
  const shown = isShownWhole ? whole : correction;
  return {
    ...miscalibrationOf(shown),
    ...(!isShownWhole && { isApart: true as const, whole: outturnOf(expectation.forecast, whole.rows) }),
    ...(overall && {
      recalibrated: meanOf(weightedTally(expectation.means, shown.rows, study.measure.design.weights)) ?? 0,
    }),
    saving,
    savingShare: Math.min(1, saving / wholeLossOf(expectation.forecast)),
  };
}

/** Rows that fill their own bands explain themselves. They are not hard if a shift would save this share of their loss. */
const grossShare = 0.25;

function grossFaultOf(study: Study, yardstick: Yardstick, suspect: Suspect): Fault | undefined {
  const expectations = yardstick.expectations.map(({ forecast }) => jointFit(forecast));
  const { expectation, shape, saving } = bestCorrection(expectations, suspect.ownRows);
  const isGross = isShift(shape) && saving >= grossShare * lossOn(expectation, suspect.ownRows);
  return isGross ? faultOf(study, { ...yardstick, expectations }, suspect) : undefined;
}

/** For rows whose residuals beat chance. Nothing where that does not matter. */
export function diagnoseDeparture(study: Study, yardstick: Yardstick, suspect: Suspect): Diagnosis | undefined {
  const { measure } = study;
  const [{ isOutage }, rows] = [suspect, measure.steady(suspect.ownRows)];
  const isBroad = (side: RowSet): boolean =>
    hasEnoughUnits({ units: measure.design.units.map((unit) => countUnits(unit, side.indices())) });
  if (!isOutage && ![rows, yardstick.soundRows.without(rows)].every(isBroad)) return undefined;
  const fault = faultOf(study, yardstick, suspect);
  if (fault) return { kind: 'fault', fault };
  const [tail] = measure.tails('worse');
  const { value, rest } = measure.contrast(rows, yardstick.soundRows);
  const expected = measure.expected?.(rows, yardstick.soundRows.or(rows)).value ?? null;
  const isWorse = measure.matters(value, rest.value, tail) && measure.matters(value, expected, tail);
  return isWorse && (isOutage || measure.shows(rows, yardstick.soundRows, tail, leastEvidence))
    ? { kind: 'unexplained' }
    : undefined;
}

/**
 * For rows whose metric beat chance against the other rows. They are hard, or else they must beat chance against the
 * expectation too, so that everything that can fail a gate shares one rate of false alarms.
 */
export function diagnoseGap(
  study: Study,
  yardstick: Yardstick,
  suspect: Suspect,
  contrast: Gap,
  chanceLevel: number,
): Diagnosis | undefined {
  const expected = study.measure.expected?.(suspect.ownRows, yardstick.soundRows);
  if (expected) {
    if (accountsFor(expected.value, contrast)) {
      const fault = grossFaultOf(study, yardstick, suspect);
      return fault ? { kind: 'fault', fault } : { kind: 'hard' };
    }
    if (expected.evidence - lengthPrice * suspect.region.length < chanceLevel) return undefined;
  }
  const fault = faultOf(study, yardstick, suspect);
  return fault ? { kind: 'fault', fault } : { kind: 'unexplained' };
}
