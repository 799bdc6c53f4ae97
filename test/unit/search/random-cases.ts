import { seededRandom } from '../../../src/engine/table/random';

// Multiples of 1/1024, so that sums are exact in any order and can be compared as they are.
const rounded = (value) => Math.round(value * 1024) / 1024;
const outcomeMakers = {
  binary: (random, risk) => Number(random() < risk),
  undefined: (random, risk) => (random() < 0.4 ? NaN : Number(random() < risk)),
  paired: (random, risk) => Number(random() < risk) - Number(random() < 0.3),
  real: (random, risk) => (random() < 0.1 ? NaN : rounded(risk + random() - 1)),
  heavy: (random, risk) => rounded(risk / (random() + 1e-4) ** 1.5),
};

/** Nested ranges of codes in preorder, with some nodes left out as infrequent ones would be. */
function randomTree(random, family, codes, codeCount) {
  const itemOfCode = new Int32Array(codeCount).fill(-1);
  const parents = [];
  const ranges = [];
  const split = (from, to, parent) => {
    if (to - from < 2 || (parent >= 0 && random() < 0.3)) return;
    const middle = from + 1 + Math.floor(random() * (to - from - 1));
    for (const [start, end] of [
      [from, middle],
      [middle, to],
    ]) {
      if (random() < 0.1) continue;
      const item = parents.push(parent) - 1;
      ranges.push([start, end]);
      itemOfCode.fill(item, start, end);
      split(start, end, item);
    }
  };
  split(0, codeCount, -1);
  return { family, codes, itemOfCode, parents, ranges };
}

export function randomCase({ seed, sign, outcome, ...size }) {
  const random = seededRandom(seed);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  // Some tables are long enough for several tail segments.
  const rowCount = size.rows ?? (random() < 0.15 ? between(9000, 14000) : between(5, 400));
  const trees = [];
  for (let column = size.columns ?? between(1, rowCount > 1000 ? 3 : 4); column > 0; column--) {
    const codeCount = between(2, 5);
    const previous = trees.at(-1);
    const copied = previous && random() < 0.3 ? 0.9 + random() / 5 : 0;
    const codes = Uint8Array.from({ length: rowCount }, (_, row) =>
      random() < copied ? previous.codes[row] % codeCount : Math.floor(random() ** 1.5 * codeCount),
    );
    trees.push(
      randomTree(random, previous && random() < 0.15 ? previous.family : `family ${column}`, codes, codeCount),
    );
  }
  const [baseRisk, raisedRisk] = [random() < 0.1 ? 0 : random() / 2, random() * 1.2];
  const rows = Uint32Array.from({ length: rowCount }, (_, row) => row).filter((row) => row === 0 || random() < 0.9);
  const riskOf = (row) => (trees[0].codes[row] === 0 && trees.at(-1).codes[row] < 2 ? raisedRisk : baseRisk);
  const values = Float64Array.from(
    rows,
    (row, index) => sign * (index === 0 ? 1 : outcomeMakers[outcome](random, riskOf(row))),
  );

  const items = trees.flatMap(({ family, codes, ranges }) =>
    ranges.map(([from, to]) => ({ family, holds: (row) => codes[row] >= from && codes[row] < to })),
  );
  const keyOf = (chosen) =>
    [...rows.keys()].filter((index) => chosen.every((item) => items[item].holds(rows[index]))).join();
  return {
    trees,
    sample: { rows, values },
    items,
    keyOf,
    minRows: between(1, Math.ceil(rowCount / 8)),
    maxLength: between(1, 4),
  };
}

/** Every frequent subgroup, by filtering rows. */
export function bruteForce({ sample, items, minRows, maxLength }) {
  const subgroups = [];
  const extend = (chosen, indices) => {
    for (let item = (chosen.at(-1) ?? -1) + 1; item < items.length; item++) {
      if (chosen.some((other) => items[other].family === items[item].family)) continue;
      const kept = indices.filter((index) => items[item].holds(sample.rows[index]));
      if (kept.length < minRows) continue;
      const values = kept.map((index) => sample.values[index]).filter((value) => !Number.isNaN(value));
      const total = (power) => values.reduce((sum, value) => sum + value ** power, 0);
      subgroups.push({
        items: [...chosen, item],
        rows: kept.length,
        defined: values.length,
        sum: total(1),
        squares: total(2),
        key: kept.join(),
      });
      if (chosen.length + 1 < maxLength) extend([...chosen, item], kept);
    }
  };
  extend([], [...sample.rows.keys()]);
  return subgroups;
}
