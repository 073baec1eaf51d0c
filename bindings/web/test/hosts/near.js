import assert from 'node:assert/strict';

/** Asserts that each number of a list is within `slack` of the expected one. */
export function assertNear(actual, expected, slack, label = '') {
  const isNear = actual?.length === expected.length && expected.every((value, at) => Math.abs(actual[at] - value) <= slack);
  assert.ok(isNear, `${label} [${actual}] is not within ${slack} of [${expected}]`);
}
