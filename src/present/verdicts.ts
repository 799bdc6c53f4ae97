import type { Audit } from '../model/audit';

import type { Failure } from '../model/message';
import { describeConditions } from '../model/notation';
import { defaultPinRows, pinnedValue, type Pin, type PinResult, type PinVerdict } from '../model/project';
import type { NamedGroup, NamedGroups } from '../model/subgroup';
import { formatApart, formatRows, formatValue } from './numbers';
import { sayFailure } from './say';

export const groupVerdicts: Record<NamedGroup['verdict'], string> = {
  reference: 'reference',
  better: 'better',
  similar: 'similar',
  worse: 'worse',
  'too-few': 'too few to tell',
};

export const tooFewCaveat =
  '“Too few to tell” is no pass: that group, or the one that it is set against, has too few rows or units with a value to rule out a gap that matters.';

/** What the groups' verdicts and ratios are set against. */
export function describeReference({ groups }: NamedGroups, { comparison }: Audit): string {
  const reference = groups.find(({ isReference }) => isReference);
  if (comparison || !reference) return 'Each group is set against the baseline on its own rows.';
  const trailing =
    reference.verdict === 'worse' ? ' It clearly trails a better group, so it and any like it count as worse.' : '';
  return `Each group is set against ${describeConditions(reference.conditions)}.${trailing}`;
}

export const pinVerdicts: Record<PinVerdict, string> = {
  within: 'within',
  watched: 'no limit',
  'past-limit': 'past its limit',
  'too-few': 'too few rows to judge',
  'no-rows': 'no rows',
};

const pinTitle = (pin: Pin): string => `Pinned subgroup "${pin.name || describeConditions(pin.conditions)}"`;

export const unjudgedPinSentence = (pin: Pin, failure: Failure): string =>
  `${pinTitle(pin)} cannot be judged. ${sayFailure(failure)}`;

export function pinFailureSentence({ pin, metric, measured, verdict }: PinResult): string {
  if (verdict === 'no-rows') return `${pinTitle(pin)} matches no rows. Check its conditions against the file.`;

  if (verdict === 'too-few' && pinnedValue(measured) === null)
    return `${pinTitle(pin)} has ${pinVerdicts[verdict]}: ${metric.name} is undefined on its ${formatRows(measured.rows)}.`;
  if (verdict === 'too-few')
    return `${pinTitle(pin)} has ${pinVerdicts[verdict]}: ${metric.name} is defined on ${formatRows(measured.defined)}, and it needs ${pin.minRows ?? defaultPinRows}.`;
  const [value, limit] = formatApart(
    [pinnedValue(measured), pin.limit ?? null],
    (figure, digits) => formatValue(figure, metric, digits),
    [1, 2, 4, 8],
  );
  return `${pinTitle(pin)} is ${pinVerdicts[verdict]}: ${metric.title} is ${value}, against a limit of ${limit}; ${formatRows(measured.rows)}.`;
}
