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

export function addOutcome(tally: Tally, value: number, weight = 1): void {
  tally.rows++;
  if (Number.isNaN(value)) return;
  tally.defined += weight;
  tally.sum += weight * value;
  tally.squares += weight * value * value;
}

export function combineTallies(left: Tally, right: Tally): Tally {
  return {
    rows: left.rows + right.rows,
    defined: left.defined + right.defined,
    sum: left.sum + right.sum,
    squares: left.squares + right.squares,
  };
}

export function tallyWithout(all: Tally, part: Tally): Tally {
  return {
    rows: all.rows - part.rows,
    defined: all.defined - part.defined,
    sum: all.sum - part.sum,
    squares: all.squares - part.squares,
  };
}

/** The variance that a split into `part` and the other rows explains. -Infinity where either side is empty. */
export function contrastOf({ defined, sum }: Tally, all: Tally): number {
  if (defined === 0 || defined === all.defined) return -Infinity;
  return (sum - (defined * all.sum) / all.defined) ** 2 / (defined * (all.defined - defined));
}

export function tallyOf(values: Float64Array): Tally {
  let defined = 0, sum = 0, squares = 0; // prettier-ignore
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

/** Of some rows of `values`. Each counts as often as its weight says, so `defined` is their whole weight. */
export function weightedTally(values: Float64Array, rows: Uint32Array, weights?: Float64Array): Tally {
  const tally = emptyTally();
  for (let index = 0; index < rows.length; index++) addOutcome(tally, values[rows[index]], weights?.[rows[index]]);
  return tally;
}
