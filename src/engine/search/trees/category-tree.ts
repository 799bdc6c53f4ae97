import type { CategoryAxis } from '../../features/axis';
import { shortLabelOf, type LevelsClause } from '../../features/clause';
import { canName } from '../../features/level-conditions';
import type { LevelGroup } from '../../table/nest';
import { compareText } from '../../table/order';
import { missingCode } from '../../table/table';
import { rowsAt, tallyOfCodes, type Histogram } from './histogram';
import type { Branches, Tree, TreeNode, TreeSettings } from './tree';

/** So many values get a node even when they are too rare for a subgroup, so that a drawn tree shows them. */
const listedValues = 60;

function leastListedRows(histogram: Histogram, codeCount: number, minRows: number): number {
  if (codeCount <= listedValues) return 1;
  const sizes = new Int32Array(codeCount).map((_, code) => rowsAt(histogram, code)).sort();
  return Math.min(minRows, sizes[codeCount - listedValues] + 1);
}

export function growCategoryTree(axis: CategoryAxis, histogram: Histogram, { minRows }: TreeSettings): Tree {
  const codeCount = axis.feature.levels.length;
  const leastRows = leastListedRows(histogram, codeCount, minRows);
  const isPlaced = new Uint8Array(codeCount);
  if (axis.published) isPlaced[missingCode] = 1;

  const branchesOf = (groups: readonly LevelGroup[], codes: Iterable<number>): Branches => {
    const children: TreeNode[] = [];
    for (const { label, codes: members, children: subgroups, freedom } of groups) {
      const tally = tallyOfCodes(histogram, members);
      if (tally.rows < leastRows || !canName(axis, members)) continue;
      const clause: LevelsClause = { axis, codes: members, ...(freedom === undefined ? { label } : { freedom }) };
      children.push({ clause, tally, ...branchesOf(subgroups, members) });
    }
    let omitted = 0;
    for (const code of codes) {
      const rows = isPlaced[code] ? 0 : rowsAt(histogram, code);
      if (rows >= leastRows)
        children.push({ clause: { axis, codes: [code] }, tally: tallyOfCodes(histogram, [code]), children: [] });
      else if (rows > 0) omitted++;
      isPlaced[code] = 1;
    }
    // The calendar has an order of its own.
    if (!axis.part)
      children.sort(
        (left, right) =>
          right.tally.rows - left.tally.rows || compareText(shortLabelOf(left.clause), shortLabelOf(right.clause)),
      );
    return omitted > 0 ? { children, omitted } : { children };
  };
  return { axis, origin: axis.origin, ...branchesOf(axis.groups, axis.feature.levels.keys()) };
}
