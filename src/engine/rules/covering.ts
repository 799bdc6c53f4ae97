import { group as groupBy } from 'd3-array';
import type { Rules } from '../../model/rules';
import { clear, countBoth, unite } from '../search/kernel/kernel';
import { bitsOf, type SearchSpace } from '../search/space';
import type { RuleSample } from './measure-rule';
import type { MinedRule } from './rule-index';

export interface Cover extends Pick<Rules, 'coverage' | 'covering'> {
  /** By bin: the rows predicted in it that meet one of its rules. */
  readonly coveredRows: ReadonlyMap<number, number>;
}

const mostCoveringRules = 12;
/** The short set ends once it has this share of the rows that all rules cover. */
const enoughShare = 0.95;
/** What a row that is covered already counts against a rule, where a new one counts 1 for it. */
const overlapPenalty = 0.1;

/** Clears a scratch bitset. The first is that of `bitsOf`, and a space with a rule has at least three. */
function emptyBits({ scratchAddress, stride }: SearchSpace, index: 1 | 2): number {
  clear(scratchAddress + index * stride, stride);
  return scratchAddress + index * stride;
}

/** Greedy. A rule's worth only falls as the set grows, so most rules are never counted again. */
function shortSet(
  train: RuleSample,
  rules: readonly MinedRule[],
  gains: Float64Array,
  wantedRows: number,
): Rules['covering'] {
  const { space } = train;
  const covered = emptyBits(space, 1);
  const worths = gains.map((gain, rule) => gain * rules[rule].rows);
  const covering: Rules['covering'] = [];
  for (let total = 0; total < wantedRows && covering.length < mostCoveringRules;) {
    let best = { rule: -1, worth: 0, added: 0 };
    for (let rule = 0; rule < rules.length; rule++) {
      if (worths[rule] <= best.worth) continue;
      const overlap = countBoth(bitsOf(space, rules[rule].items), covered, space.stride);
      const added = rules[rule].rows - overlap;
      worths[rule] = gains[rule] * (added - overlapPenalty * overlap);
      if (worths[rule] > best.worth) best = { rule, worth: worths[rule], added };
    }
    if (best.rule < 0) break;
    unite(covered, bitsOf(space, rules[best.rule].items), space.stride);
    covering.push({ rule: best.rule, addedShare: best.added / train.rows.size });
    total += best.added;
  }
  return covering;
}

/** Of rules that are worth the same, the short set takes the earlier. */
export function coverOf(train: RuleSample, rules: readonly MinedRule[]): Cover {
  const {
    space,
    target: { predicted },
  } = train;
  const [covered, coveredRows] = [emptyBits(space, 1), new Map<number, number>()];
  for (const [bin, own] of groupBy(rules, (rule) => rule.bin)) {
    const inBin = emptyBits(space, 2);
    for (const { items } of own) unite(inBin, bitsOf(space, items), space.stride);
    coveredRows.set(bin, countBoth(inBin, bitsOf(space, [train.itemsOfBin(bin)[0]]), space.stride));
    unite(covered, inBin, space.stride);
  }
  const rows = countBoth(covered, covered, space.stride);
  // Rows count by what the rule adds to the base rate, or "nearly everyone gets the usual class" would come first.
  const gains = Float64Array.from(
    rules,
    (rule) => rule.hits / rule.rows - predicted.counts[rule.bin] / train.rows.size,
  );
  return { coverage: rows / train.rows.size, coveredRows, covering: shortSet(train, rules, gains, enoughShare * rows) };
}
