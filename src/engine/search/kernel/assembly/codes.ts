// Passes over one column's codes. A code takes `1 << shift` bytes, and three spare bytes follow the last.

function codeAt(codes: usize, shift: u32, row: u32): u32 {
  return load<u32>(codes + (row << shift)) & ((<u32>-1) >> (32 - (8 << shift)));
}

/**
 * A code's cell holds its rows, defined rows, sum and sum of squares. Each row of the bitset adds the two steps to the
 * counts of its cell and, unless `outcomes` is 0, its outcome to the sums.
 */
export function addToCells(
  cells: usize,
  codes: usize,
  shift: u32,
  rows: usize,
  size: usize,
  rowStep: f64,
  definedStep: f64,
  outcomes: usize,
): void {
  const steps = f64x2(rowStep, definedStep);
  for (let offset: usize = 0; offset < size; offset += 8) {
    for (let bits = load<u64>(rows + offset); bits !== 0; bits &= bits - 1) {
      const row = <u32>(offset << 3) + <u32>ctz(bits);
      const cell = cells + (codeAt(codes, shift, row) << 5);
      v128.store(cell, f64x2.add(v128.load(cell), steps));
      if (outcomes === 0) continue;
      const value = load<f64>(outcomes + (row << 3));
      v128.store(cell, f64x2.add(v128.load(cell, 16), f64x2(value, value * value)), 16);
    }
  }
}

/** Writes the running totals of each of a cell's four numbers, one after the other, each from a 0. */
export function runTotals(cells: usize, count: usize, target: usize): void {
  for (let part: usize = 0; part < 32; part += 8) {
    let total: f64 = 0;
    for (let code: usize = 0; code < count; code++, target += 8) {
      store<f64>(target, total);
      total += load<f64>(cells + (code << 5) + part);
    }
    store<f64>(target, total);
    target += 8;
  }
}

function setBit(bitsetOfCode: usize, codes: usize, shift: u32, rows: usize, slots: usize, index: usize): void {
  const slot = load<u32>(slots + (index << 2));
  const bitset = load<u32>(bitsetOfCode + (codeAt(codes, shift, load<u32>(rows + (index << 2))) << 2));
  const word = bitset + ((slot >> 5) << 2);
  store<u32>(word, load<u32>(word) | (1 << slot));
}

/** Sets the slot of each listed row in the bitset of its code. */
export function setBits(bitsetOfCode: usize, codes: usize, shift: u32, rows: usize, slots: usize, count: usize): void {
  // Neighbouring rows write to the same word and would wait for each other, so rows come from both halves in turn.
  for (let first: usize = 0, second = count >> 1; second < count; first++, second++) {
    setBit(bitsetOfCode, codes, shift, rows, slots, first);
    setBit(bitsetOfCode, codes, shift, rows, slots, second);
  }
}
