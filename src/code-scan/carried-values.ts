import type { SyntaxNode } from '@lezer/common';
import { callOf, childrenOf, textOf } from './syntax';

/** A variable, a column or a model's call whose values an expression passes on, row for row. */
export interface Carried {
  code: string;
  /** They are not only given another shape or container. */
  isChanged: boolean;
  isUnscaled?: boolean;
}

export const predicting = /^(predict|predict_proba|decision_function)$/;
const reshaping = /^(ravel|flatten|reshape|squeeze|copy|tolist|list|(to_)?numpy|values|(as)?array|Series)$/;
const changing = /^(log\w*|where|a?round|rint|floor|ceil|clip|m(ax|in)imum|abs|argmax|astype|map|[gl][te])$/;
/** Any other function whose result is used may be the last step to a prediction. */
const summarising =
  /^(print|display|format|len|sum|min|max|mean|median|std|var|quantile|percentile|all|any|set|sort\w*|sample|head|tail|n?unique|value_counts|bincount|Counter|describe|corr\w*|crosstab|DataFrame|assign|concat\w*|\w*stack|fit|hist\w*|\w*plot|scatter|float|int|str|type|zip)$|_(score|error|loss|curve|report|matrix)$/;
/** What takes values from the model's scale, or its codes, back to those of the data. */
const unscaling = /^(exp\w*|inv\w+|sinh|square|power)$/;
const deepest = 30;

function indexOf(node: SyntaxNode): SyntaxNode | undefined {
  const subscript = node.name === 'MemberExpression' ? node.getChild('Subscript') : null;
  return subscript ? childrenOf(subscript).at(0) : undefined;
}

/** `df["p"]`, which code assigns and reads as it does a variable. */
export const isColumn = (node: SyntaxNode): boolean => indexOf(node)?.name === 'String';

/** There `int` or `max` takes one row. */
const isEach = (node: SyntaxNode): boolean => node.parent?.name === 'ArrayComprehensionExpression';

export function carriedBy(node: SyntaxNode, source: string, depth = 0): Carried[] {
  const code = textOf(node, source);
  const from = (parts: (SyntaxNode | undefined)[], changes: boolean): Carried[] =>
    parts
      .flatMap((part) => (part && depth < deepest ? carriedBy(part, source, depth + 1) : []))
      .map((each) => ({ ...each, isChanged: each.isChanged || changes }));
  if (node.name === 'VariableName' || isColumn(node)) return [{ code, isChanged: false }];
  if (node.name === 'CallExpression') {
    const { name, receiver, args } = callOf(node, source);
    if (predicting.test(name)) return [{ code, isChanged: false }];
    if (summarising.test(name) && !isEach(node)) return [];
    const carried = from([receiver, ...args.map(({ value }) => value)], !reshaping.test(name));
    if (unscaling.test(name)) return carried.map((each) => ({ ...each, isUnscaled: true }));
    // A call that is a statement by itself may draw or store the values.
    return node.parent?.name === 'ExpressionStatement' && !changing.test(name) ? [] : carried;
  }
  const parts = childrenOf(node);
  if (node.name === 'MemberExpression') {
    const rest = code.slice(parts[0].to - node.from).replace(/\s/g, '');
    if (/^\[(:|\.\.\.),/.test(rest) || reshaping.test(rest.slice(1))) return from([parts[0]], false);
    // `labels[scores.argmax(1)]` looks each one up.
    const index = indexOf(node);
    return from(index?.name === 'CallExpression' ? [index] : [], true);
  }
  if (node.name === 'ParenthesizedExpression') return from(parts, false);
  return /^(Binary|Unary|Conditional|ArrayComprehension)Expression$/.test(node.name) ? from(parts, true) : [];
}
