/** Sums over a set of rows; `sum` and `squares` are over the defined outcomes. */
export interface Tally {
  rows: number;
  defined: number;
  sum: number;
  squares: number;
}

export function emptyTally(): Tally {
  return { rows: 0, defined: 0, sum: 0, squares: 0 };
}

export function addOutcome(tally: Tally, value: number): void {
  tally.rows++;
  if (Number.isNaN(value)) return;
  tally.defined++;
  tally.sum += value;
  tally.squares += value * value;
}

export function combineTallies(left: Tally, right: Tally, sign: 1 | -1 = 1): Tally {
  return {
    rows: left.rows + sign * right.rows,
    defined: left.defined + sign * right.defined,
    sum: left.sum + sign * right.sum,
    squares: left.squares + sign * right.squares,
  };
}

export function tallyOf(values: Float64Array): Tally {
  let defined = 0;
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    defined++;
    sum += value;
    squares += value * value;
  }
  return { rows: values.length, defined, sum, squares };
}

export function meanOf({ defined, sum }: Pick<Tally, 'defined' | 'sum'>): number | null {
  return defined === 0 ? null : sum / defined;
}

/** Divided by the count, not by one less. */
export function varianceOf({ defined, sum, squares }: Tally): number {
  return Math.max(0, squares / defined - (sum / defined) ** 2);
}
