export function compareText(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}

/** Numbers by size, ahead of other text. */
export function compareLevels(left: string, right: string): number {
  const [first, second] = [left, right].map((level) => (Number.isFinite(Number(level)) ? Number(level) : Infinity));
  return first === second ? compareText(left, right) : first - second;
}

/** Settles ties without regard to the order of the columns. */
export function byName(left: { readonly name: string }, right: { readonly name: string }): number {
  return left.name.length - right.name.length || (left.name < right.name ? -1 : 1);
}

/** For lists of one length: by their first difference. */
export function compareLists(left: readonly number[], right: readonly number[]): number {
  const place = left.findIndex((item, index) => item !== right[index]);
  return place < 0 ? 0 : left[place] - right[place];
}

/** How many of the ascending values are at most `bound`. */
export function countUpTo(sorted: ArrayLike<number>, bound: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Halves the range `steps` times around where `passes` turns true, and gives a number just under that place. */
export function bisect(low: number, high: number, steps: number, passes: (value: number) => boolean): number {
  const middle = (low + high) / 2;
  if (steps === 0) return low;
  return passes(middle) ? bisect(low, middle, steps - 1, passes) : bisect(middle, high, steps - 1, passes);
}
