import type { SyntaxNode } from '@lezer/common';
import { carriedBy, isColumn, predicting, type Carried } from './carried-values';
import type { Span } from './code-blocks';
import { namesIn } from './path-expression';
import { callOf, childrenOf, textOf } from './syntax';

/** An expression that holds some rows. */
export interface Rows {
  code: string;
  /** The variable that its rows come from: `test` in `test[features].fillna(0)`. */
  source?: string;
  /** What it was made from, where it only recodes that for a model: `X` in `scaler.transform(X).toarray()`. */
  plain?: Rows;
  /** Whether it surely has the rows of its source in their order, or surely need not. */
  order?: 'kept' | 'moved';
  carries: Carried[];
  /** What has changed the values of its source, the last first: `scaler` in `scaler.transform(X)`. */
  transformers?: string[];
  /** It holds just what the last of those gave, or else what its source holds. */
  isIntact?: boolean;
}

export interface PredictCall extends Span {
  kind: 'predict';
  /** As written: the whole call, and what it is called on. */
  code: string;
  model: string;
  method: string;
  input: Rows;
  /** The call and each expression around it, from the inside out. */
  within: Rows[];
  isInLoop: boolean;
}

/** What tells which true values belong to a prediction. */
export type PredictStep =
  | PredictCall
  /** An assignment, or a call that changes what a variable holds. */
  | { kind: 'bind'; name: string; value?: Rows; isFit?: true }
  /** The two parts of `train_test_split`, each in the order of its arguments. */
  | { kind: 'split'; parts: string[][]; sources: Rows[] }
  /** The code itself sets `truth` beside `rows`, which are a model's input or its output. */
  | { kind: 'pair'; rows: Rows; truth: Rows; isFit: boolean };

const recoding = /^((fit_)?transform|get_dummies|add_constant|DMatrix|Pool|(as)?array|tensor)$/;
const transforming = /^(fit_)?transform$/;
const scaling = /^((minmax_|maxabs_|robust_)?scale|normalize|zscore)$/;
const wrapping = /^(DataFrame|(as)?array|copy|values|to_numpy)$/;
const arithmetic = 'arithmetic';
const recodingItself = /^(values|to_numpy|toarray)$/;
/** Their result has the rows of their first argument, and not those of what they are called on. */
const followsArgument = /^(predict\w*|decision_function|DataFrame|Series|ravel|argmax|where|log\w*|exp\w*)$/;
const keepingRows = /^(copy|fillna|astype|assign|rename|replace|clip|reset_index|reshape|select_dtypes|DataFrame)$/;
const movingRows =
  /^(sort\w*|sample|shuffle|dropna|drop_nulls|drop_duplicates|head|tail|query|filter|merge|n(larg|small)est)$/;
const fitting = /^((partial_)?fit\w*|set_params|load_(weights|model))$/;
/** Measures of clusters take the features first, and no truth. */
const scoring = /^(?!silhouette|calinski|davies).*_(score|error|loss|curve|report)$|^confusion_matrix$/;
/** Another cell cannot see the variables of these. */
const ownScope = /^(FunctionDefinition|LambdaExpression|\w*ComprehensionExpression)$/;
const deepestChain = 30;

function orderAfter(node: SyntaxNode, source: string): Rows['order'] {
  if (node.name === 'CallExpression') {
    const { name, args } = callOf(node, source);
    if (
      args.some(({ keyword, value }) => keyword === 'columns' || (keyword === 'axis' && textOf(value, source) === '1'))
    )
      return 'kept';
    return movingRows.test(name) ? 'moved' : keepingRows.test(name) ? 'kept' : undefined;
  }
  if (node.name !== 'MemberExpression') return 'kept';
  const subscript = source.slice(childrenOf(node)[0].to, node.to);
  if (/^\[\s*(\[?\s*["']|:\s*,)/.test(subscript)) return 'kept';
  const picksRows = /\.i?loc$/.test(source.slice(node.from, childrenOf(node)[0].to)) && subscript.startsWith('[');
  return picksRows || /^\[[^,]*[:<>=~]/.test(subscript) ? 'moved' : undefined;
}

/** What one node does to the values of the rows inside it. */
function transformedBy(node: SyntaxNode, source: string, inner?: Rows): Pick<Rows, 'transformers' | 'isIntact'> {
  const { name, receiver } = node.name === 'CallExpression' ? callOf(node, source) : { name: '', receiver: undefined };
  const earlier = inner?.transformers ?? [];
  if (receiver && transforming.test(name))
    return { transformers: [textOf(receiver, source), ...earlier], isIntact: true };
  if (scaling.test(name)) return { transformers: [name, ...earlier] };
  if (node.name === 'BinaryExpression') return { transformers: [arithmetic, ...earlier] };
  return { transformers: earlier, isIntact: inner?.isIntact && wrapping.test(name) };
}

function rowsOf(node: SyntaxNode, source: string, depth = 0): Rows {
  const [code, carries] = [textOf(node, source), carriedBy(node, source)];
  if (node.name === 'VariableName') return { code, carries, source: code, order: 'kept', isIntact: true };
  const from = (inner: SyntaxNode | undefined, isRecoded = false): Rows => {
    const rows = inner && depth < deepestChain ? rowsOf(inner, source, depth + 1) : undefined;
    const own = isRecoded ? 'kept' : orderAfter(node, source);
    const order = own === 'kept' || rows?.order === 'moved' ? rows?.order : own;
    const plain = isRecoded ? rows : undefined;
    return { code, carries, source: rows?.source, plain, order, ...transformedBy(node, source, rows) };
  };
  if (node.name === 'CallExpression') {
    const { name, receiver, args } = callOf(node, source);
    const [first, isRecoded] = [args.at(0)?.value, recoding.test(name) || scaling.test(name)];
    if (first && (!receiver || isRecoded || followsArgument.test(name))) return from(first, isRecoded);
    return from(receiver, recodingItself.test(name));
  }
  if (!/^(Member|Parenthesized|Binary)Expression$/.test(node.name)) return { code, carries };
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
    const within = [node];
    for (let above = node.parent; above && !above.name.endsWith('Statement'); above = above.parent) within.push(above);
    const span = { start: offset + node.from, end: offset + node.to };
    return [
      {
        kind: 'predict',
        ...span,
        code,
        model,
        method: name,
        input: rows(first),
        within: within.slice(0, deepestChain).map(rows),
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

/** Fitting changes a model, and `inplace=True`, `sort` or `shuffle` a table. */
function changeSteps(node: SyntaxNode, source: string): PredictStep[] {
  const { name, receiver, args } = callOf(node, source);
  const changed = name === 'shuffle' ? args.at(0)?.value : name === 'sort' && args.length === 0 ? receiver : undefined;
  if (changed?.name === 'VariableName' && node.parent?.name === 'ExpressionStatement') {
    const value: Rows = { ...rowsOf(changed, source), code: textOf(node, source), order: 'moved', carries: [] };
    return [{ kind: 'bind', name: textOf(changed, source), value }];
  }
  if (receiver?.name !== 'VariableName') return [];
  const step = { kind: 'bind', name: textOf(receiver, source) } as const;
  if (fitting.test(name)) return [{ ...step, isFit: true }];
  const value = args.some(({ keyword }) => keyword === 'inplace') ? rowsOf(node, source) : undefined;
  return value && value.order !== 'kept' ? [{ ...step, value }] : [];
}

function loopSteps(keyword: SyntaxNode, source: string): PredictStep[] {
  const end = keyword.parent?.getChild('in')?.from;
  return namesIn(source.slice(keyword.to, end ?? 0)).map((name) => ({ kind: 'bind', name }));
}

/** `X[columns] = scaler.transform(X[columns])` changes `X`. */
function columnSteps(target: SyntaxNode, value: SyntaxNode, source: string): PredictStep[] {
  if (target.name !== 'MemberExpression') return [];
  const name = rowsOf(target, source).source;
  const transformers = rowsOf(value, source).transformers?.filter((each) => each !== arithmetic);
  if (name === undefined || !transformers?.length) return [];
  return [{ kind: 'bind', name, value: { code: name, source: name, order: 'kept', carries: [], transformers } }];
}

function assignmentSteps(node: SyntaxNode, source: string): PredictStep[] {
  const parts = childrenOf(node);
  const value = parts[parts.length - 1];
  const targets = parts
    .slice(0, parts.findLastIndex(({ name }) => name === 'AssignOp') + 1)
    .flatMap((part) => (part.name === 'TupleExpression' ? childrenOf(part) : part));
  const names = targets
    .filter((target) => target.name === 'VariableName' || isColumn(target))
    .map((target) => textOf(target, source));
  if (value.name === 'CallExpression' && callOf(value, source).name === 'train_test_split') {
    const sources = callOf(value, source).args.flatMap((arg) => (arg.keyword ? [] : rowsOf(arg.value, source)));
    return [{ kind: 'split', parts: [0, 1].map((side) => names.filter((_, index) => index % 2 === side)), sources }];
  }
  const listed = parts.slice(parts.findLastIndex(({ name }) => name === 'AssignOp') + 1);
  const bound = names.map((name, index): PredictStep => ({
    kind: 'bind',
    name,
    value: listed.length === names.length ? rowsOf(listed[index], source) : undefined,
  }));
  return [...targets.flatMap((target) => columnSteps(target, value, source)), ...bound];
}

/** For a node whose children are done, so that the steps come in the order in which they would run. */
export function predictSteps(node: SyntaxNode, source: string, offset: number): PredictStep[] {
  let steps: PredictStep[] = [];
  if (node.name === 'CallExpression') steps = [...callSteps(node, source, offset), ...changeSteps(node, source)];
  else if (node.name === 'AssignStatement') steps = assignmentSteps(node, source);
  else if (node.name === 'for') steps = loopSteps(node, source);
  return steps.length > 0 && !isInside(node, ownScope) ? steps : [];
}
