import { readFileSync } from 'node:fs';

const flag = '--disable-wasm-trap-handler';

const pageSize = 2 ** 16;

/** The bytes that `ulimit -v` allows, as set on many clusters, or NaN. Only Linux enforces it. */
function addressLimit(): number {
  try {
    return Number(/^Max address space +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1]);
  } catch {
    return NaN;
  }
}

/** V8 reserves 10 GB of addresses around each WebAssembly memory, unless Node is started with a flag. */
export function needsRelaunch(): boolean {
  return !process.execArgv.includes(flag) && addressLimit() > 0 && process.allowedNodeEnvironmentFlags.has(flag);
}

/** Runs the same command with that flag, and ends as it does. */
export async function relaunch(): Promise<void> {
  const { spawn } = await import('node:child_process');
  // Each memory would still reserve all that it can get, and leave nothing for the table.
  const share = `--wasm-max-mem-pages=${Math.min(2 ** 15, Math.floor(addressLimit() / 8 / pageSize))}`;
  // glibc would reserve 64 MB for each thread that allocates.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env };
  const child = spawn(process.execPath, [...process.execArgv, flag, share, ...process.argv.slice(1)], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    else process.exitCode = code ?? 2;
  });
}
