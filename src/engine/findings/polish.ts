import type { Axis } from '../hierarchies/axis';
import { bestClause, priceOf, type Objective } from '../hierarchies/best-clause';
import { histogramOf, splitSample } from '../hierarchies/histogram';
import { tallyOf } from '../outcomes/estimate';
import type { Sample } from '../search/row-layout';
import { objectiveOf, priceOfCondition, type Inquiry } from './inquiry';
import { readable } from './readable';
import { missesOf, rowsInside, rowsOfRegion, type Region } from './region';

/** On a large table every trifle is significant, so a bound must also add this share of the region's score. */
const leastShareOfScore = 0.02;
const mostSweeps = 4;
/** A change must gain this much, which also ends the sweeps. */
const leastGain = 0.01;

interface Draft {
  readonly region: Region;
  readonly worth: number;
}

function polishingObjective(inquiry: Inquiry, sample: Sample, region: Region): Objective {
  const objective = objectiveOf(inquiry, sample);
  const score = objective.score(tallyOf(rowsOfRegion(sample, region).values));
  const price = Math.max(objective.price, leastShareOfScore * score);
  return { ...objective, price, freedomPrice: Math.sqrt(price / priceOfCondition(inquiry)) };
}

const priceOfAll = (region: Region, objective: Objective): number =>
  region.reduce((total, clause) => total + priceOf(clause, objective), 0);

/** The best of `kept` alone and of `kept` with one clause from these axes. `inside` holds the rows of `kept`. */
function bestExtension(kept: Region, inside: Sample, axes: readonly Axis[], objective: Objective): Draft {
  const price = priceOfAll(kept, objective);
  let best: Draft = {
    region: kept,
    worth: kept.length > 0 ? objective.score(tallyOf(inside.values)) - price : -Infinity,
  };
  const split = splitSample(inside);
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
export function polish(inquiry: Inquiry, sample: Sample, start: Region): Region {
  const objective = polishingObjective(inquiry, sample, start);
  let draft = bestExtension(start, rowsOfRegion(sample, start), [], objective);
  let misses = missesOf(start, sample);

  /** Rewrites the clause at `position`, or with -1 adds one. Returns whether that helped. */
  const revise = (position: number, axes: readonly Axis[]): boolean => {
    inquiry.limits.onProgress(1);
    const kept = draft.region.filter((_, index) => index !== position);
    const revised = bestExtension(kept, rowsInside(sample, misses, position), axes, objective);
    if (!(revised.worth > draft.worth + leastGain)) return false;
    draft = revised;
    misses = missesOf(draft.region, sample);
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
  return readable(draft.region, sample, objective);
}
