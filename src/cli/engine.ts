import type { EngineApi } from '../model/engine-api';
import type { EngineClient } from '../worker/client';
import { ProgressBar } from './terminal';

export type Engine = Omit<EngineApi, 'heatMap' | 'contributions'>;

/** What a command needs from the process. */
export interface Runtime {
  engine: Engine;
  bundleFolder: string;
}

/** The worker's calls, each with a progress bar. */
export function engineOf(client: EngineClient): Engine {
  const bar = new ProgressBar();
  const method = <Name extends keyof Engine>(name: Name): Engine[Name] =>
    ((...args: Parameters<EngineApi[Name]>) =>
      client.call(name, args, { onProgress: bar.show }).finally(() => bar.clear())) as unknown as Engine[Name];
  return {
    audit: method('audit'),
    rules: method('rules'),
    columns: method('columns'),
    explain: method('explain'),
    rows: method('rows'),
    measure: method('measure'),
    overlaps: method('overlaps'),
  };
}
