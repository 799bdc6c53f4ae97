import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { matchFindings } from '../../../src/extension/results/finding-changes';
import { Runs } from '../../../src/extension/results/runs';

describe('successive runs', () => {
  function startHeld(runs) {
    const held = {};
    runs.start(undefined, (hooks) => new Promise((resolve, reject) => Object.assign(held, hooks, { resolve, reject })));
    return held;
  }
  const newRuns = () =>
    new Runs(
      () => {},
      () => {},
    );

  it('lets nothing of an older run overwrite a newer one', async () => {
    const runs = newRuns();
    const [failing, late, newest] = [startHeld(runs), startHeld(runs), startHeld(runs)];
    newest.resolve('new');
    await runs.finished();
    late.preview('old');
    late.onProgress({ stage: 'old' });
    late.resolve('old');
    failing.reject(new Error('old'));
    await setImmediate();
    assert.deepEqual(runs.state, { status: 'done', result: 'new' });
    assert.ok(late.signal.aborted && failing.signal.aborted);
  });

  it('is cancelled at once, and keeps what was on show', async () => {
    const runs = newRuns();
    const run = startHeld(runs);
    run.preview('ranked');
    runs.cancel();
    run.resolve('whole');
    await setImmediate();
    assert.deepEqual(runs.state, { status: 'cancelled', result: 'ranked' });
    assert.ok(run.signal.aborted);
  });
});

describe('changes between two audits', () => {
  it('matches each earlier finding once, to the closest', () => {
    const before = [{ value: 0.4 }, { value: 0.3 }, { value: 0.2 }];
    const current = [{ value: 0.4 }, { value: 0.401 }, { value: 0.5 }];
    const overlaps = [
      [0.6, 0, 0],
      [1, 0, 0],
      [0, 1, 0.4],
    ];
    assert.deepEqual(matchFindings(current, before, overlaps, { unit: 'share' }), {
      current: [{ status: 'new' }, { status: 'same', before: before[0] }, { status: 'changed', before: before[1] }],
      unmatched: [before[2]],
    });
  });
});
