import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { wordSource } from '../../../bench/quality/text-tables';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { mineRules } from '../../../src/engine/rules/mine';
import { describeConditions } from '../../../src/model/notation';
import { readPath, save } from '../io/files';

/** Every tenth row has no truth. */
async function quizRules(errorRate, seed = 1) {
  const draws = new Draws(seed);
  const word = wordSource(draws, 2000);
  const records = Array.from({ length: 3000 }, (_, row) => {
    const question = [...Array.from({ length: 8 + draws.index(30) }, word), draws.chance(0.2) ? 'integral' : ''].join(' ');
    const own = { question, topic: draws.pick(['law', 'code', 'maths']), turns: draws.index(50) };
    const model_answer = `${draws.chance(errorRate(own)) ? 'Old' : 'New'} town ${row}`;
    return { ...own, expected_answer: row % 10 ? `New town ${row}` : null, model_answer };
  });
  const input = await readPath(save(records.map((record) => JSON.stringify(record)).join('\n'), 'quiz.jsonl'));
  const judged = records.filter(({ expected_answer }) => expected_answer);
  return { judged, ...mineRules(resolveDataset(input, {}, 'rules'), {}, () => undefined) };
}

describe('rules of free-form answers', () => {
  it('say when an answer is wrong, on the rows that have a truth', async () => {
    const isHard = ({ question, topic }) => question.includes('integral') && topic === 'maths';
    const { rules, judged, trainRows } = await quizRules((record) => (isHard(record) ? 0.9 : 0.1));
    const wrong = rules.filter(({ consequent }) => consequent.in[0] === 'wrong');
    assert.deepEqual(
      wrong.map(({ conditions }) => describeConditions(conditions)),
      ['question contains "integral" and topic = maths'],
    );
    const hard = judged.filter(isHard);
    const mistakes = hard.filter((record) => record.model_answer !== record.expected_answer);
    assert.deepEqual(
      [trainRows, wrong[0].rows, wrong[0].train.confidence.prediction],
      [2700, hard.length, mistakes.length / hard.length],
    );
    for (const { conditions } of rules) assert.doesNotMatch(describeConditions(conditions), /turns|"w|length/);
  });

  it('are none where mistakes are luck', async () => {
    for (const seed of [1, 2, 3]) {
      const { rules, summary } = await quizRules(() => 0.2, seed);
      assert.deepEqual([rules, summary.code], [[], 'noRulesBeyondChance']);
    }
  });
});
