import assert from 'node:assert/strict';
import { withheldAudit } from '../../../src/report/withhold';
import { inProcessGate } from '../../support/gate';
import { save } from '../io/files';
import { randomSource, round } from '../roles/fixtures';

const { cells, uniform, pick } = randomSource(5, 600);
const cases = cells((row) => ({ id: row, topic: pick(['law', 'code', 'maths']), judge_score: round(uniform()) }));
const runOf = (model, change = (record) => record) => cases.flatMap((record) => change({ ...record, model }));
const onLaw = (change) => (record) => (record.topic === 'law' ? change(record) : record);
const gateOf = (records, settings?) =>
  inProcessGate(save(records.map((record) => JSON.stringify(record)).join('\n'), 'log.jsonl'), settings);
const failuresOf = async (records, settings?) =>
  (await (await gateOf(records, settings)).failuresWith()).map(({ message }) => message).join('\n');

describe('the gate on a log', () => {
  const baseline = runOf('old');

  it('passes an equal model, and fails a worse one where it is worse', async () => {
    assert.equal(await failuresOf([...baseline, ...runOf('new')]), '');
    const worse = runOf(
      'new',
      onLaw((record) => ({ ...record, judge_score: round(record.judge_score * uniform()) })),
    );
    assert.match(await failuresOf([...baseline, ...worse]), /where topic = law, against [\d.]+ for the baseline/);
  });

  it('fails a model that has no score for some cases, alone too', async () => {
    const silent = runOf(
      'new',
      onLaw((record) => ({ ...record, judge_score: null })),
    );
    for (const records of [silent, [...baseline, ...silent]])
      assert.match(await failuresOf(records), /no usable judge_score.* where topic = law/);
  });

  it('fails where either model has no row for many cases, unless those are left out', async () => {
    const omitting = [
      ...baseline,
      ...runOf(
        'new',
        onLaw(() => []),
      ),
    ];
    assert.match(await failuresOf(omitting), /no row for \d+ of the baseline's 600 cases/);
    assert.equal(await failuresOf(omitting, { where: 'topic != law' }), '');
    assert.match(
      await failuresOf([
        ...runOf(
          'old',
          onLaw(() => []),
        ),
        ...runOf('new'),
      ]),
      /no usable old.* where topic = law/,
    );
  });

  it('asks for the baseline where nothing says which model is newer', async () => {
    const records = [...runOf('alpha'), ...runOf('beta')];
    await assert.rejects(failuresOf(records), /whichBaseline/);
    assert.equal(await failuresOf(records, { baseline: 'beta' }), '');
  });

  it('fails where the judge often gave no score', async () => {
    const records = cases.map((record) => ({
      ...record,
      judge_score: record.topic === 'law' ? 'parse_error' : 1 + (record.id % 5),
    }));
    assert.match(await failuresOf(records), /no usable judge_score.* where topic = law/);
  });

  it('finds no cause in a list that is empty on the passes', async () => {
    const records = cases.map(({ topic, judge_score }) => {
      const correct = judge_score > (topic === 'law' ? 0.6 : 0.1);
      return { topic, correct, flags: correct ? [] : [pick(['rude', 'long'])] };
    });
    assert.deepEqual((await gateOf(records)).audit.findings[0].conditions, [{ column: 'topic', in: ['law'] }]);
  });

  it('shares no answer, however common', async () => {
    const records = cases.map(({ id, topic }) => ({
      topic,
      expected_answer: id % 40 ? `secret${id % 200}` : null,
      model_answer: topic === 'law' ? 'secret' : `secret${id % 200}`,
    }));
    const { audit } = await gateOf(records);
    assert.deepEqual(audit.findings[0].conditions, [{ column: 'topic', in: ['law'] }]);
    assert.doesNotMatch(JSON.stringify(withheldAudit(audit)), /secret/);
  });
});
