import assert from 'node:assert/strict';

export function assertClose(actual, expected, tolerance = 1e-9) {
  assert.ok(
    typeof actual === 'number' && Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}

/** Conditions without their wording, in the order of their columns. */
export function bare(conditions) {
  const keys = ['column', 'gt', 'le', 'in', 'part', 'missing'];
  return JSON.parse(JSON.stringify(conditions, keys)).sort((left, right) => (left.column < right.column ? -1 : 1));
}
