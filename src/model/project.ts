import type * as z from 'zod';
import { auditOf, isComparison, type Audit } from './audit';
import type { Condition } from './condition';
import type { Failure } from './message';
import { harmOf, type MetricInfo } from './metric';
import type { dismissalSchema, pinSchema, restoredSchema } from './options/settings-schema';
import type { AuditOptions, MiningOptions } from './options/table';
import type { Contrast, Finding, NamedGroup } from './subgroup';

export const settingsFileName = 'blindspot.json';

/** A subgroup that the user watches. */
export type Pin = z.infer<typeof pinSchema>;

/** A finding that the user has accepted. It also covers findings with nearly the same rows. */
export type Dismissal = z.infer<typeof dismissalSchema>;

/** What `blindspot.json` keeps for one predictions file. */
export interface FileSettings extends AuditOptions {
  rules?: MiningOptions;
  pins?: Pin[];
  dismissed?: Dismissal[];
  restored?: z.infer<typeof restoredSchema>[];
  /** False leaves the file out of `blindspot check`. */
  check?: boolean;
}

export const defaultPinRows = 30;

/** `watched` has no limit. */
export type PinVerdict = 'within' | 'watched' | 'past-limit' | 'too-few' | 'no-rows';

/** A limit is about the model itself, in a comparison too. */
export function pinnedValue({ sides, value }: Contrast): number | null {
  return sides ? sides.model : value;
}

export function pinVerdict(pin: Pin, measured: Contrast, metric: MetricInfo): PinVerdict {
  const value = pinnedValue(measured);
  if (measured.rows === 0) return 'no-rows';
  if (value === null || measured.defined < (pin.minRows ?? defaultPinRows)) return 'too-few';
  if (pin.limit === undefined) return 'watched';
  return harmOf(value, metric) > harmOf(pin.limit, metric) ? 'past-limit' : 'within';
}

/** The share of a model's errors that may differ from a sketch of them. Leaving out one row in a hundred makes 0.01. */
export const mostChange = 0.04;

/** About the sum of the squared changes of the rows' errors, in standard deviations. A row that comes or goes adds about 1. */
export function changeOfSketch(before: readonly number[], now: readonly number[], rows: number): number {
  const squares = now.reduce((total, sum, at) => total + (sum - before[at]) ** 2, 0);
  return (squares / now.length) * rows ** 2;
}

export const isSameSketch = (before: readonly number[], now: readonly number[], rows: number): boolean =>
  changeOfSketch(before, now, rows) <= mostChange * rows;

/** As a dismissal saves its figures. */
export const rounded = (value: number): number => Number(value.toPrecision(3));

/** What can be dismissed: a finding, or a named group that is worse. */
export type Weakness = Pick<Finding, 'conditions' | 'divergence'> &
  Partial<Pick<Finding, 'kind' | 'fault' | 'pocket' | 'isMissing' | 'lacksTruth' | 'value' | 'was'>>;

/** What a dismissal accepts: the gap to all rows, or the change since the reference. */
export const gapOf = ({ divergence, value, was }: Weakness): number =>
  was ? Number(value) - Number(was.value) : divergence;

export function dismissalOf(whole: Audit, weakness: Weakness): Dismissal {
  const { conditions, kind, fault, pocket } = weakness;
  const audit = auditOf(weakness, whole);
  const { metric, summary } = audit;
  const { length } = whole.findings.filter((finding) => finding.kind !== 'hard' && !finding.isMissing);
  return {
    conditions,
    metric: metric.name,
    ...(isComparison(audit) ? { comparison: true } : kind && { kind }),
    divergence: rounded(gapOf(weakness)),
    ...(fault && { shape: fault.shape, saving: fault.meanSaving && rounded(fault.meanSaving) }),
    ...(pocket?.divergence && { pocket: rounded(pocket.divergence) }),
    ...(kind &&
      kind !== 'hard' &&
      summary?.sketch && {
        audit: { findings: length, rows: audit.sample?.rows ?? audit.rows, sketch: summary.sketch },
      }),
  };
}

/** The named groups that fail the gate unless they are dismissed. */
export function worseGroups({ groups, metric, change }: Audit): (NamedGroup & Weakness)[] {
  return (change?.awaitsTruth ? [] : groups)
    .flatMap((named) => named.groups.filter(({ verdict, isImplied }) => verdict === 'worse' && !isImplied))
    .map((group) => ({
      ...group,
      value: Number(group.value),
      divergence: Number(group.value) - Number(metric.overall),
    }));
}

export interface JudgedPin {
  pin: Pin;
  metric: MetricInfo;
  measured: Contrast;
  /** Its value without wild rows and with missing predictions filled in, where only that is past the limit. */
  filled?: { value: number; gaps: number };
  verdict: PinVerdict;
}

export interface UnjudgedPin {
  pin: Pin;
  verdict: 'unjudged';
  cause: Failure;
}

export type PinResult = JudgedPin | UnjudgedPin;

export const pinPasses = ({ verdict }: PinResult): boolean => verdict === 'within' || verdict === 'watched';

export const failingPins = ({ pins = [] }: Audit): PinResult[] => pins.filter((result) => !pinPasses(result));

export interface DismissalResult {
  dismissal: Dismissal;
  /** Indices of what it covers, among the audit's findings and its `worseGroups`. */
  findings: number[];
  groups: number[];
}

/** How an audit stands with the pins and dismissals of its file. */
export interface Review {
  /** Indices of the findings that are dismissed. */
  dismissed: number[];
  /** In the order in which they are saved. */
  dismissals: DismissalResult[];
  pins: PinResult[];
}

/** The `worseGroups` that are not dismissed. */
export const openGroups = (audit: Audit): (NamedGroup & Weakness)[] =>
  worseGroups(audit).filter((_, index) => !audit.dismissals?.some(({ groups }) => groups.includes(index)));

export interface GateFailure {
  /** `unjudged`: there was nothing to measure. `error`: the file or its settings could not be used. */
  kind: 'finding' | 'regression' | 'group' | 'pin' | 'unjudged' | 'error';
  message: string;
  conditions?: Condition[];
}

/** What fails the gate until it is mended, or until this dismissal is saved. */
export interface OpenWeakness {
  failure: GateFailure;
  dismissal: Dismissal;
}

/** The gate's verdict on one predictions file. It passed where there are no failures. */
export interface FileCheck {
  /** As `blindspot.json` names it. */
  file: string;
  failures: GateFailure[];

  /** Missing where the file could not be audited. */
  audit?: Audit;
}

/** The verdicts of `blindspot check`. */
export interface Check {
  version: 1;
  passed: boolean;
  files: FileCheck[];
}

export const isAbout = ({ metric, comparison = false }: Dismissal, audit: Audit): boolean =>
  metric === audit.metric.name && comparison === isComparison(audit);

/** A dismissal lapses once the gap that it accepted has grown so many times. */
export const mostGrowth = 2;

export const overallDifference = ({ change, comparison, metric }: Audit): number | null =>
  change?.performance ?? comparison?.ordinary?.difference.value ?? metric.overall;

/** Whether a comparison's overall difference is dismissed. */
export function acceptsOverall(audit: Audit, difference = overallDifference(audit)): boolean {
  const accepts = (dismissal: Dismissal): boolean =>
    isAbout(dismissal, audit) &&
    dismissal.conditions.length === 0 &&
    (!dismissal.divergence || Math.abs(Number(difference) / dismissal.divergence) < mostGrowth);
  return audit.dismissals?.some(({ dismissal }) => accepts(dismissal)) ?? false;
}
