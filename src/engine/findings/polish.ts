import { codesOf, type Axis } from '../features/axis';
import type { Region } from '../search/region';
import type { Sample } from '../search/row-layout';
import { bestClause, priceOf, type Objective } from '../search/trees/best-clause';
import { histogramOf, splitSample } from '../search/trees/histogram';
import { tallyOf } from '../table/tally';
import { objectiveOf, priceOfCondition, tallyIn, type Inquiry } from './inquiry';
import { readable } from './readable';
import { inside, sampleOf, type RowSet } from './row-set';

/** On a large table every trifle is significant, so a bound must also add this share of the region's score. */
const leastShareOfScore = 0.02;
const mostSweeps = 4;
const mostAxesPlacedFinely = 3;
/** A change must gain this much, which also ends the sweeps. */
const leastGain = 0.01;

interface Draft {
  readonly region: Region;
  readonly worth: number;
}

export function polishingObjective(inquiry: Inquiry, rows: RowSet, region: Region): Objective {
  const [all, own] = [tallyIn(inquiry, rows), tallyIn(inquiry, inside(rows, region))];
  const objective = objectiveOf(inquiry, all, 'fit');
  const fit = objective.score(own);
  // Where the fit exceeds the score, the region is noisy, and so is what a condition seems to gain.
  const noisiness = Math.max(1, fit / objectiveOf(inquiry, all).score(own) || 1);
  const price = Math.max(noisiness * objective.price, leastShareOfScore * fit);
  return { ...objective, price, freedomPrice: Math.sqrt(price / priceOfCondition(inquiry)) };
}

export function priceOfRegion(region: Region, objective: Objective): number {
  return region.reduce((total, clause) => total + priceOf(clause, objective), 0);
}

/** The best of `kept` alone and of `kept` with one clause from these axes. `sample` holds the rows of `kept`. */
function bestExtension(kept: Region, sample: Sample, axes: readonly Axis[], objective: Objective): Draft {
  const price = priceOfRegion(kept, objective);
  let best: Draft = {
    region: kept,
    worth: kept.length > 0 ? objective.score(tallyOf(sample.values)) - price : -Infinity,
  };
  const split = splitSample(sample, codesOf(axes[0]).length);
  for (const axis of axes) {
    if (kept.some((clause) => clause.axis.family === axis.family)) continue;
    const choice = bestClause(axis, histogramOf(axis, split), objective);
    if (choice && choice.worth - price > best.worth + leastGain)
      best = { region: [...kept, choice.clause], worth: choice.worth - price };
  }
  return best;
}

/**
 * Moves each bound to its best place given the other conditions, and drops, swaps and adds conditions, until each
 * earns its price and no other would. Then it rounds the bounds.
 */
export function polish(inquiry: Inquiry, rows: RowSet, start: Region): Region {
  const objective = polishingObjective(inquiry, rows, start);
  const sampleIn = (region: Region): Sample => sampleOf(inside(rows, region), inquiry.evidence.sample.values);
  let draft = {
    region: start,
    worth: objective.score(tallyIn(inquiry, inside(rows, start))) - priceOfRegion(start, objective),
  };

  /** Rewrites the clause at `position`, or with -1 adds one. Returns whether that helped. */
  const revise = (position: number, axes: readonly Axis[]): boolean => {
    inquiry.limits.onProgress(1);
    const kept = draft.region.filter((_, index) => index !== position);
    const revised = bestExtension(kept, sampleIn(kept), axes, {
      ...objective,
      isRough: axes.length > mostAxesPlacedFinely,
    });
    if (!(revised.worth > draft.worth + leastGain)) return false;
    draft = revised;
    return true;
  };
  const reviseEach = (axesFor: (axis: Axis) => readonly Axis[]): boolean =>
    draft.region.map((clause) => revise(draft.region.indexOf(clause), axesFor(clause.axis))).includes(true);
  const ownFamily = (axis: Axis): Axis[] => inquiry.axes.filter((other) => other.family === axis.family);

  for (let sweep = 0; sweep < mostSweeps; sweep++) {
    for (let pass = 0; pass < mostSweeps && reviseEach(ownFamily) && draft.region.length > 1; pass++);
    if (draft.region.length < inquiry.limits.maxLength && revise(-1, inquiry.axes)) continue;
    // The search has already tried each axis's best clause on its own.
    if (draft.region.length === 1 || !reviseEach(() => inquiry.axes)) break;
  }
  return readable(draft.region, sampleIn, objective);
}
