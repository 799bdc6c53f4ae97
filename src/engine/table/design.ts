import { memoised } from './statistics';
import { take, type Codes } from './table';
import { varianceOf, weightedTally, type Tally } from './tally';

/** Rows that belong together: a patient's visits, or a block of time. */
export interface Unit {
  /** By row: its patient, or its place in the order of times. */
  readonly cells: Codes;
  readonly cellCount: number;
  /** A block of time holds 2 to this power of cells. Otherwise it is 0, and each cell is a unit. */
  readonly depth: number;
  /** Blocks up to this depth may still be a little alike. */
  readonly reach: number;
  /** Neighbours are alike. */
  readonly isTime: boolean;
  /** Of days with no date: a guess at each row's time. It can only widen an interval. */
  readonly order?: Unit;
  /** Each lies within one unit of another kind. */
  readonly isInner?: boolean;
  /** By row, 0 or 1, where two periods are compared. The step between them is what is tested, and no noise. */
  readonly periods?: Float64Array;
}

/** How a table's rows were sampled. With no weights and no units, each is one independent draw. */
export interface Design {
  /** By row, with a mean of 1. */
  readonly weights?: Float64Array;
  /** Each weight over the usual one of rows with such features, which lets a lightly weighted stratum be tested. */
  readonly stabilised?: Float64Array;
  readonly units: readonly Unit[];
}

export const independentRows: Design = { units: [] };

export const isSimple = ({ weights, units }: Design): boolean => !weights && units.length === 0;

export const unitCountOf = ({ cellCount, depth }: Unit): number => ((cellCount - 1) >> depth) + 1;

export const takeUnit = (unit: Unit, rows: Uint32Array): Unit => ({
  ...unit,
  cells: take(unit.cells, rows),
  order: unit.order && takeUnit(unit.order, rows),
  periods: unit.periods && take(unit.periods, rows),
});

const scratchOf = memoised((unit: Unit) => new Uint32Array(unitCountOf(unit)));

/** The units that some rows come from, numbered from 0 in their order. It costs as much as there are rows, not units. */
function groupsOf(unit: Unit, rows: Uint32Array): { codes: Uint32Array; count: number } {
  const [{ cells, depth, isTime }, numberOf] = [unit, scratchOf(unit)];
  const met: number[] = [];
  for (let index = 0; index < rows.length; index++) {
    const group = cells[rows[index]] >> depth;
    numberOf[group] ||= met.push(group);
  }
  if (isTime) met.sort((left, right) => left - right).forEach((group, at) => (numberOf[group] = at + 1));
  const codes = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) codes[index] = numberOf[cells[rows[index]] >> depth] - 1;
  for (const group of met) numberOf[group] = 0;
  return { codes, count: met.length };
}

export const countUnits = (unit: Unit, rows: Uint32Array): number => groupsOf(unit, rows).count;

/** The variance of an estimate, with its degrees of freedom. Both are 0 where one unit holds all rows. */
export interface Sandwich {
  readonly variance: number;
  readonly freedom: number;
  /** Of crossed units, `freedom` is the fewer, which is safe for an interval. This is Satterthwaite's. */
  readonly pooledFreedom?: number;
}

/** `sums` are the influences of some groups, and `masses` their weights. It is the jackknife, which is safe with few groups. */
function sandwichOfGroups([sums, masses]: readonly Float64Array[], isTime: boolean): Sandwich {
  const whole = masses.reduce((total, mass) => total + mass, 0);
  let [variance, shared, concentration, previous] = [0, 0, 0, 0];
  for (let group = 0; group < sums.length; group++) {
    const share = masses[group] / whole;
    if (!(share < 1 - 1e-9)) return { variance: 0, freedom: 0 };
    const own = sums[group] / (1 - share);
    variance += own * own;
    shared += own * previous;
    concentration += share ** 2;
    previous = own;
  }
  // Each block of time is taken with its two neighbours.
  const [neighbours, span] = isTime ? [Math.max(0, 2 * shared), 3] : [0, 1];
  return { variance: variance + neighbours, freedom: Math.max(1, (1 / concentration - 1) / span) };
}

/** A slow drift can hide under noise and still move a mean, so an interval rests on few and long blocks. */
const [leastBlocks, mostBlocks] = [6, 30];

function inLongBlocks(sums: Float64Array, masses: Float64Array, { depth, reach }: Unit): Float64Array[] {
  const filled = [...masses.keys()].filter((block) => masses[block] > 0);
  const count = Math.min(mostBlocks, filled.length, Math.max(leastBlocks, filled.length >> (reach - depth)));
  return [sums, masses].map((values) => {
    const merged = new Float64Array(count);
    filled.forEach((block, at) => (merged[Math.floor((at * count) / filled.length)] += values[block]));
    return merged;
  });
}

/** From each row's influence on the estimate, by index into `rows`. NaN is a row that it does not rest on. */
export function sandwichOf(influences: Float64Array, rows: Uint32Array, { weights, units }: Design): Sandwich {
  const byGroups = (unit?: Unit): Sandwich => {
    const { codes, count } = unit ? groupsOf(unit, rows) : { codes: undefined, count: rows.length };
    const [sums, masses] = [new Float64Array(count), new Float64Array(count)];
    for (let index = 0; index < rows.length; index++) {
      if (Number.isNaN(influences[index])) continue;
      const group = codes ? codes[index] : index;
      sums[group] += influences[index];
      masses[group] += weights ? weights[rows[index]] : 1;
    }
    if (unit?.isTime) return sandwichOfGroups(inLongBlocks(sums, masses, unit), true);
    const own = sandwichOfGroups([sums, masses], false);
    const inTime = unit?.order && own.freedom > 0 ? byGroups(unit.order) : own;
    return inTime.variance > own.variance ? { ...inTime, freedom: Math.min(inTime.freedom, own.freedom) } : own;
  };
  const [first = byGroups(), second] = units.filter(({ isInner }) => !isInner).map(byGroups);
  if (!second) return first;
  // Crossed units both count each row's own noise.
  const variance = Math.max(first.variance, second.variance, first.variance + second.variance - byGroups().variance);
  const share = first.variance / (first.variance + second.variance) || 0;
  const pooledFreedom = 1 / (share ** 2 / first.freedom + (1 - share) ** 2 / second.freedom) || 0;
  return { variance, freedom: Math.min(first.freedom, second.freedom), pooledFreedom };
}

/** Each row's influence on the weighted mean of some rows' values. */
export function meanInfluences(values: Float64Array, rows: Uint32Array, weights?: Float64Array): Float64Array {
  const { defined, sum } = weightedTally(values, rows, weights);
  const influences = take(values, rows);
  for (let index = 0; index < rows.length; index++)
    influences[index] = ((influences[index] - sum / defined) * (weights ? weights[rows[index]] : 1)) / defined;
  return influences;
}

/** How many times too small the variance of these rows' mean comes out, if they are taken as independent and equal. */
export function designEffectOf(values: Float64Array, rows: Uint32Array, design: Design): number {
  if (isSimple(design)) return 1;
  const { variance, freedom } = sandwichOf(meanInfluences(values, rows, design.weights), rows, design);
  const count = weightedTally(values, rows).defined;
  const spread = varianceOf(weightedTally(values, rows, design.weights));
  // Where all rows agree, each unit counts once.
  return Math.max(1, freedom > 0 && spread > 0 ? (variance * count) / spread : count / (freedom + 1));
}

/** With the weighted mean and variance, on as many independent and equal rows as would be as precise. */
export function effectiveTally(values: Float64Array, rows: Uint32Array, design: Design): Tally {
  const tally = weightedTally(values, rows, design.weights);
  if (isSimple(design) || tally.defined === 0) return tally;
  const scale = weightedTally(values, rows).defined / designEffectOf(values, rows, design) / tally.defined;
  return { rows: tally.rows, defined: scale * tally.defined, sum: scale * tally.sum, squares: scale * tally.squares };
}
