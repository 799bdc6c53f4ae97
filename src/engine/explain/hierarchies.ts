import { group as groupBy } from 'd3-array';
import { nodesUnder, type Hierarchy, type HierarchyNode } from '../../model/hierarchy';
import type { Axis, CategoryAxis } from '../features/axis';
import { isRangeClause, rowsOfClause, shortLabelOf, termOf } from '../features/clause';
import type { Measure } from '../measures/measure';
import type { Branches, Tree, TreeNode } from '../search/trees/tree';
import { compareText } from '../table/order';
import { contrastOf, varianceOf, type Tally } from '../table/tally';
import { holdsCode } from '../table/terms';

const isTermAxis = (axis: Axis): axis is CategoryAxis => axis.kind === 'category' && axis.feature.term !== undefined;

const leafCode = ({ clause, children }: TreeNode): number | undefined =>
  !isRangeClause(clause) && clause.codes.length === 1 && children.length === 0 ? clause.codes[0] : undefined;

/** For columns that determine each other: hangs the values of each finer column under those of the coarser one. */
function nestFamily(trees: readonly Tree[]): Branches {
  const parentOf = ({ axis }: Tree): CategoryAxis['parent'] => (axis.kind === 'category' ? axis.parent : undefined);
  const nest = (tree: Tree, node: TreeNode): TreeNode => {
    const code = leafCode(node);
    if (code === undefined) return { ...node, children: node.children.map((child) => nest(tree, child)) };
    const children = trees
      .filter((finer) => parentOf(finer)?.feature === tree.axis.feature.name)
      .flatMap((finer) => {
        // A group stays whole where all of its values lie under this one.
        const place = (child: TreeNode): TreeNode[] =>
          !isRangeClause(child.clause) && child.clause.codes.every((own) => parentOf(finer)?.codeOf[own] === code)
            ? [nest(finer, child)]
            : child.children.flatMap(place);
        return finer.children.flatMap(place);
      });
    return { ...node, children };
  };
  const coarsest = trees.filter((tree) => parentOf(tree) === undefined);
  return {
    children: coarsest.flatMap((tree) => tree.children.map((node) => nest(tree, node))),
    omitted: coarsest[0].omitted,
  };
}

function explainedShare(part: Tally, all: Tally): number {
  const variance = varianceOf(all);
  return variance > 0 ? Math.max(0, contrastOf(part, all)) / variance : 0;
}

export function hierarchiesOf(trees: readonly Tree[], measure: Measure): Hierarchy[] {
  const { tally: all, everyRow } = measure;
  const contentOf = ({ children, omitted }: Branches): Pick<HierarchyNode, 'children' | 'omitted'> => ({
    children: children.map((node) => ({
      label: shortLabelOf(node.clause),
      conditions: termOf(node.clause),
      ...measure.figures({ tally: node.tally, rows: () => rowsOfClause(node.clause) }),
      ...contentOf(node),
    })),
    ...(omitted !== undefined && { omitted }),
  });
  const families = groupBy(trees, ({ axis }) =>
    isTermAxis(axis) ? `${axis.feature.name} (${axis.origin})` : axis.family,
  );

  const hierarchies = [...families].map(([name, members]): Hierarchy => {
    const nodes = members.flatMap((tree) => nodesUnder(tree));
    const [first] = members;
    const holders = nodes.filter((node) => leafCode(node) === holdsCode);
    const branches = isTermAxis(first.axis) ? { children: holders } : members.length > 1 ? nestFamily(members) : first;
    return {
      name,
      features: [...new Set(members.map((tree) => tree.axis.feature.name))],
      origin: members.length > 1 && !isTermAxis(first.axis) ? 'dependency' : first.origin,
      importance: nodes.reduce((most, node) => Math.max(most, explainedShare(node.tally, all)), 0),
      root: {
        label: name,
        conditions: [],
        ...measure.figures({ tally: all, rows: () => everyRow }),
        ...contentOf(branches),
      },
    };
  });
  return hierarchies
    .filter(({ root }) => root.children.length > 0 || root.omitted)
    .sort((left, right) => right.importance - left.importance || compareText(left.name, right.name));
}
