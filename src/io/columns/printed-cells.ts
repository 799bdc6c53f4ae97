import type { Written } from '../../model/input';
import { parseJson } from '../formats/json-values';
import { parsePython } from './python-literal';

/** Reads the objects and lists that a column holds as strings, and notes their notation. */
export class PrintedCells {
  readonly written: Pick<Written, 'cells' | 'spaced' | 'numpy'> = {};

  /** Undefined where the text is neither JSON nor printed by Python. */
  parse(text: string): unknown {
    // A failed `JSON.parse` is slow, so the notation that the column has shown goes first.
    const json = this.written.cells === 'python' ? undefined : parseJson(text);
    const python = json === undefined ? parsePython(text) : undefined;
    if (python)
      Object.assign(
        this.written,
        { cells: 'python' },
        python.isSpaced && { spaced: true },
        python.isNumpy && { numpy: true },
      );
    else if (json !== undefined) this.written.cells = 'json';
    return python?.value ?? json ?? parseJson(text);
  }
}
