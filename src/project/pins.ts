import { groups } from 'd3-array';
import type { Audit } from '../model/audit';
import { isServerFailure } from '../model/database';
import type { AuditRequest, EngineApi } from '../model/engine-api';
import { UserError, type Failure } from '../model/message';
import { harmOf } from '../model/metric';
import { pickOptions } from '../model/options/option';
import { meaningOptions, type AuditOptions } from '../model/options/table';
import type { SettingsPatch } from '../model/panel-api';
import { pinnedValue, pinVerdict, type FileSettings, type JudgedPin, type Pin, type PinResult } from '../model/project';

const unset = Object.fromEntries(Object.keys(meaningOptions).map((key) => [key, undefined]));

/** A pin with options of its own takes nothing of its metric from the entry. */
function optionsOf(pin: Pin, options: AuditOptions, settings: FileSettings): AuditOptions {
  return pin.options
    ? { ...options, ...unset, ...pin.options, metric: pin.metric }
    : { ...options, metric: pin.metric ?? settings.metric };
}

/** Any other error ends the whole run. */
function failureOfPin(error: unknown): Failure {
  if (!(error instanceof UserError) || isServerFailure(error)) throw error;
  return error.failure;
}

async function measurePin(engine: EngineApi, request: AuditRequest, audit: Audit, pin: Pin): Promise<JudgedPin> {
  const { metric, measured } = await engine.measure(request, pin.conditions);
  if (metric.unit === 'share' && Math.abs(pin.limit ?? 0) > 1) throw new UserError('limitNoShare', [Number(pin.limit)]);
  const result = { pin, metric, measured, verdict: pinVerdict(pin, measured, metric) };
  const isSure =
    measured.interval?.every((end) => harmOf(end, metric) <= harmOf(Number(pin.limit), metric)) && !measured.sides;
  if (metric.isOfSample && result.verdict === 'within' && !isSure) throw new UserError('gateOnSample', [metric.title]);
  if (result.verdict !== 'within' || !(audit.missing ?? audit.wildRows)) return result;
  const filled = (await engine.measure({ ...request, view: 'filled' }, pin.conditions)).measured;
  const isPast = pinVerdict(pin, filled, metric) === 'past-limit';
  return isPast
    ? {
        ...result,
        filled: { value: Number(pinnedValue(filled)), gaps: Math.max(0, filled.rows - measured.rows) },
        verdict: 'past-limit',
      }
    : result;
}

export async function judgePins(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
): Promise<PinResult[]> {
  const judge = (pin: Pin): Promise<PinResult> =>
    measurePin(engine, { ...request, options: optionsOf(pin, request.options, settings) }, audit, pin).catch(
      (error: unknown) => {
        return { pin, verdict: 'unjudged', cause: failureOfPin(error) };
      },
    );
  for (const [, pins] of audit.sample
    ? groups(settings.pins ?? [], (pin) => JSON.stringify(optionsOf(pin, request.options, settings)))
    : []) {
    const own = { ...request, options: optionsOf(pins[0], request.options, settings) };
    const subgroups = pins.map(({ conditions }) => conditions);
    await engine.foresee(own, subgroups).catch(failureOfPin);
    if (audit.missing ?? audit.wildRows)
      await engine.foresee({ ...own, view: 'filled' }, subgroups).catch(failureOfPin);
  }
  const results: PinResult[] = [];
  for (const pin of settings.pins ?? []) results.push(await judge(pin));
  return results;
}

/** For a request that is `inside` a subgroup. A limit is about the whole file, so there each pin is only watched. */
export async function watchPins(
  engine: EngineApi,
  request: AuditRequest,
  audit: Audit,
  settings: FileSettings,
): Promise<PinResult[]> {
  const { pins: saved = [] } = settings;
  const pins = saved.map((pin) => ({ ...pin, limit: undefined }));
  const results = await judgePins(engine, request, audit, { ...settings, pins });
  return results.map((result, at) =>
    result.verdict === 'unjudged' ? { ...result, pin: saved[at] } : { ...result, pin: saved[at], verdict: 'watched' },
  );
}

/** Adds to a change of the metric what keeps each pin on the metric that it has now. */
export function keepingPins(settings: FileSettings, patch: SettingsPatch): SettingsPatch {
  const changes = (key: string): boolean => {
    const value = patch[key as keyof AuditOptions];
    return value !== undefined && (value ?? undefined) !== settings[key as keyof AuditOptions];
  };
  const changesMeaning = Object.keys(meaningOptions).some(changes);
  if (!settings.pins || patch.pins !== undefined || !(changesMeaning || changes('metric'))) return patch;
  const pins = settings.pins.map((pin): Pin => {
    if (pin.options) return pin;
    const metric = pin.metric ?? settings.metric;
    // The default metric has no name until an audit has run, and empty options keep a pin on it.
    return {
      ...pin,
      metric,
      ...((changesMeaning || metric === undefined) && { options: pickOptions(meaningOptions, settings) }),
    };
  });
  return { ...patch, pins };
}
