import { binomialFit } from '../measures/likelihood';
import { countInBin, type BinCounts, type RuleSample } from './measure-rule';
import type { MinedRule } from './rule-index';
import { chanceLevels } from './verdicts';

/** The log-likelihood ratio of a rule's rows against the other rows of a wider rule; 0 where they are no better. */
function evidenceWithin(own: BinCounts, wider: BinCounts): number {
  const [rows, hits] = [wider.rows - own.rows, wider.predicted - own.predicted];
  if (own.predicted * rows <= hits * own.rows) return 0;
  return binomialFit(own.rows, own.predicted) + binomialFit(rows, hits) - binomialFit(wider.rows, wider.predicted);
}

/**
 * Predictions follow from the features, but whether an answer is right is partly luck, so almost any further condition
 * raises some rule's confidence. These are the rules in which each condition adds more than the best of noise would.
 */
export function beyondChance(rules: readonly MinedRule[], sample: RuleSample): MinedRule[] {
  const { clauses } = sample.items;
  const levels = clauses.map(({ axis }) => {
    // A word or an item was picked from its whole lexicon.
    const choices = (axis.kind === 'category' && axis.feature.choices) || 0;
    return chanceLevels(clauses.length + choices, 1)[1];
  });
  return rules.filter(({ items, bin }) => {
    const own = countInBin(sample, { items, bin });
    return items.every(
      (item, at) => evidenceWithin(own, countInBin(sample, { items: items.toSpliced(at, 1), bin })) > levels[item],
    );
  });
}
