import { describeConditions } from '../model/notation';
import type { Rule, Rules } from '../model/rules';
import { formatNumber, formatRows, formatShare, formatValue } from './numbers';

/** A missed pattern is about the truth. */
export function describeConsequent({ consequent, bin }: Rule, { target, roles }: Rules, isMissed: boolean): string {
  const { label, trueLabel } = target.bins[bin];
  const [column, text] = isMissed ? [roles.truth, trueLabel] : [roles.prediction ?? 'prediction', label];
  return 'in' in consequent ? `${column} = ${text}` : text;
}

/** Empty for a real rule that was learned correctly. */
export function flawsOf({ pattern, cause, learned, overfit }: Rule): string[] {
  return [
    pattern === 'unreal' && (cause ? `unreal (${cause})` : 'unreal'),
    learned === 'incorrectly' && 'incorrectly learned',
    overfit && 'overfit',
  ].filter((flaw) => flaw !== false);
}

/** Largest first, without the rules that only narrow an earlier one. It stops early, as there may be very many. */
export function broadest(all: readonly Rule[], count: number): Rule[] {
  const kept: Rule[] = [];
  for (const rule of all.toSorted((left, right) => right.rows - left.rows)) {
    const own = new Set(rule.conditions.map((condition) => JSON.stringify(condition)));
    const narrows = ({ bin, conditions }: Rule): boolean =>
      bin === rule.bin && conditions.every((condition) => own.has(JSON.stringify(condition)));
    if (!kept.some(narrows)) kept.push(rule);
    if (kept.length === count) break;
  }
  return kept;
}

/** Where the model is really wrong. A rule that only scatters is no fault of the model. */
export const isSuspect = ({ pattern, cause, learned }: Rule): boolean =>
  (pattern === 'unreal' && cause !== 'scatter') || learned === 'incorrectly';

export const errorTitle = ({ roles }: Rules): string =>
  roles.task === 'regression' ? 'Mean absolute error' : 'Error rate';

export function formatError(error: number | null, { roles }: Rules): string {
  return formatValue(error, { unit: roles.task === 'regression' ? 'number' : 'share' });
}

export const describeCorrelated = ({ column, correlatedWith, correlation }: Rules['dropped'][number]): string =>
  `${column} (r = ${formatNumber(correlation, 2)} with ${correlatedWith})`;

export const flawMeanings = {
  shifted: 'On average the truth lies outside what the rule predicts, so the model is wrong here.',
  scatter: 'The rule is right on average, but the truth spreads wider than it says.',
  overfit: 'The error on test rows is well above that on training rows.',
  missed: 'Rules of the truth that the predictions do not follow.',
};

/** Stands alone, in the Problems panel or a code scan. */
export function ruleSentence(rule: Rule, { target }: Rules): string {
  const [predicted, actual] = [rule.train.confidence.prediction, rule.train.confidence.truth].map((share) =>
    formatShare(share ?? 0),
  );
  const verdict = rule.cause === 'shifted' ? 'Unreal pattern' : 'Incorrectly learned rule';
  const claim = `where ${describeConditions(rule.conditions)}, the model predicts ${target.bins[rule.bin].label}`;
  return `${verdict}: ${claim} for ${predicted} of ${formatRows(rule.rows)}; it is true for ${actual}`;
}
