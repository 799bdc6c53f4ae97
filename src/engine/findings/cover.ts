import { greatest, groups } from 'd3-array';
import type { Fault } from '../../model/fault';
import { changeOfSketch, gapOf, isSameSketch, mostGrowth, type Dismissal, type Weakness } from '../../model/project';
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

/** Rows more or fewer change a sketch by at most so many times their number, in 499 cases of 500. */
const sketchNoise = 3;
/** A new finding changes it by more than this share of its evidence. */
const leastTrace = 0.25;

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

/** What a correction of all these rows would save on each, whatever other findings hold them. */
export function meanSavingOn(study: Study, rows: RowSet): number | undefined {
  const correction = correctionOn(study, rows);
  return correction && correction.saving / correction.rows.length;
}

/** Whether its rows are still about as bad as they were when it was saved. */
function holds(study: Study, { rows, divergence: before, saving }: Accepted): boolean {
  const now = saving && meanSavingOn(study, rows);
  if (saving && now !== undefined) return now < mostGrowth ** 2 * saving;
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

/** A dismissal of an audit that left no finding open, and the change of the errors since that other rows do not explain. */
interface Settled {
  readonly accepted: Accepted;
  readonly change: number;
}

/** Nothing unless the model's errors have stayed about the same. */
function settling(study: Study, dismissals: readonly Accepted[]): Settled | undefined {
  const together = groups(dismissals, ({ audit }) => audit?.sketch.join()).map(([, fellows]) => fellows);
  const complete = together.filter(([{ audit }], at) => audit && together[at].length >= audit.findings);
  const [sketch, { rowCount }] = [complete.length > 0 ? sketchOf(study) : [], study.dataset.table];
  const accepted = complete.find(([{ audit }]) => audit && isSameSketch(audit.sketch, sketch, rowCount))?.[0];
  if (!accepted?.audit) return undefined;
  const { sketch: before, rows = rowCount } = accepted.audit;
  return { accepted, change: changeOfSketch(before, sketch, rowCount) - sketchNoise * Math.abs(rows - rowCount) };
}

/** The dismissals that have no sketch, where their own figures show that only a few rows have changed. */
function steadyOf(study: Study, dismissals: readonly Accepted[]): Accepted[] {
  const bare = dismissals.filter(({ audit, kind, divergence }) => !audit && !kind && divergence);
  return haveShiftedSlightly(study, bare) ? bare : [];
}

/** A weakness with its rows, and the standing dismissals of its sort that touch them. */
interface Claim {
  readonly weakness: Weakness;
  readonly rows: RowSet;
  readonly alike: readonly Accepted[];
}

const nearestTo = (rows: RowSet, some: readonly Accepted[]): Accepted | undefined =>
  greatest(some, (accepted) => accepted.rows.jaccard(rows));

/** `level` stands for the pocket of a dismissal that saved none. */
function hasNewPocket(study: Study, { weakness: { pocket, fault }, rows, alike }: Claim, level?: number): boolean {
  return [rows, ...(pocket ? [rowsIfTheyFit(study.dataset.table, pocket.conditions)] : [])].some((part) => {
    const around = nearestTo(
      part,
      alike.filter((accepted) => 2 * accepted.rows.countShared(part) > part.size),
    );
    return around && isNewPocket(study, part.and(around.rows), { pocket: level, ...around }, fault !== undefined);
  });
}

/** A file's dismissals, as they stand on today's rows. */
class Cover {
  private readonly all: Accepted[];
  private readonly standing: Accepted[];
  private readonly steady: Accepted[];
  private readonly settled: Settled | undefined;

  constructor(
    private readonly study: Study,
    dismissals: readonly Dismissal[],
    private readonly chanceLevel: number,
  ) {
    const { table } = study.dataset;
    this.all = dismissals.map((each, index) => ({ ...each, index, rows: rowsIfTheyFit(table, each.conditions) }));
    this.standing = this.all.filter((accepted) => accepted.conditions.length > 0 && holds(study, accepted));
    this.steady = steadyOf(study, this.standing);
    this.settled = settling(study, this.all);
  }

  /** It is the same rows, a rewording, or what the search passed over when all its findings were dismissed. */
  of(weakness: Weakness): Accepted | undefined {
    const { study, chanceLevel } = this;
    const { everyRow } = study.measure;
    const rows = rowsIfTheyFit(study.dataset.table, weakness.conditions);
    if (weakness.was) return this.ofChange(weakness, rows);
    const alike = this.standing.filter((accepted) => this.bearsOn(accepted, weakness, rows));
    const claim = { weakness, rows, alike };
    const [nearest, isWorse] = [nearestTo(rows, alike), hasNewPocket(study, claim)];
    if (nearest && !isWorse && nearest.rows.jaccard(rows) >= leastOverlap) return nearest;
    // A named group is not found by a search, so it is never reworded.
    if (!weakness.kind || !(nearest ?? this.settled)) return undefined;

    const others = alike.reduce((rest, accepted) => rest.without(accepted.rows), everyRow);
    const [beyond, whole] = [others, everyRow].map((among) => evidenceOn(study, weakness, rows.and(among), among));
    const isReworded =
      beyond - lengthPrice * weakness.conditions.length < chanceLevel &&
      (beyond < rewordedShare * whole || 2 * rows.countShared(others) < rows.size) &&
      // Hard rows that only touch a fault were found apart from it.
      (weakness.kind !== 'hard' || alike.some((accepted) => accepted.kind !== 'fault'));
    if (nearest && isReworded && !(isWorse && hasNewPocket(study, claim, this.worstSteadyGap(claim)))) return nearest;
    return this.wasPassedOver(weakness, isWorse ? whole : beyond, whole) ? this.settled?.accepted : undefined;
  }

  private ofChange(weakness: Weakness, rows: RowSet): Accepted | undefined {
    return this.all.find(
      ({ divergence, rows: own }) =>
        own.jaccard(rows) >= leastOverlap && (!divergence || gapOf(weakness) / divergence < mostGrowth),
    );
  }

  private bearsOn(accepted: Accepted, weakness: Weakness, rows: RowSet): boolean {
    if (!isOfSameSort(weakness, accepted) || accepted.rows.isDisjointFrom(rows)) return false;
    // Rows that were dismissed with no kind, and need no correction, were hard. A fault among them is another matter.
    const wasHard =
      weakness.fault !== undefined &&
      !accepted.kind &&
      !this.steady.includes(accepted) &&
      accepted.rows.jaccard(rows) < leastOverlap &&
      evidenceOn(this.study, weakness, accepted.rows, this.study.measure.everyRow) < leastEvidence;
    return !wasHard;
  }

  /** Steady dismissals saved no pocket, so the worst gap that they accepted on any of these rows stands for it. */
  private worstSteadyGap({ weakness: { fault, divergence }, alike }: Claim): number | undefined {
    const steady = fault ? [] : alike.filter((accepted) => this.steady.includes(accepted));
    return greatest(steady, (accepted) => Math.sign(divergence) * Number(accepted.divergence))?.divergence;
  }

  /** `unaccepted` is the part of its `whole` evidence that no dismissal accounts for. */
  private wasPassedOver(weakness: Weakness, unaccepted: number, whole: number): boolean {
    const { study, settled, standing } = this;
    const strength = unaccepted / this.chanceLevel;
    if (!settled || weakness.kind === 'hard' || !(strength < mostLuck)) return false;
    if (settled.change > leastTrace * unaccepted) return false;
    // The search takes the strongest first, so it did not pass over one that outweighs all that it found.
    const outweighs = ({ rows }: Accepted): boolean =>
      evidenceOn(study, weakness, rows, study.measure.everyRow) > whole;
    return strength < usualLuck || standing.some(outweighs);
  }
}

/** For each weakness, the index of the dismissal that covers it, or null. */
export function coveringDismissals(
  study: Study,
  weaknesses: readonly Weakness[],
  dismissals: readonly Dismissal[],
  chanceLevel: number,
): (number | null)[] {
  const cover = new Cover(study, dismissals, chanceLevel);
  return weaknesses.map((weakness) => cover.of(weakness)?.index ?? null);
}
