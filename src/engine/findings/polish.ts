import { sum } from 'd3-array';
import type { Axis } from '../features/axis';
import type { Clause } from '../features/clause';
import { rowsIn, type Region } from '../search/region';
import { objectiveOf, type Scan } from '../search/scan';
import { withTermAxes } from '../search/term-axes';
import { bestClause, priceOf, type Objective } from '../search/trees/best-clause';
import { histogramOf, splitSample, type SplitSample } from '../search/trees/histogram';
import type { RowSet } from '../table/row-set';
import { meanOf, type Tally } from '../table/tally';
import { readable } from './readable';

const mostAxesPlacedFinely = 3;
/** A change must gain this much. */
const leastGain = 0.01;

/** Its worth is its score less the prices of its clauses. */
type Draft = { region: Region; worth: number };

function polishingObjective(scan: Scan, all: Tally, own: Tally, overstatement: number): Objective {
  const { score: fit, price } = objectiveOf(scan, all, 'fit');
  // Where the fit exceeds the score, the region is noisy, and so is what a condition seems to gain.
  return { score: fit, price: price * overstatement * Math.max(1, fit(own) / objectiveOf(scan, all).score(own) || 1) };
}

const priceOfRegion = (region: Region, objective: Objective): number => sum(region, (own) => priceOf(own, objective));

/** The best of `kept` alone and of `kept` with one clause from these axes. `sample` holds the rows of `kept`. */
function bestExtension(kept: Region, sample: SplitSample, axes: readonly Axis[], objective: Objective): Draft {
  const price = priceOfRegion(kept, objective);
  let best = { region: kept, worth: kept.length > 0 ? objective.score(sample.tally) - price : -Infinity };
  for (const axis of withTermAxes(axes, sample, objective.score)) {
    if (kept.some((clause) => clause.axis.family === axis.family)) continue;
    const choice = bestClause(axis, histogramOf(axis, sample), objective);
    if (choice && choice.worth - price > best.worth + leastGain)
      best = { region: [...kept, choice.clause], worth: choice.worth - price };
  }
  return best;
}

/** The rows beyond a clause share a region's cause where they lie at least this share as far out. */
const sharedCause = 0.5;

/** Whitening shrinks a cause that whole units share, so the luck of some days or shifts can seem to earn a clause. */
function withoutIdleClauses(rawValues: Float64Array, among: RowSet, region: Region): Region {
  const meanOn = (rows: RowSet): number => meanOf(rows.tally(rawValues)) ?? NaN;
  return region.reduceRight((kept: Region, clause) => {
    const wider = kept.filter((other) => other !== clause);
    const [inner, outer] = [rowsIn(among, kept), rowsIn(among, wider)];
    const usual = meanOn(among.without(outer));
    return meanOn(outer.without(inner)) - usual >= sharedCause * (meanOn(inner) - usual) ? wider : kept;
  }, region);
}

interface Manner {
  /** It starts from the best single condition where that alone is worth more. */
  readonly mayRestart?: boolean;
  /** What as many rows as it starts with must earn, in prices of a bound. */
  readonly sizePrice?: number;
}

/**
 * Moves each bound to its best place given the other conditions, and drops, swaps and adds conditions, until each
 * earns its price and no other would. Then it rounds the bounds.
 */
export function polish(scan: Scan, rows: RowSet, start: Region, { mayRestart, sizePrice = 0 }: Manner = {}): Region {
  const { values } = scan.test;
  const inside = rowsIn(rows, start);
  const own = inside.tally(values);
  const { score, price } = polishingObjective(scan, rows.tally(values), own, scan.test.overstatement(inside));
  const rowPrice = (sizePrice * price) / own.rows || 0;
  const objective = { price, score: (tally: Tally) => score(tally) - rowPrice * tally.rows };
  const sampleIn = (region: Region): SplitSample => splitSample(rowsIn(rows, region), values);
  const region = climb(scan, sampleIn, objective, start, mayRestart);
  return scan.test.rawValues === values ? region : withoutIdleClauses(scan.test.rawValues, rows, region);
}

/** Polishes by any objective. `sampleIn` gives a region's rows. */
export function climb(
  scan: Scan,
  sampleIn: (region: Region) => SplitSample,
  objective: Objective,
  start: Region,
  mayRestart = false,
): Region {
  let draft = { region: start, worth: objective.score(sampleIn(start).tally) - priceOfRegion(start, objective) };

  const single = mayRestart && bestExtension([], sampleIn([]), scan.axes, { ...objective, isRough: true });
  if (single && single.worth > draft.worth) draft = single;

  /** Rewrites a clause, or with none adds one. */
  const revise = (clause: Clause | undefined, axes: readonly Axis[]): void => {
    scan.onProgress(1);
    const kept = draft.region.filter((other) => other !== clause);
    const revised = bestExtension(kept, sampleIn(kept), axes, {
      ...objective,
      isRough: axes.length > mostAxesPlacedFinely,
    });
    if (revised.worth > draft.worth + leastGain) draft = revised;
  };
  const moveBounds = (): void =>
    draft.region.forEach((clause) =>
      revise(
        clause,
        scan.axes.filter(({ family }) => family === clause.axis.family),
      ),
    );
  const addClause = (): void => void (draft.region.length < scan.maxLength && revise(undefined, scan.axes));
  // The search has already tried each axis's best clause on its own.
  const swapClauses = (): void =>
    void (draft.region.length > 1 && draft.region.forEach((clause) => revise(clause, scan.axes)));

  // The cheapest step first, and again whenever one has helped.
  const steps = [moveBounds, addClause, swapClauses];
  for (let step = 0; step < steps.length;) {
    const before = draft;
    steps[step]();
    step = draft === before ? step + 1 : 0;
  }
  return readable(draft.region, sampleIn, objective);
}

/** The same conditions, each with its best bounds on these rows. It looks at no other column. */
export const movedBounds = (scan: Scan, rows: RowSet, region: Region): Region =>
  polish(
    { ...scan, axes: scan.axes.filter(({ family }) => region.some(({ axis }) => axis.family === family)) },
    rows,
    region,
  );
