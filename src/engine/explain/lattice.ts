import type { Term } from '../../model/condition';
import type { LatticeNode } from '../../model/explanation';
import { UserError } from '../../model/user-error';
import { figuresOf } from '../audit/contrast';
import type { Study } from '../audit/study';
import { matchRows } from '../table/match-rows';
import { addOutcome, combineTallies, emptyTally } from '../table/tally';

const mostTerms = 14;

/** Every subset of the terms, indexed by the bits of its members. It costs one pass over the rows for each term. */
export function latticeOf(study: Study, terms: readonly Term[]): LatticeNode[] {
  if (terms.length > mostTerms)
    throw new UserError(`A subgroup of over ${mostTerms} conditions cannot be explained. Remove some.`);
  const { values } = study.outcome;
  const metTerms = new Uint16Array(values.length);
  terms.forEach((term, position) => {
    const mask = matchRows(study.dataset.table, term);
    for (let row = 0; row < mask.length; row++) metTerms[row] |= mask[row] << position;
  });
  const tallies = Array.from({ length: 2 ** terms.length }, emptyTally);
  for (let row = 0; row < values.length; row++) addOutcome(tallies[metTerms[row]], values[row]);
  // A row that meets a set of terms also meets each subset of it.
  for (let bit = 1; bit < tallies.length; bit *= 2) {
    for (let set = 0; set < tallies.length; set++)
      if (!(set & bit)) tallies[set] = combineTallies(tallies[set], tallies[set | bit]);
  }
  return tallies.map((tally, set) => {
    const { rows, value, divergence } = figuresOf(study, set === 0 ? study.all : tally);
    return { terms: [...terms.keys()].filter((position) => set & (1 << position)), rows, value, divergence };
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
