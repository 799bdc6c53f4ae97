import type { SyntaxNode } from '@lezer/common';
import type { Span } from './code-blocks';
import { callOf, childrenOf, textOf } from './syntax';

/** An expression that holds some rows. */
export interface Rows {
  code: string;
  /** The variable that its rows come from: `test` in `test[features].fillna(0)`. */
  source?: string;
  /** What it was made from, where it only recodes that for a model: `X` in `scaler.transform(X).toarray()`. */
  plain?: Rows;
}

export interface PredictCall extends Span {
  kind: 'predict';
  /** As written: the whole call, and what it is called on. */
  code: string;
  model: string;
  method: string;
  input: Rows;
  isInLoop: boolean;
}

/** What tells which true values belong to a prediction. */
export type PredictStep =
  | PredictCall
  | { kind: 'bind'; name: string; value?: Rows }
  /** The two parts of `train_test_split`, each in the order of its arguments. */
  | { kind: 'split'; parts: string[][] }
  /** The code itself sets `truth` beside `rows`, which are a model's input or its output. */
  | { kind: 'pair'; rows: Rows; truth: Rows; isFit: boolean };

const predicting = /^(predict|predict_proba|decision_function)$/;
const recoding = /^((fit_)?transform|get_dummies|add_constant|DMatrix|Pool|(as)?array|tensor)$/;
const recodingItself = /^(values|to_numpy|toarray)$/;
/** Their result has the rows of their first argument, and not those of what they are called on. */
const followsArgument = /^(predict\w*|decision_function|DataFrame|Series|ravel|argmax|where|log\w*|exp\w*)$/;
const scoring = /_(score|error|loss|curve|report)$|^confusion_matrix$/;
/** Another cell cannot see the variables of these. */
const ownScope = /^(FunctionDefinition|LambdaExpression|\w*ComprehensionExpression)$/;
const deepestChain = 30;

function rowsOf(node: SyntaxNode, source: string, depth = 0): Rows {
  const code = textOf(node, source);
  if (node.name === 'VariableName') return { code, source: code };
  const from = (inner: SyntaxNode | undefined, isRecoded = false): Rows => {
    const rows = inner && depth < deepestChain ? rowsOf(inner, source, depth + 1) : undefined;
    return { code, source: rows?.source, plain: isRecoded ? rows : undefined };
  };
  if (node.name === 'CallExpression') {
    const { name, receiver, args } = callOf(node, source);
    const [first, isRecoded] = [args.at(0)?.value, recoding.test(name)];
    if (first && (!receiver || isRecoded || followsArgument.test(name))) return from(first, isRecoded);
    return from(receiver, recodingItself.test(name));
  }
  if (!/^(Member|Parenthesized|Binary)Expression$/.test(node.name)) return { code };
  const property = node.getChild('PropertyName');
  return from(childrenOf(node)[0], property !== null && recodingItself.test(textOf(property, source)));
}

function isInside(node: SyntaxNode, names: RegExp): boolean {
  for (let above = node.parent; above; above = above.parent) if (names.test(above.name)) return true;
  return false;
}

function callSteps(node: SyntaxNode, source: string, offset: number): PredictStep[] {
  const { name, receiver, args } = callOf(node, source);
  const [first, second] = args.map(({ value }) => value);
  const rows = (value: SyntaxNode): Rows => rowsOf(value, source);
  if (first && receiver && predicting.test(name)) {
    const [code, model] = [node, receiver].map((part) => textOf(part, source));
    const span = { start: offset + node.from, end: offset + node.to };
    return [
      {
        kind: 'predict',
        ...span,
        code,
        model,
        method: name,
        input: rows(first),
        isInLoop: isInside(node, /^(For|While)Statement$/),
      },
    ];
  }
  if (!second || !/^(y|y_pred|y_score|label|)$/.test(args[1].keyword ?? '')) return [];
  if (/^(fit|score|evaluate|DMatrix|Dataset|Pool)$/.test(name))
    return [{ kind: 'pair', rows: rows(first), truth: rows(second), isFit: true }];
  return scoring.test(name) && !receiver?.name.startsWith('Call') && !name.startsWith('cross_')
    ? [{ kind: 'pair', rows: rows(second), truth: rows(first), isFit: false }]
    : [];
}

function assignmentSteps(node: SyntaxNode, source: string): PredictStep[] {
  const parts = childrenOf(node);
  const value = parts[parts.length - 1];
  const targets = parts
    .slice(0, parts.findLastIndex(({ name }) => name === 'AssignOp') + 1)
    .flatMap((part) => (part.name === 'TupleExpression' ? childrenOf(part) : part));
  const names = targets.filter(({ name }) => name === 'VariableName').map((target) => textOf(target, source));
  if (value.name === 'CallExpression' && callOf(value, source).name === 'train_test_split')
    return [{ kind: 'split', parts: [0, 1].map((side) => names.filter((_, index) => index % 2 === side)) }];
  const listed = parts.slice(parts.findLastIndex(({ name }) => name === 'AssignOp') + 1);
  return names.map((name, index) => ({
    kind: 'bind',
    name,
    value: listed.length === names.length ? rowsOf(listed[index], source) : undefined,
  }));
}

/** For a node whose children are done, so that the steps come in the order in which they would run. */
export function predictSteps(node: SyntaxNode, source: string, offset: number): PredictStep[] {
  if (node.name !== 'CallExpression' && node.name !== 'AssignStatement') return [];
  const steps = node.name === 'CallExpression' ? callSteps(node, source, offset) : assignmentSteps(node, source);
  return steps.length > 0 && !isInside(node, ownScope) ? steps : [];
}
