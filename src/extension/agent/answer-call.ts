import { dirname } from 'node:path';
import { isAddress } from '../../model/database';
import { toFailure, UserError } from '../../model/message';
import { inputPaths, pathOptions } from '../../model/options/table';
import { toolInputSchema, type ToolInput } from '../../model/options/tool-input';
import { noComparison } from '../../model/panel-api';
import type { FileSettings } from '../../model/project';
import { gateRequest } from '../../project/requests';
import { review } from '../../project/review';
import { withoutIdleKey, withPatch } from '../../project/patches';
import { keepingPins } from '../../project/pins';
import { entryOf, findListing } from '../../project/settings-file';
import { toolFailure, toolResult } from '../../report/tool-result';
import { EngineClient } from '../../worker/client';
import { checkInWorkspace, resolveInWorkspace, workspaceFolderOf } from './workspace-paths';

async function parseInput(given: Record<string, unknown>): Promise<ToolInput> {
  // Some chat models fill in every input that they do not mean.
  const meant = Object.entries(given).filter(([, value]) => value !== null && String(value) !== '');
  const { data, error } = toolInputSchema.safeParse(Object.fromEntries(meant));
  if (error) throw new UserError('badToolInput', [error.issues.map(({ path, message }) => [path.join('.'), message])]);
  const input = data as ToolInput;
  if (isAddress(input.file)) throw new UserError('noDatabaseForAgents');
  input.file = await resolveInWorkspace(input.file);
  for (const key of pathOptions) {
    const path = (input as FileSettings)[key];
    if (typeof path === 'string') Object.assign(input, { [key]: await resolveInWorkspace(path) });
  }
  return input;
}

/** The input over the file's entry in `blindspot.json`. A call compares only what it names, whatever the panel last did. */
async function settingsFor(input: ToolInput): Promise<FileSettings> {
  const listing = await findListing(input.file, workspaceFolderOf(input.file) ?? dirname(input.file));
  const saved = listing ? entryOf(listing.document, listing.key).settings : {};
  const patch = withoutIdleKey(saved, {
    ...noComparison,
    findings: null,
    ...input,
    // A pin's limit is about the whole file.
    ...(input.where !== undefined && { pins: null }),
  });
  return withPatch(saved, keepingPins(saved, patch));
}

/** Each call has an engine of its own, so that it reads the files as they are now, and disturbs no panel. */
export async function answerCall(
  given: Record<string, unknown>,
  workerPath: string,
  signal: AbortSignal,
): Promise<string> {
  const client = new EngineClient(workerPath);
  try {
    const input = await parseInput(given);
    const settings = await settingsFor(input);
    const request = gateRequest(input.file, settings);
    for (const path of inputPaths(input.file, request.options)) await checkInWorkspace(path);
    const engine = client.api({ signal });
    return toolResult(await review(engine, request, await engine.audit(request), settings), input.language ?? 'pandas');
  } catch (error) {
    return toolFailure(toFailure(error));
  } finally {
    client.release();
  }
}
