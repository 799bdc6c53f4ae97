import type { Rules } from '../../model/rules';
import { claimMemory, unite } from '../search/kernel/kernel';
import type { RuleCounter } from './rule-counter';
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

function clear({ space }: RuleCounter, bits: number): number {
  new Uint8Array(claimMemory(space.byteLength), bits, space.stride).fill(0);
  return bits;
}

/** Greedy. A rule's worth only falls as the set grows, so most rules are never counted again. */
function shortSet(
  counter: RuleCounter,
  rules: readonly MinedRule[],
  gains: Float64Array,
  wantedRows: number,
): Rules['covering'] {
  const covered = clear(counter, counter.spare(0));
  const worths = gains.map((gain, rule) => gain * rules[rule].rows);
  const covering: Rules['covering'] = [];
  for (let total = 0; total < wantedRows && covering.length < mostCoveringRules;) {
    let best = { rule: -1, worth: 0, added: 0 };
    for (let rule = 0; rule < rules.length; rule++) {
      if (worths[rule] <= best.worth) continue;
      const overlap = counter.shared(counter.select(rules[rule].items), covered);
      const added = rules[rule].rows - overlap;
      worths[rule] = gains[rule] * (added - overlapPenalty * overlap);
      if (worths[rule] > best.worth) best = { rule, worth: worths[rule], added };
    }
    if (best.rule < 0) break;
    unite(covered, counter.select(rules[best.rule].items), counter.space.stride);
    covering.push({ rule: best.rule, addedShare: best.added / counter.space.all.rows });
    total += best.added;
  }
  return covering;
}

/** Of rules that are worth the same, the short set takes the earlier. */
export function coverOf(counter: RuleCounter, rules: readonly MinedRule[], binRows: Uint32Array): Cover {
  const { stride, all } = counter.space;
  const anyRule = clear(counter, counter.spare(0));
  const coveredRows = new Map<number, number>();
  for (const bin of new Set(rules.map((rule) => rule.bin))) {
    const ofBin = clear(counter, counter.spare(1));
    for (const rule of rules) if (rule.bin === bin) unite(ofBin, counter.select(rule.items), stride);
    coveredRows.set(bin, counter.shared(ofBin, counter.predictedIn(bin)));
    unite(anyRule, ofBin, stride);
  }
  const rows = counter.shared(anyRule, anyRule);
  // Rows count by what the rule adds to the base rate, or "nearly everyone gets the usual class" would come first.
  const gains = Float64Array.from(rules, (rule) => rule.hits / rule.rows - binRows[rule.bin] / all.rows);
  return { coverage: rows / all.rows, coveredRows, covering: shortSet(counter, rules, gains, enoughShare * rows) };
}
