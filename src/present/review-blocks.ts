import type { Audit } from '../model/audit';
import { describeConditions } from '../model/notation';
import { isWithheld } from '../model/subgroup';
import {
  acceptsOverall,
  pinnedValue,
  pinPasses,
  type DismissalResult,
  type JudgedPin,
  type PinResult,
} from '../model/project';
import { figures, heading, note, table, words, type Block } from './blocks';
import { listOf } from './lists';
import { formatCount, formatValue } from './numbers';
import { valueInSample } from './sample';
import { isLimitWaived, limitWaived, pinFailureSentence, pinVerdicts } from './verdicts';

export const pinName = ({ pin }: PinResult): string => pin.name || describeConditions(pin.conditions);

export function formatLimit(result: PinResult): string {
  const { limit } = result.pin;
  if (limit === undefined) return '';
  return result.verdict === 'unjudged' ? String(limit) : formatValue(limit, result.metric, 1);
}

export const formatPinned = ({ measured, metric, filled }: JudgedPin): string =>
  isWithheld(measured) ? 'withheld' : formatValue(filled?.value ?? pinnedValue(measured), metric, 1);

/** Stands alone, whatever the verdict. */
export function pinSentence(result: PinResult): string {
  if (result.verdict === 'unjudged' || !pinPasses(result)) return pinFailureSentence(result);
  const limit =
    result.verdict === 'within'
      ? `within its limit of ${formatLimit(result)}`
      : isLimitWaived(result)
        ? `and its limit of ${formatLimit(result)} is ${limitWaived}`
        : 'with no limit';
  return `Pinned subgroup "${pinName(result)}": ${result.metric.title} is ${formatPinned(result)}${valueInSample(result.metric)}, ${limit}.`;
}

export function describeCovered({ dismissal, findings, groups }: DismissalResult, audit: Audit): string {
  const isOverall =
    (audit.comparison ?? audit.change)?.verdict === 'worse' &&
    acceptsOverall({ ...audit, dismissals: [{ dismissal, findings, groups }] });
  const covered = [
    ...findings.map((index) => `finding ${index + 1}`),
    ...(groups.length > 0 ? ['a protected group'] : []),
    ...(isOverall ? ['the overall regression'] : []),
  ];
  return listOf(covered, 10) || 'none of today’s findings';
}

export const reasonOf = ({ dismissal }: DismissalResult): string => dismissal.reason || 'no reason given';

export const dismissalSentence = (result: DismissalResult, audit: Audit): string =>
  `Dismissed on ${result.dismissal.metric}: ${describeConditions(result.dismissal.conditions)} (${reasonOf(result)}). It covers ${describeCovered(result, audit)}.`;

function pinBlocks(pins: readonly PinResult[], withCauses: boolean): Block[] {
  if (pins.length === 0) return [];
  const ofJudged =
    (cell: (result: JudgedPin) => string) =>
    (result: PinResult): string =>
      result.verdict === 'unjudged' ? '' : cell(result);
  return [
    table(pins, [
      figures(
        'Rows',
        ofJudged(({ measured }) => formatCount(measured.rows)),
      ),
      words('Metric', (result) => (result.verdict === 'unjudged' ? (result.pin.metric ?? '') : result.metric.name)),
      figures('Value', ofJudged(formatPinned)),
      figures('Limit', formatLimit),
      words('Verdict', (result) => {
        const verdict = isLimitWaived(result) ? limitWaived : pinVerdicts[result.verdict];
        return pinPasses(result) ? verdict : verdict.toUpperCase();
      }),
      words('Pinned subgroup', pinName),
    ]),
    ...pins.flatMap((result) => (withCauses && !pinPasses(result) ? note(pinFailureSentence(result)) : [])),
  ];
}

/** The pins and the dismissals. Under a gate's failures, which give the causes, they need no headings either. */
export function reviewBlocks(audit: Audit, standsAlone = true): Block[] {
  const { pins = [], dismissals = [] } = audit;
  const titled = (title: string, blocks: Block[]): Block[] =>
    standsAlone && blocks.length > 0 ? [heading(title), ...blocks] : blocks;
  const items = dismissals.map((result): Block => ({
    kind: 'item',
    marker: '-',
    text: dismissalSentence(result, audit),
    tone: 'muted',
    details: [],
  }));
  return [...titled('Pins', pinBlocks(pins, standsAlone)), ...titled('Dismissals', items)];
}
