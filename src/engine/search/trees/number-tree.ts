import { greatest, range } from 'd3-array';
import { codeCountOf, type NumberAxis } from '../../features/axis';
import { binomialFit } from '../../measures/likelihood';
import { missingCode } from '../../table/table';
import { rowsAt, tallyBetween, type Histogram } from './histogram';
import type { Tree, TreeNode, TreeSettings } from './tree';

/** Gains closer than this, relatively, are a tie: they differ only by the order of additions. */
const tieTolerance = 1e-10;

/** Outcomes are 0 and 1, or 0 and -1. */
const impurity = (defined: number, sum: number): number => -binomialFit(defined, Math.abs(sum));

/** The last code of the left side, or -1 where no allowed cut gains anything. */
function bestCut(
  { rows, defined, sum }: Histogram,
  from: number,
  to: number,
  minRows: number,
  byEntropy: boolean,
): number {
  const [allDefined, allSum] = [defined[to + 1] - defined[from], sum[to + 1] - sum[from]];
  const mean = allSum / allDefined;
  const parentImpurity = byEntropy ? impurity(allDefined, allSum) : 0;
  const tolerance = tieTolerance * (byEntropy ? parentImpurity : Math.abs(allSum) + Math.abs(sum[from]));
  let [best, bestGain] = [-1, 0];
  for (let cut = from; rows[to + 1] - rows[cut + 1] >= minRows; cut++) {
    const leftDefined = defined[cut + 1] - defined[from];
    if (rows[cut + 1] - rows[from] < minRows || leftDefined === 0 || leftDefined === allDefined) continue;
    const leftSum = sum[cut + 1] - sum[from];
    // The two sides diverge from their parent by the same total, so one side's is enough.
    const gain = byEntropy
      ? parentImpurity - impurity(leftDefined, leftSum) - impurity(allDefined - leftDefined, allSum - leftSum)
      : Math.abs(leftSum - leftDefined * mean);
    if (gain > bestGain + tolerance) {
      best = cut;
      bestGain = gain;
    }
  }
  return best;
}

export function growNumberTree(axis: NumberAxis, histogram: Histogram, settings: TreeSettings): Tree {
  const lastCode = codeCountOf(axis) - 1;
  const nodeOf = (from: number, to: number, children: TreeNode[] = []): TreeNode => ({
    clause: { axis, from, to },
    tally: tallyBetween(histogram, from, to),
    children,
  });
  const split = (from: number, to: number, minRows: number): TreeNode[] => {
    const cut = from < to ? bestCut(histogram, from, to, minRows, settings.criterion === 'entropy') : -1;
    return cut < 0 ? [] : [grow(from, cut, minRows), grow(cut + 1, to, minRows)];
  };
  const grow = (from: number, to: number, minRows: number): TreeNode => nodeOf(from, to, split(from, to, minRows));

  /** For a column that is mostly one value or mostly missing. That value becomes a condition of its own. */
  const splitFinely = (): TreeNode[] => {
    const { minRows, minNodeRows } = settings;
    const common = greatest(range(1, lastCode + 1), (code) => rowsAt(histogram, code)) ?? 1;
    if (lastCode < 2 || rowsAt(histogram, common) < minNodeRows) return split(1, lastCode, minRows);
    const parts = [grow(1, common - 1, minRows), nodeOf(common, common), grow(common + 1, lastCode, minRows)];
    const filled = parts.filter((part) => part.tally.rows > 0);
    return filled.length > 1 ? filled : [];
  };

  let children =
    axis.bounds === 'cuts'
      ? Array.from({ length: lastCode }, (_, index) => nodeOf(index + 1, index + 1))
      : split(1, lastCode, settings.minNodeRows);
  if (!axis.published) {
    if (children.length === 0) children = splitFinely();
    const missing = nodeOf(missingCode, missingCode);
    if (missing.tally.rows >= settings.minRows && lastCode > 0) children = [nodeOf(1, lastCode, children)];
    if (missing.tally.rows > 0) children.push(missing);
  }
  return { axis, origin: axis.bounds === 'cuts' ? 'cuts' : 'tree', children };
}
