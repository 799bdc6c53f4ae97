import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Audit } from '../../model/audit';
import type { AuditRequest } from '../../model/engine-api';
import type { InputFile } from '../../model/input';
import { inputPaths } from '../../model/options/table';
import type { FindingChanges } from '../../model/panel-api';
import type { OpenWeakness } from '../../model/project';
import type { Candidates } from '../../model/roles';
import type { EngineClient } from '../../worker/client';
import { findingChanges } from './finding-changes';
import type { RunHooks } from './runs';

/** An audit with the request that made it, which every further question about it must repeat. */
export interface Audited {
  request: AuditRequest;
  stamp: string;
  audit: Audit;
  candidates?: Candidates;
  changes?: FindingChanges;
  /** Without the wild rows, once that was needed. */
  tamed?: Audit;
  /** What wild values hide, once nothing else fails the gate. */
  hidden?: OpenWeakness[];
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Whether the files still hold the bytes that a result was made from. A folder never does. */
async function stillHold(paths: readonly string[], inputs: readonly InputFile[]): Promise<boolean> {
  const hashes = await Promise.all(paths.map(sha256Of)).catch(() => []);
  return hashes.join() === inputs.map(({ sha256 }) => sha256).join();
}

/** Reuses `earlier` where neither the options nor the files' content differ, and else says what has changed since. */
export async function auditAgain(
  engine: EngineClient,
  { request, stamp }: Pick<Audited, 'request' | 'stamp'>,
  earlier: Audited | undefined,
  { signal, onProgress, preview }: RunHooks<Audited>,
): Promise<Audited> {
  const isRepeat = earlier !== undefined && isDeepStrictEqual(earlier.request, request);
  const paths = inputPaths(request.file, request.options);
  if (isRepeat && (earlier.stamp === stamp || (await stillHold(paths, earlier.audit.inputs))))
    return { ...earlier, stamp };

  const fresh = (audit: Audit): Audited => ({ request, stamp, audit });
  const onRanked = isRepeat ? undefined : (audit: Audit): void => preview(fresh(audit));
  const audit = await engine.api({ signal, onProgress, onRanked }).audit(request);
  const candidates = request.inside ? undefined : await engine.api({ signal }).candidates(request);
  if (!isRepeat) return { ...fresh(audit), candidates };

  const changes = await findingChanges(engine.api({ signal }), request, audit, earlier.audit.findings);
  return { ...fresh(audit), candidates, changes };
}
