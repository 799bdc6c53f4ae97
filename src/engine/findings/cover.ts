import { greatest, groups } from 'd3-array';
import type { Fault } from '../../model/fault';
import { gapOf, isSameSketch, mostGrowth, type Dismissal, type Weakness } from '../../model/project';
import { bestCorrection, leastEvidence, type Correction } from '../measures/expectation/correction';
import { jointFit, recalibrated } from '../measures/expectation/expectation';
import { lengthPrice } from '../search/best-region';
import { objectiveOf, ofAnySize, scanOf } from '../search/scan';
import type { Study } from '../search/study';
import { rowsIfTheyFit } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { haveShiftedSlightly, sketchOf } from './sketch';

/** A Jaccard index. It lets a bound shift a little, but not a finding grow by more than a third. */
const leastOverlap = 0.75;
/** A finding rewords what was dismissed where at least this share of its evidence goes with the dismissed rows. */
const rewordedShare = 0.5;

/** The search is greedy, and a few other rows lead it to findings of so many times the chance level: often, and at most. */
const [usualLuck, mostLuck] = [10, 20];

const opposites: Record<Fault['shape'], Fault['shape']> = {
  low: 'high',
  high: 'low',
  extreme: 'timid',
  timid: 'extreme',
};

/** A dismissal with the rows that it selects today. */
interface Accepted extends Dismissal {
  readonly index: number;
  readonly rows: RowSet;
}

/** Against the model's output as it is recalibrated on the rows of `among`. */
function correctionOn({ measure }: Study, rows: RowSet, among = measure.everyRow): Correction | undefined {
  const fits = measure
    .forecasts()
    .map((forecast) => (among === measure.everyRow ? jointFit(forecast) : recalibrated(jointFit(forecast), among)));
  return fits.length > 0 && rows.size > 0 ? bestCorrection(fits, rows) : undefined;
}

/** Whether its rows are still about as bad as they were when it was saved. */
function holds(study: Study, { rows, divergence: before, saving }: Accepted): boolean {
  const correction = saving ? correctionOn(study, rows) : undefined;
  if (saving && correction) return correction.saving / correction.rows.length < mostGrowth ** 2 * saving;
  const { divergence, t } = study.measure.figures(rows);
  // A gap that is within its standard error of zero doubles by chance.
  return !before || !divergence || divergence / before < mostGrowth || Math.abs(t ?? Infinity) < 1;
}

function isOfSameSort({ kind, fault, divergence }: Weakness, accepted: Accepted): boolean {
  if (accepted.kind === 'hard' && kind !== undefined && kind !== 'hard') return false;
  if (fault) return accepted.shape !== opposites[fault.shape];
  return accepted.shape !== undefined || divergence * (accepted.divergence ?? 0) >= 0;
}

/** That some rows have the weakness, against the others of `among`, as a log-likelihood ratio. */
function evidenceOn(study: Study, { fault }: Weakness, rows: RowSet, among: RowSet): number {
  if (fault) return correctionOn(study, rows, among)?.evidence ?? 0;
  const scores = study.measure.tails('worse').map((tail) => {
    const scan = ofAnySize(
      scanOf(study, study.measure.test(tail), () => undefined, among),
      study,
    );
    return objectiveOf(scan, among.tally(scan.test.values)).score(rows.tally(scan.test.values));
  });
  return Math.max(0, ...scores);
}

/**
 * Whether a part of the dismissed rows is worse than anything that was accepted. It is if it is twice as bad, and also if
 * the whole has grown by about what that part adds, which an old pocket would not make it do.
 */
function isNewPocket({ measure }: Study, part: RowSet, accepted: Accepted, isFault: boolean): boolean {
  const { divergence: before, pocket = 0, rows } = accepted;
  const [inner, whole, rest] = [part, rows, rows.without(part)].map((some) => measure.figures(some));
  const tail = measure.tails('worse').find((each) => measure.matters(inner.value, rest.value, each));
  if (!tail) return false;
  const [level, now, was] = [inner.divergence, whole.divergence, before ?? rest.divergence].map(
    (gap) => tail.sign * Number(gap),
  );
  const worst = Math.max(0, was, tail.sign * pocket);
  const hasGrown = before !== undefined && (now - was) * whole.defined > ((level - was) * inner.defined) / 2;
  // A fault's rows can differ in the metric for being hard, which is not what was dismissed.
  return (
    level > worst &&
    (hasGrown || ((before === undefined || !isFault) && !accepted.shape && level >= mostGrowth * worst))
  );
}

/** One of the dismissals that left no finding open, where the model's errors have stayed the same since. */
function settling(study: Study, dismissals: readonly Accepted[]): Accepted | undefined {
  const together = groups(dismissals, ({ audit }) => audit?.sketch.join()).map(([, fellows]) => fellows);
  return together.find(
    ([{ audit }, ...others]) =>
      audit &&
      others.length + 1 >= audit.findings &&
      isSameSketch(audit.sketch, sketchOf(study), study.dataset.table.rowCount),
  )?.[0];
}

/** The dismissals that have no sketch, where their own figures show that only a few rows have changed. */
function steadyOf(study: Study, dismissals: readonly Accepted[]): Accepted[] {
  const bare = dismissals.filter(({ audit, kind, divergence }) => !audit && !kind && divergence);
  return haveShiftedSlightly(study, bare) ? bare : [];
}

/** For each weakness, the index of the dismissal that covers it, or null. */
export function coveringDismissals(
  study: Study,
  weaknesses: readonly Weakness[],
  dismissals: readonly Dismissal[],
  chanceLevel: number,
): (number | null)[] {
  const { table } = study.dataset;
  const { everyRow } = study.measure;
  const all = dismissals.map((dismissal, index): Accepted => ({
    ...dismissal,
    index,
    rows: rowsIfTheyFit(table, dismissal.conditions),
  }));
  const standing = all.filter((accepted) => accepted.conditions.length > 0 && holds(study, accepted));
  const settled = settling(study, all);
  const steady = steadyOf(study, standing);

  const coverOf = (weakness: Weakness): Accepted | undefined => {
    const { conditions, pocket, fault, kind } = weakness;
    const rows = rowsIfTheyFit(table, conditions);
    if (weakness.was)
      return all.find(
        ({ divergence, rows: own }) =>
          own.jaccard(rows) >= leastOverlap && (!divergence || gapOf(weakness) / divergence < mostGrowth),
      );
    // Rows that were dismissed with no kind, and need no correction, were hard. A fault among them is another matter.
    const wasHard = (accepted: Accepted): boolean =>
      fault !== undefined &&
      !accepted.kind &&
      !steady.includes(accepted) &&
      accepted.rows.jaccard(rows) < leastOverlap &&
      evidenceOn(study, weakness, accepted.rows, everyRow) < leastEvidence;
    const alike = standing.filter(
      (accepted) => isOfSameSort(weakness, accepted) && !accepted.rows.isDisjointFrom(rows) && !wasHard(accepted),
    );
    const nearest = greatest(alike, (accepted) => accepted.rows.jaccard(rows));
    const parts = [rows, ...(pocket ? [rowsIfTheyFit(table, pocket.conditions)] : [])];
    const hasPocketBeyond = (level?: number): boolean =>
      parts.some((part) => {
        const around = greatest(
          alike.filter((accepted) => 2 * accepted.rows.countShared(part) > part.size),
          (accepted) => accepted.rows.jaccard(part),
        );
        return around && isNewPocket(study, part.and(around.rows), { pocket: level, ...around }, fault !== undefined);
      });
    const hasNewPocket = hasPocketBeyond();
    if (nearest && !hasNewPocket && nearest.rows.jaccard(rows) >= leastOverlap) return nearest;
    // A named group is not found by a search, so it is never reworded.
    if (!kind || !(nearest ?? settled)) return undefined;
    const others = alike.reduce((rest, accepted) => rest.without(accepted.rows), everyRow);
    const [beyond, whole] = [others, everyRow].map((among) => evidenceOn(study, weakness, rows.and(among), among));
    const isReworded =
      beyond - lengthPrice * conditions.length < chanceLevel &&
      (beyond < rewordedShare * whole || 2 * rows.countShared(others) < rows.size);
    // Hard rows that only touch a fault were found apart from it.
    const mayReword = kind !== 'hard' || alike.some((accepted) => accepted.kind !== 'fault');
    // Steady dismissals saved no pocket, so the worst gap that they accepted on any of these rows stands for it.
    const worst = greatest(
      alike.filter((accepted) => steady.includes(accepted) && !fault),
      ({ divergence }) => Math.sign(weakness.divergence) * Number(divergence),
    );
    if (isReworded && mayReword && nearest && !(hasNewPocket && hasPocketBeyond(worst?.divergence))) return nearest;
    const strength = (hasNewPocket ? whole : beyond) / chanceLevel;
    if (!settled || kind === 'hard' || !(strength < mostLuck)) return undefined;
    if (strength < usualLuck) return settled;
    // The search takes the strongest first, so it did not pass over one that outweighs all that it found.
    const isOutweighed = standing.some((accepted) => evidenceOn(study, weakness, accepted.rows, everyRow) > whole);
    return isOutweighed ? settled : undefined;
  };
  return weaknesses.map((weakness) => coverOf(weakness)?.index ?? null);
}
