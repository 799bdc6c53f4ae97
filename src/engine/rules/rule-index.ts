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
  /** Of the rule that ends here, or 0. */
  confidence: number;
  /** The highest at or under this node. */
  highest: number;
  children?: Map<number, Node>;
}

function reaches(node: Node, items: readonly number[], from: number, depth: number, confidence: number): boolean {
  if (node.confidence >= confidence && depth < items.length) return true;
  for (let index = from; node.children && index < items.length; index++) {
    const child = node.children.get(items[index]);
    if (child && child.highest >= confidence && reaches(child, items, index + 1, depth + 1, confidence)) return true;
  }
  return false;
}

/** The rules of one bin as a prefix tree, which finds a rule's subsets without listing them all. */
export class RuleIndex {
  private readonly root: Node = { confidence: 0, highest: 0 };

  /** Returns whether the rule is new. */
  add(items: readonly number[], confidence: number): boolean {
    let node = this.root;
    for (const item of items) {
      node.children ??= new Map();
      let child = node.children.get(item);
      if (!child) node.children.set(item, (child = { confidence: 0, highest: 0 }));
      child.highest = Math.max(child.highest, confidence);
      node = child;
    }
    const isNew = node.confidence === 0;
    node.confidence = confidence;
    return isNew;
  }

  /** Whether a proper subset of the items is a rule with at least this confidence. */
  hasSubset(items: readonly number[], confidence: number): boolean {
    return reaches(this.root, items, 0, 0, confidence);
  }
}
