import { format } from 'node:util';
import Mocha from 'mocha';

/** Called by the extension host, under either launcher. */
export async function run() {
  // The host's console does not fill in `%d`.
  Mocha.reporters.Base.consoleLog = (...args) => console.log(format(...args));
  const mocha = new Mocha({ timeout: 120_000, slow: Infinity, grep: process.env.BLINDSPOT_GREP, failZero: true });
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  await import('./agent-tool.test');
  await import('./commands.test');
  await import('./notebook-marks.test');
  await import('./good-neighbour.test');
  const failures = await new Promise((resolve) =>
    mocha.run(resolve).on('fail', (_test, error) => console.log(error.message)),
  );
  if (failures > 0) throw new Error(`${failures} failing`);
}
