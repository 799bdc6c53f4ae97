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

/** The patch that brings `settings` back after `patch`. */
export const inverseOf = (settings: FileSettings, patch: SettingsPatch): SettingsPatch =>
  Object.fromEntries(Object.keys(patch).map((key) => [key, settings[key as keyof FileSettings] ?? null]));
