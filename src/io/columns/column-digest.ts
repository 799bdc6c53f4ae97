import type { Codes } from '../../engine/table/table';
import { Dictionary } from './dictionary';
import { notations } from './notation';
import { ParsedValues } from './parsed-values';

/** The form in which a column takes many cells fastest: a number is the index of a notation. */
export type DigestForm = 'codes' | 'cells' | 'nothing' | number;

/** Some cells of a column, as plain data that another thread can prepare. Nothing where the column must be read again. */
export type ColumnDigest =
  | { readonly spellings: readonly string[]; readonly codes: Codes }
  | { readonly cells: readonly string[] }
  | { readonly values: Float64Array; readonly missing: ReadonlySet<string> }
  | undefined;

export interface Digester {
  append(cells: readonly string[]): void;
  finish(): ColumnDigest;
}

/** For at most `capacity` cells. */
export function digesterFor(form: DigestForm, capacity: number): Digester {
  if (form === 'nothing') return { append: () => undefined, finish: () => undefined };
  if (form === 'cells') {
    const batches: string[][] = [];
    return { append: (cells) => void batches.push([...cells]), finish: () => ({ cells: batches.flat() }) };
  }
  if (form === 'codes') {
    const store = new Dictionary();
    return {
      append: (cells) => store.append(cells, capacity),
      finish: () => ({ spellings: store.spellings, codes: store.codes.subarray(0, store.rowCount) }),
    };
  }
  const store = new ParsedValues(notations[form]);
  let fits = true;
  return {
    append: (cells) => void (fits &&= store.append(cells, capacity)),
    finish: () => (fits ? { values: store.values, missing: store.missing } : undefined),
  };
}
