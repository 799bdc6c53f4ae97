import { usualLimits } from '../../model/options/table';
import type { CategoryFeature } from '../roles/dataset';
import { compareText } from '../table/order';
import { commonestCode, levelCounts, usedCodes } from '../table/statistics';
import { missingCode } from '../table/table';
import type { CategoryAxis } from './category-axis';
import { mayDetermine, probeOf, screeningRows, type Probe } from './dependency-screen';
import { leastContradictionsByChance, parentCodes } from './dependency-test';

export type Membership = Pick<CategoryAxis, 'family' | 'parent'>;

interface Probed {
  readonly feature: CategoryFeature;
  readonly probe: Probe;
}

/** Bounds the passes over the rows where very many columns nearly determine each other. */
const mostFullTests = 8;

/** The columns that are not nearly constant, finest first. */
function probeColumns(columns: readonly CategoryFeature[]): Probed[] {
  const varied = columns
    .map((feature) => {
      const counts = levelCounts(feature);
      const otherRows = feature.codes.length - counts[missingCode] - counts[commonestCode(feature)];
      return { feature, otherRows, values: usedCodes(feature).length };
    })
    .filter(
      ({ feature, otherRows }) =>
        otherRows >= Math.max(leastContradictionsByChance, usualLimits.support * feature.codes.length),
    )
    .sort((left, right) => right.values - left.values || compareText(left.feature.name, right.feature.name));
  if (varied.length < 2) return [];
  const rowCount = varied[0].feature.codes.length;
  const leastOtherRows = Math.min(...varied.map(({ otherRows }) => otherRows));
  const rows = screeningRows(rowCount, varied[0].values, leastOtherRows / rowCount);
  return varied.map(({ feature }) => ({ feature, probe: probeOf(feature, rows) }));
}

/**
 * By feature name: its place in a chain of columns, each of which determines the next. Only chains, because two
 * parents of one child, or two children of one parent, need not be related and must stay free to combine.
 */
export function dependencies(columns: readonly CategoryFeature[]): Map<string, Membership> {
  const links = new Map<Probed, Membership['parent']>();
  /** Each chain by its coarsest column so far; the coarsest of those is last. */
  const chains: { top: Probed; below: Probed[] }[] = [];
  for (const parent of probeColumns(columns)) {
    let below: Probed[] = [];
    for (let index = chains.length - 1, tests = 0; index >= 0 && tests < mostFullTests; index--) {
      const child = chains[index].top;
      if (!mayDetermine(child.probe, parent.probe)) continue;
      tests++;
      const codeOf = parentCodes(child.feature, parent.feature);
      if (!codeOf) continue;
      links.set(child, { feature: parent.feature.name, codeOf });
      below = [child, ...chains.splice(index, 1)[0].below];
      break;
    }
    chains.push({ top: parent, below });
  }

  const memberships = new Map<string, Membership>();
  for (const { top, below } of chains) {
    if (below.length === 0) continue;
    const members = [top, ...below];
    const family = members.map(({ feature }) => feature.name).join(' › ');
    for (const member of members) memberships.set(member.feature.name, { family, parent: links.get(member) });
  }
  return memberships;
}
