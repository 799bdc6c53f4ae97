import type { Block } from '../present/blocks';
import { visible } from '../model/visible-text';

/** Markup, and what a code host would turn into a link, a mention, an issue reference, an emoji or a formula. */
const markup = /[\\`*[\]|~$&]|<(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const autolinked = /\S*(?:@\w|:\/\/|www\.|#\d|:\w+:)\S*/gi;

function codeSpan(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)));
  return `${fence} ${text} ${fence}`;
}

/** A backslash does not stop a mention or a bare link, so those go into code spans. */
function escape(text: string, inTable = false): string {
  const line = visible(text);
  const links = line.match(autolinked) ?? [];
  const spanOf = (link: string): string => codeSpan(inTable ? link.replaceAll('|', '\\|') : link);
  return line
    .split(autolinked)
    .map((plain, index) => plain.replace(markup, '\\$&') + (index < links.length ? spanOf(links[index]) : ''))
    .join('');
}

const escapeLine = (text: string): string =>
  escape(text.trim())
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');

function* linesOf(block: Block): Generator<string> {
  if (block.kind === 'table') {
    const line = (cells: readonly string[]): string => `| ${cells.map((cell) => escape(cell, true)).join(' | ')} |`;
    yield line(block.columns.map(({ title }) => title));
    yield `| ${block.columns.map(({ isNumber }) => (isNumber ? '--:' : ':--')).join(' | ')} |`;
    for (let row = 0; row < block.rowCount; row++) yield line(block.cellsAt(row));
  } else if (block.kind === 'facts') {
    for (const [label, text] of block.facts) yield `- **${escape(label.trim())}**: ${escape(text)}`;
  } else if (block.kind === 'item') {
    const isLead = block.details.length > 0 && block.tone !== 'muted';
    yield `${block.marker} ${isLead ? `**${escape(block.text.trim())}**` : escapeLine(block.text)}`;
    for (const detail of block.details) yield `${' '.repeat(block.marker.length)} - ${escapeLine(detail)}`;
  } else {
    yield { title: '# ', heading: '## ', paragraph: '' }[block.kind] + escapeLine(block.text);
  }
}

export function* markdownOf(blocks: readonly Block[]): Generator<string> {
  for (const [index, block] of blocks.entries()) {
    if (index > 0 && !(block.kind === 'item' && blocks[index - 1].kind === 'item')) yield '\n';
    for (const line of linesOf(block)) yield `${line}\n`;
  }
}
