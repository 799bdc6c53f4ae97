/** `conditions => bin`, with its counts on the training rows. */
export interface MinedRule {
  /** Ascending. */
  readonly items: readonly number[];
  readonly bin: number;
  readonly rows: number;
  /** Those of the rows that lie in the bin. */
  readonly hits: number;
}

interface Node {
  /** The rule that ends here. */
  rule: MinedRule | undefined;
  /** The highest confidence at or under this node. */
  highest: number;
  children: Map<number, Node> | undefined;
}

const emptyNode = (): Node => ({ rule: undefined, highest: 0, children: undefined });

function subsetUnder(node: Node, items: readonly number[], from: number, confidence: number): MinedRule | undefined {
  // Longer rules first: they are the likelier to miss the very same rows, which ends a branch of the search.
  for (let index = from; node.children && index < items.length; index++) {
    const child = node.children.get(items[index]);
    const found = child && child.highest >= confidence ? subsetUnder(child, items, index + 1, confidence) : undefined;
    if (found) return found;
  }
  const { rule } = node;
  return rule && rule.items.length < items.length && rule.hits / rule.rows >= confidence ? rule : undefined;
}

/** The rules of one bin as a prefix tree, which finds a rule's subsets without listing them all. */
export class RuleIndex {
  private readonly root = emptyNode();

  /** Returns whether the rule is new. */
  add(rule: MinedRule): boolean {
    let node = this.root;
    for (const item of rule.items) {
      node.children ??= new Map();
      let child = node.children.get(item);
      if (!child) node.children.set(item, (child = emptyNode()));
      child.highest = Math.max(child.highest, rule.hits / rule.rows);
      node = child;
    }
    const isNew = !node.rule;
    node.rule = rule;
    return isNew;
  }

  /** A rule over a proper subset of its items that has at least its confidence. */
  asGoodSubset({ items, hits, rows }: MinedRule): MinedRule | undefined {
    return subsetUnder(this.root, items, 0, hits / rows);
  }
}
