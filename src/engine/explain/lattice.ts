import type { Term } from '../../model/condition';
import type { LatticeNode } from '../../model/explanation';
import { UserError } from '../../model/message';
import type { Study } from '../search/study';
import { matchRows } from '../table/match-rows';
import type { RowSet } from '../table/row-set';
import { addOutcome, combineTallies, emptyTally } from '../table/tally';

const mostTerms = 14;

/** Every subset of the terms, indexed by the bits of its members. It costs one pass over the rows for each term. */
export function latticeOf({ measure, dataset }: Study, terms: readonly Term[]): LatticeNode[] {
  if (terms.length > mostTerms) throw new UserError('tooManyTerms', [mostTerms]);
  const { proxy } = measure.statistic;
  const sets = terms.map((term) => matchRows(dataset.table, term));
  const metTerms = new Uint16Array(proxy.length);
  sets.forEach((set, position) => set.indices().forEach((row) => (metTerms[row] |= 1 << position)));
  const tallies = Array.from({ length: 2 ** terms.length }, emptyTally);
  for (let row = 0; row < proxy.length; row++) addOutcome(tallies[metTerms[row]], proxy[row]);
  // A row that meets a set of terms also meets each subset of it.
  for (let bit = 1; bit < tallies.length; bit *= 2) {
    for (let set = 0; set < tallies.length; set++)
      if (!(set & bit)) tallies[set] = combineTallies(tallies[set], tallies[set | bit]);
  }
  return tallies.with(0, measure.tally).map((tally, set) => {
    const members = [...terms.keys()].filter((position) => set & (1 << position));
    const rowsOf = (): RowSet => members.reduce((rows, position) => rows.and(sets[position]), measure.everyRow);
    const { rows, value, divergence } = measure.figures({ tally, rows: rowsOf });
    return { terms: members, rows, value, divergence };
  });
}

/** `others! (players - others - 1)! / players!` */
export function shapleyWeight(others: number, players: number): number {
  let weight = 1 / players;
  for (let count = 1; count <= others; count++) weight *= count / (players - count);
  return weight;
}

/** One value for each term; none where the subgroup has no divergence. */
export function shapleyValues(lattice: readonly LatticeNode[]): number[] {
  const { terms, divergence } = lattice[lattice.length - 1];
  if (divergence === null) return [];
  return terms.map((position) =>
    lattice.reduce((total, node, set) => {
      const gain = (lattice[set | (1 << position)].divergence ?? 0) - (node.divergence ?? 0);
      return set & (1 << position) ? total : total + shapleyWeight(node.terms.length, terms.length) * gain;
    }, 0),
  );
}
