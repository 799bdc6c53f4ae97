import { codeCountOf, type NumberAxis } from '../../features/axis';
import { countUpTo } from '../../table/order';
import { missingCode } from '../../table/table';
import { tallyBetween, type Histogram } from './histogram';
import type { Tree, TreeNode } from './tree';

const mostValues = 6;

function quartileNodes(axis: NumberAxis, histogram: Histogram): TreeNode[] {
  const lastCode = codeCountOf(axis) - 1;
  const [missing, all] = [histogram.rows[1], histogram.rows[lastCode + 1]];
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) =>
    Math.max(1, Math.min(lastCode - 1, countUpTo(histogram.rows, missing + share * (all - missing)) - 1)),
  );
  const nodeOf = (from: number, to: number, children: TreeNode[] = []): TreeNode[] =>
    from > to || to > lastCode
      ? []
      : [{ clause: { axis, from, to }, tally: tallyBetween(histogram, from, to), children }];
  return [
    ...nodeOf(1, middle, low < middle ? nodeOf(1, low) : []),
    ...nodeOf(middle + 1, lastCode, high > middle ? nodeOf(high + 1, lastCode) : []),
    ...(axis.published ? [] : nodeOf(missingCode, missingCode)),
  ];
}

/** A few conditions that do not depend on the outcome: a number's halves and outer quarters, or the commonest values. */
export function coarseTree({ axis, children }: Tree, histogram: Histogram): Pick<Tree, 'axis' | 'children'> {
  if (axis.kind === 'number') return { axis, children: quartileNodes(axis, histogram) };
  const commonest = children.toSorted((left, right) => right.tally.rows - left.tally.rows).slice(0, mostValues);
  return { axis, children: commonest.map((node) => ({ ...node, children: [] })) };
}
