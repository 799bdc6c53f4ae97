import { usualLimits } from '../../model/options/table';
import type { CategoryFeature } from '../roles/dataset';
import { compareText } from '../table/order';
import { commonestCode, levelCounts, usedCodes } from '../table/statistics';
import { missingCode } from '../table/table';
import type { CategoryAxis } from './axis';
import { mayDetermine, probeOf, screeningRows, type Probe } from './dependency-screen';
import { leastContradictionsByChance, parentCodes } from './dependency-test';

type Membership = Pick<CategoryAxis, 'family' | 'parent'>;

/** Bounds the passes over the rows where very many columns nearly determine each other. */
const mostFullTests = 8;

/** The columns that are not nearly constant, finest first. */
function probeColumns(columns: readonly CategoryFeature[]): Probe[] {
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
  return varied.map(({ feature }) => probeOf(feature, rows));
}

/**
 * By feature name: its place in a chain of columns, each of which determines the next. Only chains, because two
 * parents of one child, or two children of one parent, need not be related and must stay free to combine.
 */
export function dependencies(columns: readonly CategoryFeature[]): Map<string, Membership> {
  const links = new Map<Probe, Membership['parent']>();
  /** Each chain starts with its coarsest column so far; the coarsest of those is last. */
  const chains: Probe[][] = [];
  for (const parent of probeColumns(columns)) {
    let below: Probe[] = [];
    for (let index = chains.length - 1, tests = 0; index >= 0 && tests < mostFullTests; index--) {
      const [child] = chains[index];
      if (!mayDetermine(child, parent)) continue;
      tests++;
      const codeOf = parentCodes(child.feature, parent.feature);
      if (!codeOf) continue;
      links.set(child, { feature: parent.feature.name, codeOf });
      [below] = chains.splice(index, 1);
      break;
    }
    chains.push([parent, ...below]);
  }

  const memberships = new Map<string, Membership>();
  for (const chain of chains.filter(({ length }) => length > 1)) {
    const family = chain.map(({ feature }) => feature.name).join(' › ');
    for (const member of chain) memberships.set(member.feature.name, { family, parent: links.get(member) });
  }
  return memberships;
}
