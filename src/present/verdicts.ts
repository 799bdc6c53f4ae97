import type { Audit } from '../model/audit';
import { describeConditions } from '../model/notation';
import { acceptsOverall, defaultPinRows, pinnedValue, type Pin, type PinResult } from '../model/project';
import { canBeJudged, type Contrast, type NamedGroup, type NamedGroups } from '../model/subgroup';
import { changeSentence } from './change';
import { overallIn } from './extent';
import { comparisonSentence, describeDifference } from './findings';
import { counted, formatApart, formatRows, formatValue } from './numbers';
import { valueInSample } from './sample';
import { asFlag, sayFailure, type Voice } from './say';

const groupVerdicts: Record<NamedGroup['verdict'], string> = {
  reference: 'reference',
  better: 'better',
  similar: 'similar',
  worse: 'worse',
  'too-few': 'too few to tell',
};

/** A large group is left open too, where its interval holds both no gap and one that matters. A comparison has no reference. */
export function groupVerdict(group: NamedGroup, reference?: NamedGroup): string {
  const isUnclear = group.verdict === 'too-few' && canBeJudged(group) && (!reference || canBeJudged(reference));
  if (isUnclear) return 'no clear difference';
  return group.seemsBetter ? 'no worse' : groupVerdicts[group.verdict];
}

/** Follows "worse" where a group's ratio, which is to the reference, does not show why. */
export const trailedGroup = ({ trails }: NamedGroup): string =>
  trails ? `than ${describeConditions(trails.conditions)}` : '';

export const referenceOf = (groups: readonly NamedGroup[]): NamedGroup | undefined =>
  groups.find(({ isReference }) => isReference);

export const tooFewCaveat =
  '“No clear difference” is no pass: the intervals still leave room for a gap that matters. Nor is “too few to tell”: that group, or the one that it is set against, has too few rows or units with a value.';

/** What the groups' verdicts and ratios are set against. */
export function describeReference({ groups }: NamedGroups, { comparison }: Audit): string {
  const reference = referenceOf(groups);
  if (comparison || !reference) return 'Each group is set against the baseline on its own rows.';
  const trailing =
    reference.verdict === 'worse' ? ' It clearly trails a better group, so it and any like it count as worse.' : '';
  return `Each group is set against ${describeConditions(reference.conditions)}.${trailing}`;
}

export const pinVerdicts: Record<PinResult['verdict'], string> = {
  unjudged: 'cannot be judged',
  within: 'within',
  watched: 'no limit',
  'past-limit': 'past its limit',
  'too-few': 'too few rows to judge',
  'no-rows': 'no rows',
};

/** Inside a subgroup a pin is only watched, since its limit is about all rows. */
export const isLimitWaived = ({ pin, verdict }: PinResult): boolean => verdict === 'watched' && pin.limit !== undefined;

export const limitWaived = 'not applied inside a subgroup';

const pinTitle = (pin: Pin): string => `Pinned subgroup "${pin.name || describeConditions(pin.conditions)}"`;

/** Why a pin does not pass, without its name. */
export function pinTrouble(result: PinResult, voice: Voice = asFlag): string {
  if (result.verdict === 'unjudged') return sayFailure(result.cause, voice);
  const { pin, metric, measured, verdict, filled } = result;
  const value = filled?.value ?? pinnedValue(measured);
  if (verdict === 'no-rows') return 'Check its conditions against the file.';
  if (verdict === 'too-few' && value === null && measured.defined >= (pin.minRows ?? defaultPinRows))
    return `${metric.name} is undefined on its ${formatRows(measured.rows)}.`;
  if (verdict === 'too-few')
    return `${metric.name} is defined on ${formatRows(measured.defined)}, and it needs ${pin.minRows ?? defaultPinRows}.`;
  const [shown, limit] = formatApart(
    [value, pin.limit ?? null],
    (figure, digits) => formatValue(figure, metric, digits),
    [1, 2, 4, 8],
  );
  const how = filled === undefined ? '' : ` ${filledIn(filled.gaps)}`;
  return `${metric.title} is ${value === null ? 'withheld' : shown}${valueInSample(metric)}${how}, against a limit of ${limit}; ${formatRows(measured.rows)}.`;
}

const filledIn = (gaps: number): string =>
  gaps > 0
    ? `with ${counted(gaps, 'missing prediction')} counted as a wrong class or the mean`
    : 'once wild values are set aside';

export function pinFailureSentence(result: PinResult, voice?: Voice): string {
  const leads: Partial<Record<PinResult['verdict'], string>> = {
    unjudged: 'cannot be judged.',
    'no-rows': 'matches no rows.',
    'too-few': 'has too few rows to judge:',
  };
  return `${pinTitle(result.pin)} ${leads[result.verdict] ?? 'is past its limit:'} ${pinTrouble(result, voice)}`;
}

export function groupFailureSentence(
  { conditions, value, trails, sides, rows }: NamedGroup,
  { groups, metric }: Audit,
): string {
  const peers = groups.find((named) => named.groups.some((group) => group.conditions === conditions))?.groups ?? [];
  const reference = trails ?? referenceOf(peers);
  const [own, other] = formatApart(
    sides ? [sides.model, sides.baseline] : [value, reference?.value ?? null],
    (figure, digits) => formatValue(figure, metric, digits),
    [0, 1, 2, 4],
  );
  const against = reference ? `where ${describeConditions(reference.conditions)}` : 'for the baseline';
  return `The protected group ${describeConditions(conditions)} is worse: ${metric.title} is ${own}, against ${other} ${against}; ${formatRows(rows)}.`;
}

export const filledSentence = ({ sides, ...difference }: Contrast, audit: Audit): string =>
  `${audit.metric.title} is ${describeDifference({ model: null, baseline: null, ...sides, difference }, audit.metric)} ${filledIn(audit.missing?.lacking ?? 0)}: the model is worse ${overallIn(audit)}.`;

export const tamedSentence = (sentence: string, { wildRows = 0 }: Audit): string =>
  `Without ${formatRows(wildRows)} with a wild value: ${sentence}`;

/** Where the model is worse overall than its baseline or than in its reference, and that is not dismissed. */
export function overallRegression(audit: Audit): string | undefined {
  const { comparison, change } = audit;
  if ((comparison ?? change)?.verdict !== 'worse' || acceptsOverall(audit)) return undefined;
  return comparison ? comparisonSentence(comparison, audit) : change && changeSentence(change, audit);
}
