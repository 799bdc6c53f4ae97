import type * as z from 'zod';
import type { Audit } from './audit';
import type { Condition } from './condition';
import { harmOf, type MetricInfo } from './metric';
import type { dismissalSchema, pinSchema } from './options/settings-schema';
import type { AuditOptions, MiningOptions } from './options/table';
import type { Contrast, Finding } from './subgroup';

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

const rounded = (value: number): number => Number(value.toPrecision(3));

export function dismissalOf(audit: Audit, { conditions, divergence, kind, fault }: Finding): Dismissal {
  return {
    conditions,
    metric: audit.metric.name,
    ...(audit.comparison ? { comparison: true } : { kind }),
    divergence: rounded(divergence),
    ...(fault && { shape: fault.shape, saving: rounded(fault.saving / fault.rows) }),
  };
}

export interface PinResult {
  pin: Pin;
  metric: MetricInfo;
  measured: Contrast;
  verdict: PinVerdict;
}

export const pinPasses = ({ verdict }: PinResult): boolean => verdict === 'within' || verdict === 'watched';

export interface GateFailure {
  /** `unjudged`: there was nothing to measure. `error`: the file or its settings could not be used. */
  kind: 'finding' | 'regression' | 'pin' | 'unjudged' | 'error';
  message: string;
  conditions?: Condition[];
}

/** The gate's verdict on one predictions file. It passed where there are no failures. */
export interface FileCheck {
  /** As `blindspot.json` names it. */
  file: string;
  failures: GateFailure[];
  pins: PinResult[];
  /** Indices of the audit's findings that are dismissed. */
  dismissed: number[];
  /** Missing where the file could not be audited. */
  audit?: Audit;
}

/** The verdicts of `blindspot check`. */
export interface Check {
  version: 1;
  passed: boolean;
  files: FileCheck[];
}
