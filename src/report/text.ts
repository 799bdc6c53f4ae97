import picocolors from 'picocolors';
import stringWidth from 'string-width';
import type { Block, Item, TableBlock, Tone } from '../present/blocks';
import { visible } from '../model/visible-text';

export interface TextStyle {
  /** Columns of the terminal. With `Infinity` nothing wraps, which suits a file or a pipe. */
  width: number;
  hasColour: boolean;
}

const plainStyle: TextStyle = { width: Infinity, hasColour: false };

const barLength = 24;
const widestLabel = 28;
const narrowestCell = 24;
const gap = '  ';

// Measuring by graphemes is slow, and a table may have a million lines.
const widthOf = (text: string): number => (/^[ -¬®-˿≤→]*$/.test(text) ? text.length : stringWidth(text));
const spaces = (count: number): string => ' '.repeat(Math.max(0, count));

const betweenWords = /(?<![≤<>=]) (?![≤<>=]|pts\b)/;
const betweenTerms = / (?=and |→ |\[)|(?<=;) /;

/** Breaks at `breaks`, and between words where a piece is still too wide. A word wider than the line stays whole. */
function wrap(text: string, width: number, breaks: RegExp): string[] {
  if (width === Infinity || widthOf(text) <= width) return [text];
  const [first, ...rest] = text
    .split(breaks)
    .flatMap((piece) => (widthOf(piece) > width ? piece.split(betweenWords) : piece));
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    if (widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

interface Flow {
  paint?: (line: string) => string;
  breaks?: RegExp;
}

class TextPage {
  private readonly colours: ReturnType<typeof picocolors.createColors>;

  constructor(private readonly style: TextStyle) {
    this.colours = picocolors.createColors(style.hasColour);
  }

  *linesOf(block: Block): Generator<string> {
    const { bold, underline } = this.colours;
    if (block.kind === 'table') return yield* this.table(block);
    if (block.kind === 'item') return yield* this.item(block);
    if (block.kind === 'facts') return yield* this.facts(block.facts);
    const tint = this.tint(block.tone);
    if (block.kind === 'paragraph') return yield* this.hanging('', 0, block.text, { paint: tint });
    yield* this.hanging('', 0, block.text, {
      paint: (line) => bold(tint(block.kind === 'heading' ? underline(line) : line)),
    });
    if (!this.style.hasColour)
      yield (block.kind === 'title' ? '=' : '-').repeat(Math.min(widthOf(visible(block.text)), this.style.width));
  }

  private tint(tone?: Tone): (text: string) => string {
    return tone ? { bad: this.colours.red, good: this.colours.green, muted: this.colours.dim }[tone] : String;
  }

  /** `lead` is `indent` columns wide, and the text's further lines line up after it. */
  private hanging(
    lead: string,
    indent: number,
    text: string,
    { paint = String, breaks = betweenWords }: Flow = {},
  ): string[] {
    const lines = wrap(visible(text), Math.max(narrowestCell, this.style.width - indent), breaks);
    return lines.map((line, index) => ((index === 0 ? lead : spaces(indent)) + paint(line)).trimEnd());
  }

  private *facts(facts: readonly [string, string][]): Generator<string> {
    const labels = facts.map(([label]) => visible(label));
    const indent = Math.min(widestLabel, Math.max(...labels.map(widthOf))) + gap.length;
    for (const [index, label] of labels.entries()) {
      const room = indent - widthOf(label);
      if (room < gap.length) yield this.colours.dim(label);
      const lead = room < gap.length ? spaces(indent) : this.colours.dim(label) + spaces(room);
      yield* this.hanging(lead, indent, facts[index][1], { breaks: betweenTerms });
    }
  }

  private *item({ marker, text, tone, bars = [], details }: Item): Generator<string> {
    const { bold, dim } = this.colours;
    const indent = marker.length + 1;
    yield* this.hanging(`${this.tint(tone)(marker)} `, indent, text, { paint: tone === 'muted' ? dim : bold });
    const labelWidth = Math.max(...bars.map(({ label }) => label.length));
    for (const [index, bar] of bars.entries()) {
      const drawn = (index === 0 ? this.tint(tone) : dim)('█'.repeat(Math.round(bar.length * barLength)) || '▏');
      yield `${spaces(indent)}${dim(bar.label.padEnd(labelWidth))} ${drawn} ${bar.text}`;
    }
    for (const detail of details) yield* this.hanging(spaces(indent), indent, detail);
  }

  private *table({ columns, rowCount, cellsAt }: TableBlock): Generator<string> {
    const aligned = columns.at(-1)?.isNumber ? columns.length : columns.length - 1;
    const widths = columns.slice(0, aligned).map(({ title }) => title.length);
    for (let row = 0; row < rowCount; row++) {
      const cells = cellsAt(row, aligned);
      widths.forEach((width, column) => (widths[column] = Math.max(width, widthOf(visible(cells[column])))));
    }
    const indent = widths.reduce((sum, width) => sum + width + gap.length, 0);
    const linesOf = (cells: readonly string[]): string[] => {
      const padded = widths.map((width, column) => {
        const cell = visible(cells[column]);
        const padding = spaces(width - widthOf(cell));
        return (columns[column].isNumber ? padding + cell : cell + padding) + gap;
      });
      return this.hanging(padded.join(''), indent, cells[aligned] ?? '', { breaks: betweenTerms });
    };
    yield* linesOf(columns.map(({ title }) => title)).map((line) => this.colours.bold(line));
    for (let row = 0; row < rowCount; row++) yield linesOf(cellsAt(row)).join('\n');
  }
}

function staysClose(block: Block, previous: Block): boolean {
  const isBrief = (candidate: Block): boolean => candidate.kind === 'item' && candidate.details.length === 0;
  return (
    previous.kind === 'heading' ||
    (previous.kind === 'title' && block.kind === 'facts') ||
    (isBrief(block) && isBrief(previous))
  );
}

export function* plainTextOf(blocks: readonly Block[], style: TextStyle = plainStyle): Generator<string> {
  const page = new TextPage(style);
  for (const [index, block] of blocks.entries()) {
    if (index > 0 && !staysClose(block, blocks[index - 1])) yield '\n';
    for (const line of page.linesOf(block)) yield `${line}\n`;
  }
}
