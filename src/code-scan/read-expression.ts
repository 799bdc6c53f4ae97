import type { SyntaxNode } from '@lezer/common';
import { codeFile, projectRoot, unknownText, type PathExpression } from './path-expression';
import { callOf, childrenOf, textOf, type Call } from './syntax';

const joiners = /^(join|joinpath|(Pure)?(Posix|Windows)?Path|path|file\.path)$/;
const transparent =
  /^(str|fspath|abspath|realpath|normpath|expanduser|resolve|absolute|as_posix|normalizePath|path\.expand)$/;
const escapes: Record<string, string> = { n: '\n', t: '\t', '\n': '' };

function unescape(body: string, prefix: string): string {
  return /r/i.test(prefix) ? body : body.replace(/\\([\\'"nt\n])/g, (_, sign: string) => escapes[sign] ?? sign);
}

function bodyOf(node: SyntaxNode, source: string): { prefix: string; from: number; to: number } {
  const [opening = '', prefix = '', quote = ''] = /^([a-z]*)("""|'''|"|')/i.exec(textOf(node, source)) ?? [];
  return { prefix, from: node.from + opening.length, to: node.to - quote.length };
}

export function stringValue(node: SyntaxNode, source: string): string {
  const { prefix, from, to } = bodyOf(node, source);
  return unescape(source.slice(from, to), prefix);
}

function formatString(node: SyntaxNode, source: string): PathExpression {
  const { prefix, from, to } = bodyOf(node, source);
  const literal = (start: number, end: number): string =>
    unescape(source.slice(start, end), prefix).replace(/([{}])\1/g, '$1');
  const concat: PathExpression[] = [];
  let position = from;
  for (const replacement of node.getChildren('FormatReplacement')) {
    const parts = childrenOf(replacement);
    concat.push(
      literal(position, replacement.from),
      parts.length === 1 ? readExpression(parts[0], source) : unknownText,
    );
    position = replacement.to;
  }
  return { concat: [...concat, literal(position, to)] };
}

/** `placeholder` has one group, so that splitting leaves the placeholders at the odd places. */
function fill(
  template: string,
  placeholder: RegExp,
  valueOf: (field: string, index: number) => PathExpression,
): PathExpression {
  return { concat: template.split(placeholder).map((part, index) => (index % 2 ? valueOf(part, index >> 1) : part)) };
}

function percentFormat(template: PathExpression, values: PathExpression[]): PathExpression {
  if (typeof template !== 'string') return unknownText;
  return fill(template, /(%(?:\(\w+\))?[-\d.]*[a-z])/, (field, index) =>
    /^%[sd]$/.test(field) ? (values[index] ?? unknownText) : unknownText,
  );
}

function operation(node: SyntaxNode, source: string): PathExpression {
  const [left, operator, right] = childrenOf(node);
  const sign = right && textOf(operator, source);
  const read = (operand: SyntaxNode): PathExpression => readExpression(operand, source);
  if (sign === '+') return { concat: [read(left), read(right)] };
  if (sign === '/') return { join: [read(left), read(right)] };
  if (sign !== '%') return unknownText;
  return percentFormat(read(left), (right.name === 'TupleExpression' ? childrenOf(right) : [right]).map(read));
}

function callResult({ name, receiver, args }: Call, source: string): PathExpression {
  const read = (node?: SyntaxNode): PathExpression => (node ? readExpression(node, source) : unknownText);
  const values = (): PathExpression[] => args.filter(({ keyword }) => !keyword).map(({ value }) => read(value));
  const named = (wanted: string): SyntaxNode | undefined => args.find(({ keyword }) => keyword === wanted)?.value;
  const template = name === 'format' ? read(receiver) : /^(str_)?glue$/.test(name) ? values()[0] : undefined;
  if (typeof template === 'string') {
    return fill(template, /\{([^{}]*)\}/, (field, index) => {
      if (name !== 'format') return { name: field };
      return /^\d*$/.test(field) ? (values()[field === '' ? index : Number(field)] ?? unknownText) : read(named(field));
    });
  }
  if (name === 'joinpath') return { join: [read(receiver), ...values()] };
  if (joiners.test(name)) return receiver?.name === 'String' ? unknownText : { join: ['.', ...values()] };
  if (transparent.test(name)) return values()[0] ?? read(receiver);
  if (name === 'here') return { join: [projectRoot, ...values()] };
  if (name === 'dirname') return { join: [...values(), '..'] };
  if (name === 'with_name') return { join: [read(receiver), '..', ...values()] };
  if (/^(cwd|getcwd|getwd)$/.test(name)) return '.';
  if (name === 'home') return '~';
  if (name === 'sprintf') return percentFormat(values()[0], values().slice(1));
  if (!/^(paste0?|str_c)$/.test(name)) return unknownText;
  const separator = named('sep') ? read(named('sep')) : name === 'paste' ? ' ' : '';
  return {
    concat: values()
      .flatMap((value) => [separator, value])
      .slice(1),
  };
}

/** Names come from `source`, which is the code as the user wrote it. */
export function readExpression(node: SyntaxNode, source: string): PathExpression {
  switch (node.name) {
    case 'String':
      return stringValue(node, source);
    case 'FormatString':
      return formatString(node, source);
    case 'ContinuedString':
    case 'ParenthesizedExpression':
      return { concat: childrenOf(node).map((child) => readExpression(child, source)) };
    case 'Number':
      return textOf(node, source);
    case 'VariableName':
      return textOf(node, source) === '__file__' ? `./${codeFile}` : { name: textOf(node, source) };
    case 'MemberExpression': {
      const [owner, property] = childrenOf(node);
      const isParent = property && textOf(property, source) === 'parent';
      return isParent ? { join: [readExpression(owner, source), '..'] } : { name: textOf(node, source) };
    }
    case 'BinaryExpression':
      return operation(node, source);
    case 'CallExpression':
      return callResult(callOf(node, source), source);
    default:
      return unknownText;
  }
}

/** Whether a call only builds a path, and so is no use of it. */
export function buildsPath(call: Call, source: string): boolean {
  return callResult(call, source) !== unknownText;
}
