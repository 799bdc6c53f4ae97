import type { SyntaxNode } from '@lezer/common';

export interface Call {
  /** The function's own name: `to_csv` in `df.to_csv(...)`. */
  name: string;
  callee: SyntaxNode;
  /** What a method is called on. */
  receiver?: SyntaxNode;
  args: { keyword?: string; value: SyntaxNode }[];
}

const punctuation = new Set(['(', ')', '[', ']', '{', '}', ',', '.', 'Comment', '⚠']);

/** Without punctuation, comments and syntax errors. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!punctuation.has(child.name)) children.push(child);
  }
  return children;
}

export function textOf(node: SyntaxNode, source: string): string {
  return source.slice(node.from, node.to);
}

export function callOf(node: SyntaxNode, source: string): Call {
  const callee = node.firstChild ?? node;
  const property = callee.name === 'MemberExpression' ? callee.getChild('PropertyName') : null;
  const list = node.getChild('ArgList');
  const parts = list ? childrenOf(list) : [];
  const args = parts.flatMap((value, index) => {
    if (value.name === 'AssignOp' || parts[index + 1]?.name === 'AssignOp') return [];
    return {
      value,
      keyword: parts[index - 1]?.name === 'AssignOp' ? textOf(parts[index - 2] ?? value, source) : undefined,
    };
  });
  return {
    name: textOf(property ?? callee, source),
    callee,
    receiver: (property && callee.firstChild) ?? undefined,
    args,
  };
}
