import type { Rules } from '../../model/rules';
import { RowSet } from '../table/row-set';
import { rowsOfRule, type RuleSample } from './measure-rule';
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

/** Greedy. A rule's worth only falls as the set grows, so most rules are never counted again. */
function shortSet(
  train: RuleSample,
  rules: readonly MinedRule[],
  gains: Float64Array,
  wantedRows: number,
): Rules['covering'] {
  let covered = new RowSet(train.rows.rowCount);
  const worths = gains.map((gain, rule) => gain * rules[rule].rows);
  const covering: Rules['covering'] = [];
  for (let total = 0; total < wantedRows && covering.length < mostCoveringRules;) {
    let best = { rule: -1, worth: 0, added: 0 };
    for (let rule = 0; rule < rules.length; rule++) {
      if (worths[rule] <= best.worth) continue;
      const overlap = rowsOfRule(train, rules[rule]).countShared(covered);
      const added = rules[rule].rows - overlap;
      worths[rule] = gains[rule] * (added - overlapPenalty * overlap);
      if (worths[rule] > best.worth) best = { rule, worth: worths[rule], added };
    }
    if (best.rule < 0) break;
    covered = covered.or(rowsOfRule(train, rules[best.rule]));
    covering.push({ rule: best.rule, addedShare: best.added / train.rows.size });
    total += best.added;
  }
  return covering;
}

/** Of rules that are worth the same, the short set takes the earlier. */
export function coverOf(train: RuleSample, rules: readonly MinedRule[]): Cover {
  const { predicted } = train.target;
  const none = new RowSet(train.rows.rowCount);
  const byBin = new Map<number, RowSet>();
  for (const rule of rules) byBin.set(rule.bin, rowsOfRule(train, rule).or(byBin.get(rule.bin) ?? none));
  const coveredRows = new Map([...byBin].map(([bin, rows]) => [bin, rows.countShared(predicted.rowsIn(bin))]));
  const rows = [...byBin.values()].reduce((union, some) => union.or(some), none).size;
  // Rows count by what the rule adds to the base rate, or "nearly everyone gets the usual class" would come first.
  const gains = Float64Array.from(
    rules,
    (rule) => rule.hits / rule.rows - predicted.counts[rule.bin] / train.rows.size,
  );
  return { coverage: rows / train.rows.size, coveredRows, covering: shortSet(train, rules, gains, enoughShare * rows) };
}
