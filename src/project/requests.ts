import type { AuditRequest, Request } from '../model/engine-api';
import { pickOptions } from '../model/options/option';
import { auditOptions, inputOptions, miningOptions, type RulesOptions } from '../model/options/table';
import type { FileSettings } from '../model/project';

export function auditRequest(file: string, settings: FileSettings): AuditRequest {
  return { file, options: pickOptions(auditOptions, settings) };
}

/** The panel saves its direction, but a gate is always about where the model does worse. */
export function gateRequest(file: string, settings: FileSettings): AuditRequest {
  return auditRequest(file, { ...settings, direction: undefined });
}

/** The audit's support and length limit mean something else to rules, so those come from `settings.rules` alone. */
export function rulesRequest(file: string, settings: FileSettings): Request<RulesOptions> {
  return {
    file,
    options: {
      ...pickOptions(inputOptions, { ...settings, reference: undefined }),
      ...pickOptions(miningOptions, settings.rules ?? {}),
    },
  };
}
