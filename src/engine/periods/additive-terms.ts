import { codeCountOf, type Axis } from '../features/axis';
import { leastDefined } from '../search/scan';
import type { Ranks } from '../table/rank-values';
import type { RowSet } from '../table/row-set';
import { countCodes } from '../table/statistics';
import { missingCode, type Codes } from '../table/table';

/** By code: how many rows of a fit have it, the sum of their residuals, and that of their weights in the fit. */
export interface Pulls {
  readonly counts: Uint32Array;
  readonly pulls: Float64Array;
  readonly masses: Float64Array;
}

/** A family of functions of one column. */
export interface Shape {
  /** By code: the way in which it would follow the residuals. */
  follow(sums: Pulls): Float64Array;
  /** How many figures that takes. */
  freedom(sums: Pulls): number;
}

/** What one column, or one set of rows, may add to an additive model. */
export interface Term {
  readonly codes: Codes;
  readonly codeCount: number;
  readonly shapes: readonly Shape[];
}

/** A curve is level beyond this normal score. */
const reach = 4;
/** The gaps between a curve's knots: for a bend, and for a sharp turn. */
const knotGaps = [1, 0.25];

/** One row's weight is added, so that a value with next to none takes no wild step. */
const stepOf = (pull: number, mass: number): number => pull / (mass + 1);

/** A rare value gets no figure of its own, which would only repeat its rows' noise. */
const byValue: Shape = {
  follow: ({ counts, pulls, masses }) =>
    pulls.map((pull, code) => (counts[code] < leastDefined ? 0 : stepOf(pull, masses[code]))),
  freedom: ({ counts }) => counts.reduce((total, count) => total + +(count >= leastDefined), 0),
};

/** Tukey's approximation, which stays finite at both ends. */
const normalScore = (share: number): number => 4.91 * (share ** 0.14 - (1 - share) ** 0.14);

/** By code, among these rows. A value beyond theirs counts as their last, so that no fit runs on past its evidence. */
function normalScores({ codes, highs }: Ranks, rows: Uint32Array): Float64Array {
  const counts = countCodes(codes, highs.length, rows);
  const present = rows.length - counts[missingCode];
  let below = 0.5;
  return Float64Array.from(counts).map((count, code) =>
    code === missingCode ? 0 : normalScore(((below += count) - count / 2) / (present + 1)),
  );
}

/** Straight between the knots. Missing values have a figure of their own. */
function curveOf(scores: Float64Array, gap: number): Shape {
  const last = (2 * reach) / gap;
  const places = scores.map((score, code) =>
    code === missingCode ? last + 1 : Math.max(0, Math.min(last, (score + reach) / gap)),
  );
  function gathered(values: Float64Array): Float64Array {
    const sums = new Float64Array(last + 3);
    for (let code = 0; code < places.length; code++) {
      const knot = Math.floor(places[code]);
      sums[knot] += values[code] * (knot + 1 - places[code]);
      sums[knot + 1] += values[code] * (places[code] - knot);
    }
    return sums;
  }
  return {
    freedom: ({ masses }) => gathered(masses).filter((mass) => mass > 0).length,
    follow({ pulls, masses }) {
      const atKnots = gathered(masses);
      const heights = gathered(pulls).map((pull, knot) => stepOf(pull, atKnots[knot]));
      return places.map((place) => {
        const knot = Math.floor(place);
        return heights[knot] + (place - knot) * (heights[knot + 1] - heights[knot]);
      });
    },
  };
}

/** A line and curves in the number's normal score among the `reference` rows. */
export function termOfNumber(ranks: Ranks, reference: Uint32Array): Term {
  const scores = normalScores(ranks, reference);
  const line = { follow: () => scores, freedom: () => 1 };
  return {
    codes: ranks.codes,
    codeCount: scores.length,
    shapes: [line, ...knotGaps.map((gap) => curveOf(scores, gap))],
  };
}

export const termOfAxis = (axis: Axis, reference: Uint32Array): Term =>
  axis.kind === 'number'
    ? termOfNumber(axis.ranks, reference)
    : { codes: axis.feature.codes, codeCount: codeCountOf(axis), shapes: [byValue] };

export function termOfRows(rows: RowSet): Term {
  const codes = new Uint8Array(rows.rowCount);
  for (const row of rows.indices()) codes[row] = 1;
  return { codes, codeCount: 2, shapes: [{ follow: () => Float64Array.of(0, 1), freedom: () => 1 }] };
}
