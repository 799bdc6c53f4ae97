import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { asPython } from './as-python';
import type { CodeBlock, Language, Span } from './code-blocks';
import { mayNameTable, namesIn, unknownText, type PathExpression } from './path-expression';
import { useOf, type PathUse } from './path-use';
import { predictSteps, type PredictStep } from './predict-steps';
import { buildsPath, readExpression, stringValue } from './read-expression';
import { callOf, childrenOf, textOf } from './syntax';

/** In the order in which the code would run. `scope` steps bracket a function's body. */
export type Step =
  | { kind: 'assign'; name: string; value: PathExpression; code?: string; isLoop?: boolean }
  | { kind: 'scope'; opens: boolean }
  | ({ kind: 'use'; value: PathExpression; code: string } & PathUse & Span);

/** All that is needed of a block. It depends on no other block, so it holds until the block is edited. */
export interface BlockScan {
  language: Language;
  steps: Step[];
  /** Where each string or attribute that could be a column's name stands. */
  names: Map<string, Span[]>;
  /** Python's alone. */
  predicting: PredictStep[];
  variables: Set<string>;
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
    this.scan = {
      language: block.language,
      steps: [],
      names: new Map(),
      predicting: [],
      variables: new Set(),
      modules: [],
    };
  }

  enter(node: SyntaxNode): void {
    const { name } = node;
    if (name === 'VariableName') this.scan.variables.add(textOf(node, this.source));
    if (name === 'String') this.addName(stringValue(node, this.source), node);
    else if (name === 'CallExpression') this.call(node);
    else if (name === 'MemberExpression') this.attribute(node);
    else if (name === 'FunctionDefinition') this.scan.steps.push({ kind: 'scope', opens: true });
    else if (name === 'ParamList') this.parameters(node);
    else if (name === 'for') this.loopVariables(node);
    else if (name === 'ImportStatement') this.scan.modules.push(textOf(node, this.source).split(/[\s.]+/)[1]);
    else if (name === 'VariableName' && this.block.language === 'r') this.addName(textOf(node, this.source), node);
    else if (holdsValues.has(name)) for (const child of childrenOf(node)) this.use(child, { role: 'none' });
  }

  leave(node: SyntaxNode): void {
    if (this.block.language === 'python')
      this.scan.predicting.push(...predictSteps(node, this.source, this.block.offset));
    if (node.name === 'AssignStatement' || node.name === 'UpdateStatement') this.assignment(node);
    else if (node.name === 'FunctionDefinition') this.scan.steps.push({ kind: 'scope', opens: false });
  }

  private call(node: SyntaxNode): void {
    const call = callOf(node, this.source);
    if (call.args.length === 0 || buildsPath(call, this.source)) return;
    const use = useOf(node, this.source, this.block.language === 'r');
    for (const { value } of call.args) this.use(value, use);
  }

  private assignment(node: SyntaxNode): void {
    const parts = childrenOf(node);
    const value = parts[parts.length - 1];
    const isSingle = node.name === 'AssignStatement' && !node.getChild(',');
    this.use(value, { role: 'none' });
    for (const target of parts.slice(0, -1))
      this.assign(target, isSingle ? readExpression(value, this.source) : unknownText, textOf(value, this.source));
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

  /** Read from the text, which serves Python's loops and R's alike. */
  private loopVariables(keyword: SyntaxNode): void {
    if (keyword.parent?.name !== 'ForStatement') return;
    const [, targets = ''] = /^(.*?)\bin\b/.exec(this.source.slice(keyword.to, keyword.to + longestName)) ?? [];
    for (const name of namesIn(targets))
      this.scan.steps.push({ kind: 'assign', name, value: unknownText, isLoop: true });
  }

  private attribute(node: SyntaxNode): void {
    const property = node.getChild('PropertyName');
    const owner = node.firstChild;
    if (!property || owner?.name !== 'VariableName' || node.parent?.name === 'CallExpression') return;
    const isFrame = this.block.language === 'r' || frameLikeName.test(textOf(owner, this.source));
    if (isFrame) this.addName(textOf(property, this.source), property);
  }

  private assign(target: SyntaxNode, value: PathExpression, code?: string): void {
    if (target.name !== 'VariableName' && target.name !== 'MemberExpression') return;
    this.scan.steps.push({ kind: 'assign', name: textOf(target, this.source), value, code });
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
