import { cumsum, sum } from 'd3-array';
import { countCodes, meanRanks } from './statistics';
import { take, type Codes } from './table';

/** The rows of each query, ascending. Each query ranks its own. */
export type Queries = readonly Uint32Array[];

export function queriesOf(codes: Codes, codeCount: number): Queries {
  const counts = countCodes(codes, codeCount);
  const starts = cumsum(counts);
  const order = new Uint32Array(codes.length);
  for (let row = codes.length - 1; row >= 0; row--) order[--starts[codes[row]]] = row;
  return Array.from(counts, (count, code) => order.subarray(starts[code], starts[code] + count)).filter(
    ({ length }) => length > 0,
  );
}

/** The highest score has rank 1. Tied rows share their ranks' worth equally, so that their order does not matter. */
export const rankWorths = (scores: Float64Array, worthOf: (rank: number) => number): Float64Array =>
  meanRanks(scores, (place, count) => worthOf(count - place));

export const discountAt = (rank: number): number => 1 / Math.log2(1 + rank);

/** Of one query. Only the first `depth` ranks count. */
export type QueryOutcome = (scores: Float64Array, relevances: Float64Array, depth: number) => number;

export const ndcgOf: QueryOutcome = (scores, relevances, depth) => {
  const gainBy = (order: Float64Array): number =>
    sum(
      rankWorths(order, (rank) => (rank <= depth ? discountAt(rank) : 0)),
      (worth, at) => worth * relevances[at],
    );
  return gainBy(scores) / gainBy(relevances) || 0;
};

/** Where the first relevant row is tied with others, it is the mean over their orders. */
export const reciprocalRankOf: QueryOutcome = (scores, relevances, depth) => {
  const best = scores.reduce((most, score, at) => (relevances[at] > 0 ? Math.max(most, score) : most), -Infinity);
  const above = sum(scores, (score) => +(score > best));
  const tied = relevances.filter((_, at) => scores[at] === best);
  const relevant = sum(tied, (relevance) => +(relevance > 0));
  let [mean, isUnseen] = [0, 1];
  for (let place = 0; place < tied.length && above + place < depth; place++) {
    const chance = Math.min(1, relevant / (tied.length - place));
    mean += (isUnseen * chance) / (above + place + 1);
    isUnseen *= 1 - chance;
  }
  return mean;
};

/** By row: each query's outcome on its first row, and NaN on the others. A row with no score ranks last. */
export function queryOutcomes(
  queries: Queries,
  [scores, relevances]: readonly Float64Array[],
  outcomeOf: QueryOutcome,
  depth = Infinity,
): Float64Array {
  const outcomes = new Float64Array(scores.length).fill(NaN);
  for (const rows of queries) {
    const own = take(scores, rows).map((score) => (Number.isNaN(score) ? -Number.MAX_VALUE : score));
    outcomes[rows[0]] = outcomeOf(own, take(relevances, rows), depth);
  }
  return outcomes;
}
