import type { Failure } from '../model/message';
import type { SettingsPatch } from '../model/panel-api';
import type { FileSettings } from '../model/project';

export function withPatch(settings: FileSettings | undefined, patch: SettingsPatch): FileSettings {
  const changes = Object.entries(patch).filter(([, value]) => value !== undefined);
  const merged = Object.entries({ ...settings, ...Object.fromEntries(changes) });
  return Object.fromEntries(merged.filter(([, value]) => value !== null));
}

/** A key column goes with the last file that it paired. */
export function withoutIdleKey(settings: FileSettings, patch: SettingsPatch): SettingsPatch {
  const { on, join, baselineFile } = withPatch(settings, patch);
  return on !== undefined && (join ?? baselineFile) === undefined ? { ...patch, on: null } : patch;
}

/** These say what is audited. */
const leading = ['model', 'task', 'truth', 'prediction', 'score', 'outcome', 'query', 'lower', 'upper', 'weight'];
/** These have a meaning only for some of what can be audited. */
const dependent = ['metric', 'positive', 'unlabelled', 'labels', 'baseline', 'criterion', 'redundancy'];

/** Where `choice` failed on an earlier choice that it has made impossible: the patch that drops that one. */
export function givingWay(
  settings: FileSettings,
  choice: SettingsPatch,
  { message }: Failure,
): SettingsPatch | undefined {
  const { option = '' } = message;
  const isEarlier = option in settings && !(option in choice);
  return isEarlier && dependent.includes(option) && leading.some((key) => key in choice)
    ? { [option]: null }
    : undefined;
}

/** The patch that brings `settings` back after `patch`. */
export const inverseOf = (settings: FileSettings, patch: SettingsPatch): SettingsPatch =>
  Object.fromEntries(Object.keys(patch).map((key) => [key, settings[key as keyof FileSettings] ?? null]));
