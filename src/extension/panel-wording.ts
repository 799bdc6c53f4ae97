import type { Provenance } from '../model/audit';
import { toFailure, type Failure } from '../model/user-error';

// The engine's advice names command-line flags. In the editor it names the control that does the same.
const controls: Record<string, string> = {
  truth: 'Truth',
  prediction: 'Prediction',
  score: 'Score',
  task: 'Task',
  positive: 'Positive class',
  threshold: 'Threshold',
  split: 'Split',
  rows: 'Rows to audit',
  outcome: 'Outcome',
  join: 'Second file',
  on: 'Key column',
  test: 'Test file',
  taxonomy: 'Taxonomy',
  metric: 'Metric',
  baseline: 'Compare',
  'baseline-file': 'Compare',
  include: 'Features',
  ignore: 'Features',
  support: 'Support',
  confidence: 'Confidence',
  bins: 'Bins',
  'max-correlation': 'Most correlation',
  'max-conditions': 'Most conditions',
  where: 'Only rows where',
};

/** Quoted text is the user's own. A word after a flag is its value only where it cannot be the sentence's next word. */
const quoteOrFlag =
  /"[^"]*"|(?<![^ (])--([a-z]+(?:-[a-z]+)*)(?: FILE| (\d+(?:\.\d+)?|all|divergence|regression|[a-z]+-\d+\w*|[A-Z]+=[A-Z]+)\b)?/g;

export function withoutFlags(text: string): string {
  return text.replace(quoteOrFlag, (match, flag?: string, value?: string) => {
    if (flag === undefined) return match;
    const key = flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    const named = (name: string): string => `“${name}${value === undefined ? '' : `: ${value}`}”`;
    return Object.hasOwn(controls, flag) ? named(controls[flag]) : `${named(key)} in blindspot.json`;
  });
}

export function rewordedFailure(failure: Failure): Failure {
  return { ...failure, message: withoutFlags(failure.message) };
}

export const failureOf = (error: unknown): Failure => rewordedFailure(toFailure(error));

export function rewordedResult<Result extends Provenance>(result: Result): Result {
  const { notices, roles } = result;
  const excluded = roles.excluded.map((entry) => ({ ...entry, reason: withoutFlags(entry.reason) }));
  return { ...result, notices: notices.map(withoutFlags), roles: { ...roles, excluded } };
}
