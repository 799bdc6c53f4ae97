import { checkLimit } from '../../model/limits';
import type { TableBuilder } from '../columns/table-builder';

/** Cuts chunks of text into lines. */
export class Lines {
  private count = 0;
  private unfinished = '';

  constructor(private readonly table: TableBuilder) {}

  /** Visits the lines that this chunk completes, unless they are blank. */
  each(chunk: string, visit: (line: string, lineNumber: number) => void): void {
    const lines = chunk.replaceAll('\r', '').split('\n');
    lines[0] = this.unfinished + lines[0];
    checkLimit('lineLength', lines[0].length, this.table.part.name, this.count + 1);
    this.unfinished = lines.pop() ?? '';
    for (const line of lines) {
      this.count++;
      if (line.trim() !== '') visit(line, this.count);
    }
    this.table.checkGrowing('lines', this.count);
  }
}
