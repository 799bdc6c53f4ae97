import type { FindingKind } from '../model/fault';
import { describeConditions } from '../model/notation';
import type { Rule, Rules } from '../model/rules';
import { counted, formatNumber, formatShare, formatValue } from './numbers';

/** Such rules say whether a free-form answer is right or wrong, so no other truth is left to check them by. */
export const areOfAnswers = ({ roles }: Rules): boolean => roles.task === 'answers';

export const hasTruth = (rules: Rules): boolean => rules.roles.truth !== null && !areOfAnswers(rules);

/** Of the share of a rule's rows that lie in its bin. */
export const confidenceTitle = (rules: Rules): string => (areOfAnswers(rules) ? 'Answers' : 'Model');

export const confidenceMeaning = (rules: Rules): string =>
  `the share of a rule's rows that are ${areOfAnswers(rules) ? 'right, or wrong,' : 'predicted'} as it says`;

/** A missed pattern is about the truth. */
export function describeConsequent({ consequent, bin }: Rule, rules: Rules, isMissed: boolean): string {
  const { target, roles } = rules;
  const { label, trueLabel } = target.bins[bin];
  const [column, text] = isMissed ? [roles.truth, trueLabel] : [roles.prediction ?? 'prediction', label];
  return 'in' in consequent ? `${column} ${areOfAnswers(rules) ? 'is' : '='} ${text}` : text;
}

export const errorKinds: Record<FindingKind, string> = {
  fault: 'a fault',
  unexplained: 'unexplained',
  hard: 'hard rows',
};

export const errorKindMeanings: Record<FindingKind, string> = {
  fault: 'The large error is a fault: a correction of the predictions on these rows would lessen it.',
  unexplained:
    'The large error is unexplained: the predictions do not foresee it, or are only labels, and no correction is known to help.',
  hard: 'The large error comes from hard rows: it is about as large wherever the predictions are alike.',
};

/** Empty for a real rule that was learned correctly. */
export function flawsOf({ cause, unrealOn, errorKind, overfit }: Rule): string[] {
  return [
    cause && `unreal${unrealOn === 'test' ? ' on test rows' : ''} (${cause})`,
    errorKind && `incorrectly learned (${errorKinds[errorKind]})`,
    overfit && 'overfit',
  ].filter((flaw) => typeof flaw === 'string');
}

/** Which rows a rule's own figures are from. */
export const figuresSource = ({ testRows }: Rules): string =>
  testRows > 0
    ? 'Figures are from training rows, except where they say test.'
    : 'Figures are from all the audited rows: none were held out for a test.';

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

export const errorTitle = ({ roles }: Rules): string =>
  roles.task === 'regression' ? 'Mean absolute error' : 'Error rate';

export function formatError(error: number | null, { roles }: Rules): string {
  return formatValue(error, { unit: roles.task === 'regression' ? 'number' : 'share' });
}

export const describeCorrelated = ({ column, correlatedWith, correlation }: Rules['dropped'][number]): string =>
  `${column} (r = ${formatNumber(correlation, 2)} with ${correlatedWith})`;

export const flawMeanings = {
  shifted: 'On average the truth lies outside what the rule predicts, so the model is wrong here.',
  scatter: 'On average the truth lies inside what the rule predicts, but it spreads wider.',
  overfit: 'The error on test rows is well above that on training rows.',
  suspect: 'Shifted, contradicted by test rows, or with a large error that hard rows do not explain.',
  missed: 'Rules of the truth that the predictions do not follow.',
};

/** Stands alone, in the Problems panel or a code scan. */
export function ruleSentence(
  { conditions, bin, cause, unrealOn, errorKind, train, test }: Rule,
  { target }: Rules,
): string {
  const isOfTest = unrealOn === 'test' && test !== null;
  const { rows, confidence } = isOfTest ? test : train;
  const [predicted, actual] = [confidence.prediction, confidence.truth].map((share) => formatShare(share ?? 0));
  const verdict =
    cause === 'shifted' || isOfTest
      ? 'Unreal pattern'
      : `Incorrectly learned rule (${errorKinds[errorKind ?? 'unexplained']})`;
  const claim = `where ${describeConditions(conditions)}, the model predicts ${target.bins[bin].label}`;
  return `${verdict}: ${claim} for ${predicted} of ${counted(rows, isOfTest ? 'test row' : test ? 'training row' : 'row')}; it is true for ${actual}`;
}
