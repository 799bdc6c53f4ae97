import { readFileSync } from 'node:fs';

const flag = '--disable-wasm-trap-handler';

/** Whether `ulimit -v` is set, as on many clusters. Only Linux enforces it. */
function isLimited(): boolean {
  try {
    return /^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'utf8'));
  } catch {
    return false;
  }
}

/** V8 reserves 10 GB of addresses around each WebAssembly memory, unless Node is started with a flag. */
export function needsRelaunch(): boolean {
  return !process.execArgv.includes(flag) && isLimited() && process.allowedNodeEnvironmentFlags.has(flag);
}

/** Runs the same command with that flag, and ends as it does. */
export async function relaunch(): Promise<void> {
  const { spawn } = await import('node:child_process');
  // glibc would reserve 64 MB for each thread that allocates.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env };
  const child = spawn(process.execPath, [...process.execArgv, flag, ...process.argv.slice(1)], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    else process.exitCode = code ?? 2;
  });
}
