import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const repository = join(import.meta.dirname, '../../..');
export const cliPath = join(repository, 'dist/cli.js');

export function runCli(cwd, args, env = {}) {
  const options = {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { ...process.env, FORCE_COLOR: '', NO_COLOR: '', ...env },
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], options);
  return { status, stdout, stderr };
}

const quote = (cell) => `"${cell.replaceAll('"', '""')}"`;

/**
 * 3,000 rows in which `y_pred` is wrong one time in ten, and `weakRate` of the time for the first team at an age up to
 * `weakAge`. `old_pred` has no such weakness.
 */
export function predictions({ weakAge = 35, weakRate = 0.6, team = 'north', teamColumn = 'team' } = {}) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const lines = Array.from({ length: 3000 }, () => {
    const [age, hours, teamIndex, truth] = [50, 40, 3, 2].map((count) => Math.floor(random() * count));
    const isWrong = random() < (teamIndex === 0 && age + 18 <= weakAge ? weakRate : 0.1);
    const cells = [age + 18, hours, quote([team, 'south', 'west'][teamIndex]), truth];
    return [...cells, truth ^ isWrong, truth ^ (random() < 0.1)].join(',');
  });
  return `age,hours,${quote(teamColumn)},y_true,y_pred,old_pred\n${lines.join('\n')}\n`;
}

export const weakSpot = [
  { column: 'age', le: 35 },
  { column: 'team', in: ['north'] },
];
