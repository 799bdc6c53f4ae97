import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { asPython } from './as-python';
import type { CodeBlock, Language, Span } from './code-blocks';
import { mayNameTable, unknownText, type PathExpression } from './path-expression';
import { useOf, type PathUse } from './path-use';
import { buildsPath, readExpression, stringValue } from './read-expression';
import { callOf, childrenOf, textOf } from './syntax';

export interface PredictCall extends Span {
  /** The callee and its first argument, as written. */
  method: string;
  input: string;
}

/** In the order in which the code would run. `scope` steps bracket a function's body. */
export type Step =
  | { kind: 'assign'; name: string; value: PathExpression }
  | { kind: 'scope'; opens: boolean }
  | ({ kind: 'use'; value: PathExpression; code: string } & PathUse & Span);

/** All that is needed of a block. It depends on no other block, so it holds until the block is edited. */
export interface BlockScan {
  language: Language;
  steps: Step[];
  /** Where each string or attribute that could be a column's name stands. */
  names: Map<string, Span[]>;
  predictions: PredictCall[];
  modules: string[];
}

const longestName = 200;
const stepsPerPause = 200;
const frameLikeName = /df|data|frame|train|test|pred|result|^X/i;
const holdsValues = new Set(['ArrayExpression', 'DictionaryExpression', 'TupleExpression', 'ReturnStatement']);

class Scanner {
  readonly scan: BlockScan;
  private readonly source: string;

  constructor(private readonly block: CodeBlock) {
    this.source = block.text;
    this.scan = { language: block.language, steps: [], names: new Map(), predictions: [], modules: [] };
  }

  enter(node: SyntaxNode): void {
    const { name } = node;
    if (name === 'String') this.addName(stringValue(node, this.source), node);
    else if (name === 'CallExpression') this.call(node);
    else if (name === 'MemberExpression') this.attribute(node);
    else if (name === 'FunctionDefinition') this.scan.steps.push({ kind: 'scope', opens: true });
    else if (name === 'ParamList') this.parameters(node);
    else if (name === 'ForStatement') this.loopVariables(node);
    else if (name === 'ImportStatement') this.scan.modules.push(textOf(node, this.source).split(/[\s.]+/)[1]);
    else if (name === 'VariableName' && this.block.language === 'r') this.addName(textOf(node, this.source), node);
    else if (holdsValues.has(name)) for (const child of childrenOf(node)) this.use(child, { role: 'none' });
  }

  leave(node: SyntaxNode): void {
    if (node.name === 'AssignStatement' || node.name === 'UpdateStatement') this.assignment(node);
    else if (node.name === 'FunctionDefinition') this.scan.steps.push({ kind: 'scope', opens: false });
  }

  private call(node: SyntaxNode): void {
    const call = callOf(node, this.source);
    if (call.args.length === 0 || buildsPath(call, this.source)) return;
    const use = useOf(node, this.source, this.block.language === 'r');
    for (const { value } of call.args) this.use(value, use);
    if (call.name === 'predict' && call.receiver) {
      const [method, input] = [call.callee, call.args[0].value].map((part) => textOf(part, this.source));
      this.scan.predictions.push({ ...this.spanOf(node), method, input });
    }
  }

  private assignment(node: SyntaxNode): void {
    const parts = childrenOf(node);
    const value = parts[parts.length - 1];
    const isSingle = node.name === 'AssignStatement' && !node.getChild(',');
    this.use(value, { role: 'none' });
    for (const target of parts.slice(0, -1))
      this.assign(target, isSingle ? readExpression(value, this.source) : unknownText);
  }

  private parameters(node: SyntaxNode): void {
    if (node.parent?.name !== 'FunctionDefinition') return;
    const parts = childrenOf(node);
    parts.forEach((part, index) => {
      if (parts[index - 1]?.name === 'AssignOp') return;
      const operator = parts[index + 1]?.name === 'TypeDef' ? index + 2 : index + 1;
      const fallback = parts[operator]?.name === 'AssignOp' ? parts[operator + 1] : undefined;
      this.assign(part, fallback ? readExpression(fallback, this.source) : unknownText);
    });
  }

  private loopVariables(node: SyntaxNode): void {
    const parts = childrenOf(node);
    const end = parts.findIndex(({ name }) => name === 'in');
    for (const part of parts.slice(0, Math.max(end, 0))) this.assign(part, unknownText);
  }

  private attribute(node: SyntaxNode): void {
    const property = node.getChild('PropertyName');
    const owner = node.firstChild;
    if (!property || owner?.name !== 'VariableName' || node.parent?.name === 'CallExpression') return;
    const isFrame = this.block.language === 'r' || frameLikeName.test(textOf(owner, this.source));
    if (isFrame) this.addName(textOf(property, this.source), property);
  }

  private assign(target: SyntaxNode, value: PathExpression): void {
    if (target.name !== 'VariableName' && target.name !== 'MemberExpression') return;
    this.scan.steps.push({ kind: 'assign', name: textOf(target, this.source), value });
  }

  private use(node: SyntaxNode, use: PathUse): void {
    const value = node.name === 'Number' ? unknownText : readExpression(node, this.source);
    if (!use.mayBeFolder && !mayNameTable(value)) return;
    this.scan.steps.push({ kind: 'use', value, code: textOf(node, this.source), ...use, ...this.spanOf(node) });
  }

  private addName(name: string, node: SyntaxNode): void {
    if (name.length > longestName) return;
    const spans = this.scan.names.get(name) ?? [];
    spans.push(this.spanOf(node));
    this.scan.names.set(name, spans);
  }

  private spanOf({ from, to }: SyntaxNode): Span {
    return { start: this.block.offset + from, end: this.block.offset + to };
  }
}

/** Yields every fraction of a millisecond, so that a caller can leave its thread free during a long script. */
export function* scanInSteps(block: CodeBlock): Generator<void, BlockScan> {
  const parse = parser.startParse(`${asPython(block)}\n`);
  let steps = 0;
  let tree = parse.advance();
  for (; !tree; tree = parse.advance()) if (++steps % stepsPerPause === 0) yield;
  const scanner = new Scanner(block);
  for (const cursor = tree.cursor(); ;) {
    if (++steps % stepsPerPause === 0) yield;
    scanner.enter(cursor.node);
    if (cursor.firstChild()) continue;
    scanner.leave(cursor.node);
    while (!cursor.nextSibling()) {
      if (!cursor.parent()) return scanner.scan;
      scanner.leave(cursor.node);
    }
  }
}

export function scanBlock(block: CodeBlock): BlockScan {
  const scanning = scanInSteps(block);
  for (;;) {
    const step = scanning.next();
    if (step.done) return step.value;
  }
}
