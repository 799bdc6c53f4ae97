import type { Distribution } from '../measures/expectation/distributions';
import type { RowSet } from '../table/row-set';
import { countCodes, sampleRows } from '../table/statistics';
import { take } from '../table/table';
import { meanOf, weightedTally } from '../table/tally';
import type { Pulls, Shape, Term } from './additive-terms';

const [mostRows, mostSweeps] = [100_000, 12];
/** A shape joins where its chi-square is so many standard errors above that of noise. */
const leastExcess = 3;
/** Once it has joined, it takes every step that gains this chi-square. */
const leastGain = 0.1;

/**
 * By row of the table: the mean of `values` that an additive model of the terms expects, fitted to the defined rows of
 * `among`. It is backfitting, the strongest shape first, and only a shape that beats noise takes part.
 */
export function additiveFit(
  terms: readonly Term[],
  distribution: Distribution,
  values: Float64Array,
  among: RowSet,
  rowWeights?: Float64Array,
): Float64Array {
  const rows = take(among.indices(), sampleRows(among.size, mostRows));
  const mean = meanOf(weightedTally(values, rows, rowWeights)) ?? 0;
  const base = distribution.link(mean);
  if (!Number.isFinite(base)) return new Float64Array(values.length).fill(mean);
  const [observed, weights] = [take(values, rows), rowWeights && take(rowWeights, rows)];
  const [links, rowPulls, rowMasses] = [base, 0, 0].map((start) => new Float64Array(rows.length).fill(start));
  const parts = terms.map((term) => {
    const codes = take(term.codes, rows);
    return { term, codes, counts: countCodes(codes, term.codeCount), effects: new Float64Array(0) };
  });
  type Part = (typeof parts)[number];
  const joined = new Map<Part, Set<Shape>>();
  let dispersion = 1;

  function refresh(): void {
    let [squares, mass] = [0, 0];
    for (let index = 0; index < rows.length; index++) {
      const expected = distribution.mean(links[index]);
      const weight = weights ? weights[index] : 1;
      squares += (rowPulls[index] = weight * (observed[index] - expected)) ** 2;
      mass += rowMasses[index] = weight * distribution.variance(expected);
    }
    dispersion = squares / mass;
  }

  /** The Newton step of the part's most worthwhile shape, with the shift that goes with it. */
  function bestStep(part: Part): { worth: number; take?: () => void } {
    const { codes, counts, term } = part;
    const sums: Pulls = { counts, pulls: new Float64Array(term.codeCount), masses: new Float64Array(term.codeCount) };
    const { pulls, masses } = sums;
    for (let index = 0; index < codes.length; index++) {
      pulls[codes[index]] += rowPulls[index];
      masses[codes[index]] += rowMasses[index];
    }
    let best: ReturnType<typeof bestStep> = { worth: 0 };
    for (const shape of term.shapes) {
      const way = shape.follow(sums);
      let mass = 0, massX = 0, massXX = 0, pull = 0, pullX = 0; // prettier-ignore
      for (let code = 0; code < way.length; code++) {
        mass += masses[code];
        massX += masses[code] * way[code];
        massXX += masses[code] * way[code] ** 2;
        pull += pulls[code];
        pullX += pulls[code] * way[code];
      }
      const [spread, along] = [massXX - massX ** 2 / mass, pullX - (pull * massX) / mass];
      const freedom = joined.get(part)?.has(shape) ? 0 : shape.freedom(sums);
      const worth = along ** 2 / spread / dispersion - leastGain - freedom - leastExcess * Math.sqrt(2 * freedom);
      if (!(spread > 1e-9 * massXX && worth > best.worth)) continue;
      const [slope, shift] = [along / spread, (pull - (along / spread) * massX) / mass];
      const takeStep = (): void => {
        const { longestStep } = distribution;
        const step = way.map((own) => Math.max(-longestStep, Math.min(longestStep, shift + slope * own)));
        part.effects = step.map((own, code) => own + (part.effects[code] ?? 0));
        for (let index = 0; index < codes.length; index++) links[index] += step[codes[index]];
        joined.set(part, (joined.get(part) ?? new Set<Shape>()).add(shape));
        refresh();
      };
      best = { worth, take: takeStep };
    }
    return best;
  }

  refresh();
  for (let sweep = 0; sweep < mostSweeps; sweep++) {
    const due = parts
      .map((part) => ({ part, worth: bestStep(part).worth }))
      .filter(({ worth }) => worth > 0)
      .sort((left, right) => right.worth - left.worth);
    if (due.length === 0) break;
    for (const { part } of due) bestStep(part).take?.();
  }

  const fitted = new Float64Array(values.length).fill(joined.size > 0 ? base : mean);
  for (const { term, effects } of joined.keys())
    for (let row = 0; row < fitted.length; row++) fitted[row] += effects[term.codes[row]];
  if (joined.size > 0) for (let row = 0; row < fitted.length; row++) fitted[row] = distribution.mean(fitted[row]);
  return fitted;
}
