import { max, sum } from 'd3-array';
import { usualLimits } from '../../model/options/table';
import type { CategoryFeature } from '../roles/dataset';
import { levelCounts } from '../table/statistics';
import { missingCode } from '../table/table';

/** Of the rows that could contradict the dependency, and of those that would if the columns were unrelated. */
const mostDirtyShare = 0.03;
const mostDirtyOfChance = 0.15;
/** Fewer contradictions than this could be absent by luck. */
export const leastContradictionsByChance = 15;

/** By child code: the parent code of most of its rows, if more than half agree (Boyer and Moore's vote). */
function likelyParents(child: CategoryFeature, parent: CategoryFeature): Uint32Array {
  const likely = new Uint32Array(child.levels.length);
  const lead = new Int32Array(child.levels.length);
  const [childCodes, parentCodes] = [child.codes, parent.codes];
  for (let row = 0; row < childCodes.length; row++) {
    const code = childCodes[row];
    const above = parentCodes[row];
    if (code === missingCode || above === missingCode) continue;
    if (lead[code] === 0) likely[code] = above;
    lead[code] += likely[code] === above ? 1 : -1;
  }
  return likely;
}

/**
 * By child code, the parent code that most of its rows have; undefined where the child does not determine the parent.
 * Rows that miss either value say nothing. It costs two passes over the rows.
 */
export function parentCodes(child: CategoryFeature, parent: CategoryFeature): Uint32Array | undefined {
  const codeOf = likelyParents(child, parent);
  const [childCodes, { codes, levels }] = [child.codes, parent];
  const agreeing = new Uint32Array(codeOf.length);
  const parentRows = new Uint32Array(levels.length);
  const otherPairs = new Map<number, number>();
  // Where the vote picked wrongly, at least half of that value's rows are dirty.
  let othersLeft = 2 * mostDirtyShare * codes.length;
  for (let row = 0; row < codes.length; row++) {
    const code = childCodes[row];
    const above = codes[row];
    if (code === missingCode || above === missingCode) continue;
    parentRows[above]++;
    if (codeOf[code] === above) agreeing[code]++;
    else if (--othersLeft < 0) return undefined;
    else otherPairs.set(code * levels.length + above, (otherPairs.get(code * levels.length + above) ?? 0) + 1);
  }

  let largestException = 0;
  for (const [pair, rows] of otherPairs) {
    const [code, above] = [Math.floor(pair / levels.length), pair % levels.length];
    largestException = Math.max(largestException, Math.min(rows, agreeing[code]));
    if (rows < agreeing[code] || (rows === agreeing[code] && levels[above] > levels[codeOf[code]])) continue;
    [codeOf[code], agreeing[code]] = [above, rows];
  }

  const rows = sum(parentRows);
  const dirty = rows - sum(agreeing);
  // A value's first row cannot contradict anything, so a nearly unique child proves little.
  const testing = rows - agreeing.filter((count) => count > 0).length;
  const byChance = testing * (1 - (max(parentRows) ?? 0) / rows);
  const filledRows = codes.length - Math.min(levelCounts(child)[missingCode], levelCounts(parent)[missingCode]);
  const isProven = rows >= filledRows / 2 && testing >= rows / 4 && byChance >= leastContradictionsByChance;
  const isClean = dirty <= Math.min(mostDirtyShare * testing, mostDirtyOfChance * byChance);
  // An exception as large as a subgroup is no dirt, and one hierarchy would hide it from the search.
  const hidesNothing = largestException < Math.max(usualLimits.minRows, usualLimits.support * codes.length);
  return isProven && isClean && hidesNothing ? codeOf : undefined;
}
