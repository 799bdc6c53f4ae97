import assert from 'node:assert/strict';
import { chooseMeasure } from '../../../src/engine/measures/choose-measure';
import {
  asked,
  featureNames,
  multiclassCase,
  randomSource,
  reasonOf,
  regressionCase,
  resolve,
  round,
} from './fixtures';

const featuresOf = (table, options?) => resolve(table, options).roles.features;
const worseOf = (table, options?) => chooseMeasure(resolve(table, options), {}).metric.worse;

describe('copies of a truth or a prediction', () => {
  const { cells, pick, uniform } = randomSource(1, 400);
  const labels = ['billing', 'bug', 'login', 'speed'];
  const someLabels = () => [...new Set([pick(labels), ...labels.filter(() => uniform() < 0.3)])].sort();
  const truth = cells(someLabels);
  const predicted = truth.map((own) => (uniform() < 0.3 ? someLabels() : own));
  const joined = (sets) => sets.map((own) => own.join('|'));
  const channel = cells(() => pick(['phone', 'chat']));
  const sets = { channel, target: joined(truth), predictions: joined(predicted) };

  for (const [title, more] of Object.entries({
    'the true sets': { group: sets.target },
    'the same as lists, in another order': { group: truth.map((own) => JSON.stringify(own.toReversed())) },
    'the same as flags': { encoded: truth.map((own) => JSON.stringify(labels.map((label) => +own.includes(label)))) },
    'the predicted sets': { tags: sets.predictions },
    'a flag for one true label': { is_billing: truth.map((own) => +own.includes('billing')) },
    'the number of predicted labels': { n_predicted: predicted.map(({ length }) => length) },
  }))
    it(`sets aside ${title}`, () => {
      for (const options of [{}, { positive: 'bug' }])
        assert.deepEqual(featuresOf({ ...sets, ...more }, options), ['channel']);
    });

  it('keeps a flag that decides a label under a name of its own', () => {
    assert.deepEqual(featuresOf({ ...sets, paid: truth.map((own) => +own.includes('billing')) }), ['channel', 'paid']);
  });

  const right = cells((row) => `the ${pick(labels)} desk on floor ${row}`);
  const given = right.map((text) => (uniform() < 0.3 ? `not ${text}` : text));
  const answers = { channel, ground_truth: right, prediction: given };

  it('sets aside copies of free-form answers, and keeps an input that is mostly the same', () => {
    const more = { caption: right.map((text) => text.toUpperCase()), cleaned: given };
    const draft = right.map((text, row) => (row % 10 ? text : `teh ${text}`));
    assert.deepEqual(featuresOf({ ...answers, ...more, draft }), ['channel', 'draft']);
  });

  it('does not say who wrote an answer whose name does not', () => {
    const dataset = resolve({ ...answers, full_answer: right.map((text) => `So it is ${text}`) });
    assert.equal(reasonOf(dataset, 'full_answer'), 'another form of the answer or of its truth');
  });

  it('sets aside what is named after a score and restates it, but no setting or cause', () => {
    const edits = given.map((text, row) => (text === right[row] ? 0 : 1 + (row % 7)));
    const CER_score = edits.map((count) => count / 8);
    const more = {
      CER_formula: edits.map((count, row) => `CER = (${count - (row % 2)} + ${row % 2}) / 8`),
      cer_level: CER_score.map((score) => (score > 0.3 ? 'high' : 'low')),
      cer_unit: cells(() => pick(['letters', 'bytes'])),
      language_code: edits.map((count) => (count > 3 ? 'de' : pick(['en', 'fr']))),
      language_score: edits.map((count) => +(count <= 3)),
    };
    assert.deepEqual(featuresOf({ ...answers, CER_score, ...more }, { outcome: 'CER_score' }), [
      'channel',
      'cer_unit',
      'language_code',
    ]);
  });
});

describe('columns made from another target', () => {
  const { features, truth, predicted, cells, uniform, pick } = regressionCase();
  const grades = ['A', 'B', 'C', 'D'];
  const actual = cells(() => pick([0, 1, 2, 3]));
  const guessed = actual.map((code) => (uniform() < 0.2 ? pick([0, 1, 2, 3]) : code));
  const table = {
    ...features,
    true_day: truth,
    predicted_day: predicted,
    true_grade: actual.map((code) => grades[code]),
    pred_grade: guessed.map((code) => grades[code]),
    grade_diff: actual.map((code, row) => guessed[row] - code),
    status: predicted.map((day) => (day < 270 ? 'fresh' : day < 320 ? 'good' : 'expired')),
    days_to_unusable: predicted.map((day) => Math.round(Math.max(0, 350 - day))),
  };
  for (const prediction of ['pred_grade', 'predicted_day'])
    it(`sets them aside in an audit of ${prediction}`, () =>
      assert.deepEqual(featuresOf(table, { prediction }), featureNames));

  it("keeps the other model's only input", () => {
    const mass = predicted.map((day) => Math.sqrt(day));
    assert.deepEqual(featuresOf({ ...table, mass }, { prediction: 'pred_grade' }), [...featureNames, 'mass']);
  });
});

describe("a classifier's further choices", () => {
  const { features, truth, predicted, byRow, cells, pick, uniform } = multiclassCase(1, 600, 8);
  const places = byRow.map((shares) => [...shares.keys()].sort((a, b) => shares[b] - shares[a]));
  const second = places.map((order) => order[1]);
  const inTop = places.map((order, row) => +order.slice(0, 2).includes(truth[row]));
  const isKept = (name, values) =>
    featuresOf({ ...features, y_true: truth, y_pred: predicted, [name]: values }).includes(name);

  for (const name of ['top-2-预测ID', 'top2_label', 'second_guess', 'alt_pred'])
    it(`sets aside ${name}`, () => assert.ok(!isKept(name, second)));
  for (const name of ['top-n预测正确', 'top2_correct', 'in_top_k', 'nearly_correct', 'top2_richtig', '是否命中'])
    it(`sets aside ${name}`, () => assert.ok(!isKept(name, inTop)));

  it('keeps a cause that holds on every right row, and a name alone', () => {
    for (const name of ['address_correct', 'second_attempt', 'in_stock']) assert.ok(isKept(name, inTop), name);
    assert.ok(
      isKept(
        'top10',
        cells(() => +(uniform() < 0.5)),
      ),
    );
    assert.ok(
      isKept(
        'second_shift',
        cells(() => pick([...'abcdefgh'])),
      ),
    );
    assert.ok(isKept('previous_state', second));
  });
});

describe('several scores', () => {
  const { cells, pick, uniform, normal } = randomSource(2, 300);
  const topic = cells(() => pick(['law', 'code']));
  const shares = () => cells(() => round(0.1 + 0.9 * uniform(), 4));
  const [bleu, bleurt] = [shares(), shares()];

  for (const [title, blend] of Object.entries({
    'a weighted mean': (a, b) => 30 * a + 70 * b,
    'a harmonic mean': (a, b) => 1 / (0.4 / a + 0.6 / b),
    'a geometric mean': (a, b) => Math.sqrt(a * b),
  }))
    it(`takes ${title} of them for a score`, () => {
      const mix = bleu.map((own, row) => round(blend(own, bleurt[row]), 3));
      assert.deepEqual(featuresOf({ topic, bleu, bleurt, mix }, { outcome: 'bleu' }), ['topic']);
      assert.equal(worseOf({ topic, bleu, bleurt, mix }, { outcome: 'mix' }), 'lower');
      assert.equal(worseOf({ topic, wer: bleu, cer: bleurt, mix }, { outcome: 'mix' }), 'higher');
    });

  it('keeps a strong cause of them all, and a count that two of them give back', () => {
    const clarity = shares();
    const [chrf, rouge] = [0, 1].map(() => clarity.map((own) => own + 0.08 * normal()));
    assert.deepEqual(featuresOf({ clarity, chrf, rouge }, { outcome: 'chrf' }), ['clarity']);
    const hits = cells(() => 1 + Math.floor(10 * uniform()));
    const documents = hits.map((own) => own + Math.floor(30 * uniform()));
    const ratios = { precision: hits.map((own) => own / 10), recall: hits.map((own, row) => own / documents[row]) };
    assert.deepEqual(featuresOf({ documents, ...ratios }, { outcome: 'precision' }), ['documents']);
  });

  it('finds the reference of an overlap metric by its words, and keeps the source', () => {
    const sentence = () => Array.from({ length: 12 }, () => `w${Math.floor(5000 * uniform())}x`);
    const changed = (words, share) => words.map((word, at) => (at < share * words.length ? sentence()[0] : word));
    const wanted = cells(sentence);
    const text = (make) => wanted.map((words, row) => make(words, row).join(' '));
    const log = {
      formal: text((words) => changed(words.toReversed(), uniform())),
      informal: text((words) => words),
      predictions: text((words, row) => changed(words, 1 - bleu[row])),
    };
    assert.deepEqual(featuresOf({ ...log, bleu }), ['formal']);
    assert.deepEqual(featuresOf({ ...log, faithfulness: bleu }), ['formal', 'informal']);
  });

  it('asks which is the outcome, and sets the others aside', () => {
    const table = { topic, pesq: shares(), stoi: shares(), spk_sim: shares() };
    assert.deepEqual(
      asked('outcome', () => resolve(table)),
      ['pesq', 'stoi', 'spk_sim'],
    );
    assert.deepEqual(featuresOf(table, { outcome: 'spk_sim' }), ['topic']);
  });

  for (const [worse, names] of Object.entries({
    lower: ['PESQ', 'si_sdr', 'SI-SNR', 'utmos', 'MS-SSIM', 'CLIPScore', 'mIoU', 'rougeLsum', 'BARTScore', 'bpref'],
    higher: ['LPIPS', 'niqe', 'HD95', 'assd'],
  }))
    it(`knows the metrics of which ${worse} is worse`, () => {
      for (const name of names) assert.equal(worseOf({ topic, [name]: shares() }), worse, name);
    });
});

describe('judges held to a person', () => {
  const { cells, pick, uniform } = randomSource(3, 300);
  const judges = ['gpt-5-mini', 'claude-opus-4-1', 'gemini-2.5-flash'];
  const human_winner = cells(() => pick(['a', 'b']));
  const votes = judges.map((name, at) => [
    name,
    human_winner.map((own) => (uniform() < 0.5 - 0.1 * at ? own : pick(['a', 'b']))),
  ]);
  const table = {
    model_a: cells(() => pick(judges)),
    model_b: cells(() => pick(judges)),
    human_winner,
    ...Object.fromEntries(votes),
  };

  it('asks only which judge, and keeps the contestants', () => {
    assert.deepEqual(asked('prediction', () => resolve(table)).sort(), judges.toSorted());
    for (const prediction of judges) {
      const { roles } = resolve({ ...table, best_model: cells(() => pick(judges)) }, { prediction });
      assert.deepEqual([roles.truth, roles.features], ['human_winner', ['model_a', 'model_b']]);
    }
  });
});

describe('ids with no such name', () => {
  const { features, truth, predicted, cells, pick } = regressionCase();

  it('reads long whole numbers that are named after a person as a category', () => {
    const more = {
      pitcher: cells(() => pick([453286, 519242, 605400, 669373])),
      school: cells(() => pick([8, 10, 12, 16])),
    };
    const dataset = resolve({ ...more, y_true: truth, y_pred: predicted });
    assert.deepEqual(
      dataset.features.map(({ kind }) => kind),
      ['category', 'number'],
    );
  });

  it('takes no truth for a unit', () => {
    const salary = truth.map(Math.round);
    const table = {
      SALARY: [...salary, ...salary],
      prediction: [...predicted, ...predicted.map((own, row) => own + features.age[row] / 10)],
      Model: [...cells(() => 'Linear Regression'), ...cells(() => 'Random Forest')],
    };
    const { roles } = resolve(table, { model: 'Random Forest' });
    assert.deepEqual([roles.truth, roles.units], ['SALARY', undefined]);
  });
});

describe('a score times an amount', () => {
  const { cells, pick, uniform } = randomSource(9, 1000);
  const fee = cells(() => pick([8.99, 13.99, 17.99]));
  const age = cells(() => 18 + Math.floor(50 * uniform()));

  for (const [title, steepness] of Object.entries({ 'spread out': 4, 'near 0 and 1': 40 }))
    it(`is set aside with its rank, where the scores are ${title}`, () => {
      const y_score = cells(() => 1 / (1 + Math.exp(steepness * (uniform() - 0.5))));
      const y_true = y_score.map((share) => +(uniform() < share));
      const revenue_at_risk = y_score.map((share, row) => 12 * share * fee[row]);
      const place = revenue_at_risk.map((own) => revenue_at_risk.filter((other) => other >= own).length);
      assert.deepEqual(featuresOf({ fee, age, revenue_at_risk, place, y_true, y_score }), ['fee', 'age']);
    });
});
