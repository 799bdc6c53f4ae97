import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const cliPath = join(import.meta.dirname, '../dist/cli.js');

export function secondsOf(run) {
  const start = performance.now();
  run();
  return (performance.now() - start) / 1000;
}

export const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];
export const medianSeconds = (repeats, run) => median(Array.from({ length: repeats }, () => secondsOf(run)));

const reportMemory = `data:text/javascript,import{isMainThread as m}from'node:worker_threads';m&&process.on('exit',()=>console.error('\\npeak',process.resourceUsage().maxRSS))`;

/** The median wall time of a Node process, with its peak memory and output. `prefix` is a command that wraps it. */
export function timeNode(args, { repeats = 3, prefix = [] } = {}) {
  const [command, ...rest] = [...prefix, process.execPath, '--import', reportMemory, ...args];
  let run;
  const seconds = medianSeconds(
    repeats,
    () => (run = spawnSync(command, rest, { encoding: 'utf8', maxBuffer: 2 ** 30 })),
  );
  if (run.status !== 0) throw new Error(`${args.join(' ')} failed: ${run.error ?? run.stderr}`);
  return { seconds, megabytes: Number(/^peak (\d+)/m.exec(run.stderr)[1]) / 1024, output: run.stdout };
}

/** What any tool must at least spend on a CSV file: papaparse streaming it, with nothing kept. */
export function barePassSeconds(file, repeats = 3) {
  const script = `require(process.argv[1]).parse(require('fs').createReadStream(process.argv[2], 'utf8'), { chunk() {} })`;
  return timeNode(['--eval', script, join(import.meta.dirname, '../node_modules/papaparse'), file], { repeats })
    .seconds;
}

/** A missed target is printed and fails the run, but does not stop it. */
export function expect(holds, target) {
  if (holds) return;
  console.log(`  MISSED: ${target}`);
  process.exitCode = 1;
}

/** Moves every generated case to other seeds. */
export const firstSeed = Number(process.env.BENCH_SEED ?? 0);
