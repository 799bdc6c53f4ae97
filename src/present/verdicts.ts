import type { Failure } from '../model/message';
import { describeConditions } from '../model/notation';
import { defaultPinRows, pinnedValue, type Pin, type PinResult, type PinVerdict } from '../model/project';
import type { NamedGroup } from '../model/subgroup';
import { formatApart, formatRows, formatValue } from './numbers';
import { sayFailure } from './say';

export const groupVerdicts: Record<NamedGroup['verdict'], string> = {
  best: 'best',
  similar: 'similar',
  worse: 'worse',
  'too-few': 'too few rows to tell',
};

export const tooFewCaveat =
  '“Too few rows to tell” is no pass: that group, or the best one, is too small to rule out a gap that matters.';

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
  if (verdict === 'too-few')
    return `${pinTitle(pin)} has ${pinVerdicts[verdict]}: ${metric.name} is defined on ${formatRows(measured.defined)}, and it needs ${pin.minRows ?? defaultPinRows}.`;
  const [value, limit] = formatApart(
    [pinnedValue(measured), pin.limit ?? null],
    (figure, digits) => formatValue(figure, metric, digits),
    [1, 2, 4, 8],
  );
  return `${pinTitle(pin)} is ${pinVerdicts[verdict]}: ${metric.title} is ${value}, against a limit of ${limit}; ${formatRows(measured.rows)}.`;
}
