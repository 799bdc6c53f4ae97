import assert from 'node:assert/strict';
import { message, UserError } from '../../../src/model/message';
import { asControl, questionOf, say, sayFailure } from '../../../src/present/say';

describe('a message', () => {
  // prettier-ignore
  const cases = [
    [message('onlyPartAudited', [{ rows: 5 }, 'test'], 'rows'), '; --rows all takes', '; “Rows to audit: all” takes'],
    [message('noTruthOrFeatures', ['p'], 'join'), 'with --join FILE.', 'with “Second file”.'],
    [message('noRelevance', ['grade'], 'labels'), 'with --labels.', 'with “labels” in blindspot.json.'],
    [message('noRuleReaches', [0.9, 5, { support: 0.001, confidence: 0.6 }]), 'with --support 0.001 --confidence 0.6.', 'with “Support: 0.001” “Confidence: 0.6”.'],
    [message('noScore', ['ls --all'], 'score'), '"ls --all" does not hold a score. Name a column of numbers with --score.', '"ls --all" does not hold a score. Name a column of numbers with “Score”.'],
  ];
  for (const [given, onTerminal, inEditor] of cases)
    it(`names a flag on the terminal and a control in the editor: ${given.code}`, () => {
      const sent = JSON.parse(JSON.stringify(given));
      assert.ok(say(sent).includes(onTerminal), say(sent));
      assert.ok(say(sent, asControl).includes(inEditor), say(sent, asControl));
    });

  it('is a question in the editor where it has answers, and lists them on the terminal', () => {
    const { failure } = new UserError('whichSplit', [], 'split').offering(['fold', 'part']);
    assert.match(sayFailure(failure), /Which is the split\? Say so with --split: "fold", "part"\.$/);
    const { option, cause, prompt, answers } = questionOf(failure);
    assert.deepEqual(
      [option, prompt, answers.map(({ value }) => value)],
      ['split', 'Which is the split?', ['fold', 'part']],
    );
    assert.equal(cause, 'Several columns name training and test rows.');
    assert.equal(questionOf(new UserError('whichSplit', [], 'split').offering([]).failure), undefined);
  });
});
