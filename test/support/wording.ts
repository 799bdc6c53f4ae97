import assert from 'node:assert/strict';
import { questionOf, say, sayFailure } from '../../src/present/say';

/** Messages as the command line words them, one on each line. */
export const said = (messages) => messages.map((each) => say(each)).join('\n');

/** A `UserError` as the command line words it and as the editor asks it. Any other error is thrown again. */
export function refusalIn(error) {
  // Not by class, because the test loader gives a lazily imported reader its own copy of that.
  if (error.failure?.kind !== 'input') throw error;
  return { message: sayFailure(error.failure), question: questionOf(error.failure) };
}

/** For `assert.throws` and `assert.rejects`. */
export const refusedWith = (pattern) => (error) =>
  pattern.test(refusalIn(error).message) || assert.fail(refusalIn(error).message);
