import { aspectOf, isRange, isTerm, termsOf, type Condition, type Term } from '../../src/model/condition';
import type { HierarchyNode } from '../../src/model/hierarchy';

/** Equal for the same conditions, whatever their labels and order. */
export function conditionsKey(conditions: readonly Condition[]): string {
  const keyOf = (condition: Condition): string => {
    if (isRange(condition)) return JSON.stringify([condition.column, condition.gt, condition.le]);
    const values = 'in' in condition ? condition.in.toSorted() : isTerm(condition) ? !condition.negated : 'missing';
    return JSON.stringify([condition.column, aspectOf(condition), { values }]);
  };
  return conditions.map(keyOf).sort().join();
}

export function isSameSubgroup(left?: readonly Condition[], right?: readonly Condition[]): boolean {
  return left !== undefined && left.length === right?.length && conditionsKey(left) === conditionsKey(right);
}

export type Coverage = 'whole' | 'part' | 'none';

/** How much of `inner` lies in `outer`, judged by their wording alone. */
export function coverageOf(inner: Term, outer: Term): Coverage {
  const [part, whole] = [inner[0], outer[0]];
  if (!part || !whole) return 'none';
  if (part.of !== undefined || whole.of !== undefined) return isSameSubgroup(inner, outer) ? 'whole' : 'none';
  if (part.column !== whole.column || aspectOf(part) !== aspectOf(whole)) return 'none';
  if (isRange(part) && isRange(whole)) {
    const { gt: low = -Infinity, le: high = Infinity } = part;
    const { gt = -Infinity, le = Infinity } = whole;
    if (low >= gt && high <= le) return 'whole';
    return low < le && high > gt ? 'part' : 'none';
  }
  if ('in' in part && 'in' in whole) {
    const values = new Set(whole.in);
    const shared = part.in.filter((value) => values.has(value)).length;
    if (shared === 0) return 'none';
    return shared === part.in.length ? 'whole' : 'part';
  }
  if (isTerm(part) && isTerm(whole)) return part.negated === whole.negated ? 'whole' : 'none';
  return 'missing' in part && 'missing' in whole ? 'whole' : 'none';
}

function descendantsOf(node: HierarchyNode): HierarchyNode[] {
  return [node, ...node.children.flatMap(descendantsOf)];
}

export function findNode(root: HierarchyNode, conditions: Condition[]): HierarchyNode | undefined {
  return descendantsOf(root).find((node) => isSameSubgroup(node.conditions, conditions));
}

/** The subgroups that use the node or something narrower. Its descendants count, since they may be on another column. */
export function subgroupsUnder<Group extends { conditions: Condition[] }>(
  node: HierarchyNode,
  subgroups: readonly Group[],
): Group[] {
  const nodes = descendantsOf(node);
  const isUnder = (term: Term): boolean => nodes.some(({ conditions }) => coverageOf(term, conditions) === 'whole');
  return subgroups.filter(({ conditions }) => termsOf(conditions).some(isUnder));
}

/** The widest nodes that a subgroup's terms take in whole, and the leaves that they cut through. */
export function litNodes(root: HierarchyNode, conditions: readonly Condition[]): Map<HierarchyNode, Coverage> {
  const terms = termsOf(conditions);
  const lit = new Map<HierarchyNode, Coverage>();
  const visit = (node: HierarchyNode): void => {
    const coverages = terms.map((term) => coverageOf(node.conditions, term));
    if (coverages.includes('whole')) lit.set(node, 'whole');
    else if (node.children.length > 0) node.children.forEach(visit);
    else if (coverages.includes('part')) lit.set(node, 'part');
  };
  visit(root);
  return lit;
}
