import assert from 'node:assert/strict';
import { chooseMeasure } from '../../../src/engine/measures/choose-measure';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { matchRows } from '../../../src/engine/table/match-rows';
import { say } from '../../../src/present/say';
import { tableOf } from '../../support/tables';
import {
  asked,
  assertClose,
  binaryCase,
  inputOf,
  mean,
  overall,
  randomSource,
  reasonOf,
  refusalOf,
  resolve,
  round,
} from './fixtures';

const rows = 300;
const { cells, uniform, pick, shuffled } = randomSource(7, rows);
const topic = cells(() => pick(['law', 'code', 'maths']));
const texts = (start) => cells((row) => `${start} number ${row} of the set`);
const shares = () => cells(() => round(uniform(), 3));
const grades = () => cells(() => pick([1, 2, 3, 4, 5]));
const chat = { prompt: texts('Question'), topic, response: texts('Reply') };

const measured = (dataset, options = {}) => chooseMeasure(dataset, options);
const sidesOf = (dataset, metric?) => measured(dataset, { metric }).measure.comparison();
const said = ({ notices }) => notices.map((notice) => say(notice)).join(' ');
const stacked = (...parts) =>
  Object.fromEntries(Object.keys(parts[0]).map((name) => [name, parts.flatMap((part) => part[name])]));
const taken = (table, indices) =>
  Object.fromEntries(Object.entries(table).map(([name, values]) => [name, indices.map((row) => values[row])]));
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

describe('scores with no prediction', () => {
  for (const [name, worse] of Object.entries({
    chrF: 'lower',
    'nDCG@10': 'lower',
    wer: 'higher',
    judge_score: 'lower',
    hallucination_score: 'higher',
    accuracy: 'lower',
    no_hallucination: 'lower',
    non_llm_context_recall: 'lower',
  }))
    it(`audits ${name} unasked, where ${worse} is worse`, () => {
      const dataset = resolve({ topic, [name]: shares() });
      assert.deepEqual([dataset.roles.outcome, measured(dataset).metric.worse], [name, worse]);
    });

  it('takes a vague name for a score only in a log', () => {
    const score = grades();
    assert.equal(resolve({ ...chat, score }).roles.outcome, 'score');
    asked('prediction', () => resolve({ topic, score }));
  });

  it("takes a judge's label beside a person's for no score", () => {
    const [human_label, judge_label] = [0, 1].map(() => cells(() => pick(['yes', 'no'])));
    asked('prediction', () => resolve({ ...chat, human_label, judge_label }));
  });

  it('counts the passes of a verdict in words', () => {
    const verdict = cells(() => pick(['PASS', 'PASS', 'FAIL', 'ERROR']));
    const { metric } = measured(resolve({ ...chat, verdict }));
    assertClose(metric.overall, mean(verdict.map((word) => +(word === 'PASS'))));
    assert.equal(metric.worse, 'lower');
  });

  it('asks among several, and makes no feature of the others', () => {
    const log = { ...chat, tone_score: grades(), faithfulness: shares(), difficulty_score: grades() };
    assert.deepEqual(
      asked('outcome', () => resolve(log)),
      ['faithfulness', 'tone_score'],
    );
    const { features } = resolve(log, { outcome: 'faithfulness' }).roles;
    assert.deepEqual(
      features.filter((name) => name !== 'prompt'),
      ['topic', 'difficulty_score'],
    );
  });

  it('takes a verdict that was cut from the score for no rival, and for no truth', () => {
    const score = shares();
    const dataset = resolve({ ...chat, success: score.map((value) => +(value > 0.4)), score });
    assert.equal(dataset.roles.outcome, 'score');
    assert.equal(reasonOf(dataset, 'success'), 'another score of the same rows');
  });

  it('still asks for the prediction of training data', () => {
    const { features, truth } = binaryCase(1, rows);
    for (const more of [
      { credit_score: cells(() => 500 + Math.floor(300 * uniform())), default: truth },
      { accuracy: shares(), label: truth },
      { f0: shares(), f1: shares(), f2: shares() },
      { math_score: grades(), reading_score: grades(), passed: truth },
      { home_score: grades(), away_score: grades() },
      { question: texts('Question'), answer: texts('Reply'), score: grades() },
      { response: truth, rating: grades() },
    ])
      asked('prediction', () => resolve({ ...features, ...more }));
  });

  it("prefers a classifier's predictions, and keeps the response that it was given", () => {
    const { truth, predicted, error } = binaryCase(1, rows);
    const dataset = resolve({
      ...chat,
      label: truth,
      prediction: predicted,
      rationale: texts('Because'),
      faithfulness: shares(),
    });
    assertClose(overall(dataset), error);
    assert.deepEqual(
      ['rationale', 'response'].map((name) => /written/.test(reasonOf(dataset, name))),
      [true, false],
    );
  });

  it('makes no feature of what the model or the judge wrote, or of its size', () => {
    const counts = () => cells(() => pick([10, 20, 30, 40]));
    const written = {
      judge_explanation: texts('Because'),
      finish_reason: cells(() => pick(['stop', 'length'])),
      ...Object.fromEntries(
        ['response_length', 'completion_tokens', 'usage.total_tokens', 'latency_ms'].map((name) => [name, counts()]),
      ),
    };
    const facts = { prompt_tokens: counts(), answer_type: cells(() => pick(['date', 'name'])), max_tokens: counts() };
    const { features } = resolve({ ...chat, ...written, ...facts, judge_score: grades() }).roles;
    assert.deepEqual(
      features.filter((name) => name !== 'prompt'),
      ['topic', ...Object.keys(facts)],
    );
  });
});

describe('free-form answers', () => {
  const expected = cells(() => Math.floor(5000 * uniform()));
  const answersOf = (every) => expected.map((right, row) => (row % every === 0 ? right + 1 : right));
  const solvers = {
    question: texts('Sum'),
    topic,
    expected_answer: expected,
    ...Object.fromEntries(
      Object.entries({ plain: 3, tools: 5 }).flatMap(([model, every]) => [
        [`${model}_extracted`, answersOf(every)],
        [`${model}_correct`, cells((row) => +(row % every > 0))],
        [`${model}_steps`, grades()],
      ]),
    ),
  };

  it('asks which model, and judges numbers by exact match', () => {
    assert.deepEqual(
      asked('prediction', () => resolve(solvers)),
      ['plain_extracted', 'tools_extracted'],
    );
    for (const options of [{ prediction: 'plain_extracted' }, { model: 'plain' }]) {
      const dataset = resolve(solvers, options);
      assertClose(overall(dataset), 1 / 3);
      assertClose(overall(dataset, 'exact-match'), 2 / 3);
      assert.deepEqual(
        dataset.roles.features.filter((name) => name !== 'question'),
        ['topic'],
      );
      assert.deepEqual(dataset.roles.otherModels, ['tools_extracted']);
    }
  });

  it('asks among columns that are only named after models, but not between a response and its extract', () => {
    const [gold, gpt4, claude] = [expected, answersOf(3), answersOf(5)].map((own) => own.map((value) => `n${value}`));
    assert.deepEqual(
      asked('prediction', () => resolve({ topic, gold, gpt4, claude })),
      ['gpt4', 'claude'],
    );
    const response = gpt4.map((answer, row) => (row % 2 ? answer : `It is ${answer}`));
    assert.equal(resolve({ topic, gold, response, extracted: gpt4 }).roles.prediction, 'extracted');
  });

  it('compares two by their names', () => {
    for (const options of [{ model: 'tools', baseline: 'plain' }, { baseline: 'plain' }]) {
      const { model, baseline } = sidesOf(resolve(solvers, options));
      assertClose(model, 1 / 5);
      assertClose(baseline, 1 / 3);
    }
  });

  it('overlooks case and the spelling of a number, counts no answer as wrong, and judges no row without a truth', () => {
    const gold = cells((row) => (row < 20 ? null : row % 2 ? `City ${row}` : `${row}000`));
    const prediction = cells((row) => (row >= 230 ? null : row % 2 ? ` city  ${row}.` : `${row},000.0`));
    const dataset = resolve({ topic, gold, prediction });
    assertClose(overall(dataset), 70 / 280);
    assert.match(said(dataset), /70 rows, counted as wrong.*20 rows, left unjudged/);
  });

  it('allows each of a list of truths', () => {
    const prediction = cells((row) => [`Town ${row}`, `city, ${row}`, 'Nowhere'][row % 3]);
    const input = inputOf({
      topic,
      answers: cells((row) => JSON.stringify([`Town ${row}`, `City, ${row}`])),
      prediction,
    });
    input.table.columns[1].isList = true;
    assertClose(overall(resolveDataset(input, {}, 'any')), 1 / 3);
  });

  it('leaves a choice among a few to be classes, and an estimate to be a regression', () => {
    const target = cells(() => pick(['A', 'B', 'C', 'D']));
    const response = target.map((right) => (uniform() < 0.5 ? 'A' : right));
    const { roles } = resolve({ question: texts('Which'), topic, target, response });
    assert.deepEqual([roles.task, roles.truth, roles.prediction], ['multiclass', 'target', 'response']);
    const prediction = expected.map((right) => right + Math.round(200 * uniform()));
    assert.equal(resolve({ prompt: texts('Guess'), target: expected, prediction }).roles.task, 'regression');
  });

  it('refuses to match prose, and audits its score where there is one', () => {
    const log = { topic, reference: texts('Their sentence'), output: texts('Our sentence') };
    assert.match(refusalOf(() => resolve(log)).message, /exact match cannot judge.*--outcome/);
    assert.equal(resolve({ ...log, bleu: shares() }).roles.outcome, 'bleu');
  });
});

describe('several models', () => {
  const runOf = (model) => ({
    id: cells((row) => `c${row}`),
    model: cells(() => model),
    topic,
    steps: grades(),
    judge_score: grades(),
  });
  const [older, newer, third] = ['v9', 'v10', 'v11'].map(runOf);
  const both = taken(stacked(newer, older), shuffled(range(0, 2 * rows)));

  it('compares the later of two with the earlier, case by case', () => {
    const dataset = resolve(both);
    assert.deepEqual([dataset.roles.model, dataset.roles.baseline, dataset.roles.features], ['v10', 'v9', ['topic']]);
    const cases = Array.from(dataset.fileRows, (row) => Number(both.id[row].slice(1)));
    assert.deepEqual(
      [...measured(dataset).measure.statistic.outcomes],
      cases.map((at) => newer.judge_score[at] - older.judge_score[at]),
    );
    assert.deepEqual(matchRows(tableOf(both), dataset.scope).indices(), dataset.fileRows);
  });

  it('audits one alone, turns the pair round, or leaves the column a feature', () => {
    const alone = resolve(both, { model: 'v9' });
    assertClose(overall(alone), mean(older.judge_score));
    assert.deepEqual(alone.roles.otherModels, ['v10']);
    assertClose(sidesOf(resolve(both, { baseline: 'v10' })).model, mean(older.judge_score));
    assert.ok(resolve(both, { model: 'none' }).roles.features.includes('model'));
    assertClose(overall(resolve(both, { where: 'model = v9' })), mean(older.judge_score));
  });

  it('asks which of three, and about a name that is not there', () => {
    const all = stacked(older, newer, third);
    assert.deepEqual(
      asked('model', () => resolve(all)),
      ['v11', 'v10', 'v9'],
    );
    assert.deepEqual(
      asked('model', () => resolve(all, { model: 'v8' })),
      ['v9', 'v10', 'v11'],
    );
    assert.deepEqual(
      asked('baseline', () => resolve(all, { model: 'v9', baseline: 'v8' })),
      ['v9', 'v10', 'v11'],
    );
    assertClose(sidesOf(resolve(all, { model: 'v11', baseline: 'v9' })).baseline, mean(older.judge_score));
  });

  it('compares only the cases that both have, and still counts the rows that its filter selects', () => {
    const log = stacked(taken(older, range(0, 250)), taken(newer, range(20, rows)));
    const dataset = resolve(log);
    const { model, baseline, difference } = sidesOf(dataset);
    assertClose(model, mean(newer.judge_score.slice(20, 250)));
    assertClose(baseline, mean(older.judge_score.slice(20, 250)));
    assertClose(difference.value, model - baseline);
    assert.deepEqual(
      [difference.rows, difference.defined, matchRows(tableOf(log), dataset.scope).size],
      [280, 230, 280],
    );
    assert.match(said(dataset), /230 cases paired by "id".*50 of the cases of "v10".*20 of the cases of "v9"/);
  });

  it('pairs repeats in turn, and takes a case for the unit', () => {
    const again = runOf('v10');
    const dataset = resolve(stacked(older, newer, again));
    assertClose(overall(dataset), mean([...newer.judge_score, ...again.judge_score]) - mean(older.judge_score));
    assert.deepEqual(dataset.roles.units, [{ kind: 'id', columns: ['id'], count: rows }]);
    assert.match(said(dataset), /repeated/);
  });

  it('pairs by an id that each task counts anew', () => {
    const inTasks = (run) => ({
      ...run,
      id: cells((row) => row % 100),
      suite: cells((row) => `t${Math.floor(row / 100)}`),
    });
    const dataset = resolve(stacked(inTasks(older), taken(inTasks(newer), range(0, rows).reverse())));
    assert.deepEqual([...dataset.target.baseline], older.judge_score.toReversed());
  });

  it("pairs classifiers' stacked predictions by their features", () => {
    const { features, truth, predicted, error } = binaryCase(1, rows);
    const guesses = cells(() => pick([0, 1]));
    const [first, second] = Object.entries({ old: predicted, new: guesses }).map(([model, y_pred]) => ({
      ...features,
      model: cells(() => model),
      y_true: truth,
      y_pred,
    }));
    const { model, baseline } = sidesOf(resolve(stacked(first, taken(second, shuffled(range(0, rows))))));
    assertClose(baseline, error);
    assertClose(model, mean(guesses.map((guess, row) => +(guess !== truth[row]))));
  });

  it('takes the models of cars for a feature', () => {
    const { features, truth, predicted } = binaryCase(1, rows);
    for (const more of [
      { model: cells(() => pick(['Golf', 'Polo'])), dealer_id: cells(() => Math.floor(40 * uniform())) },
      { model: cells((row) => ['Golf', 'Polo'][row % 2]), dealer_id: cells((row) => row >> 1) },
    ])
      assert.ok(resolve({ ...features, ...more, y_true: truth, y_pred: predicted }).roles.features.includes('model'));
  });

  it('says where two models have no case in common', () => {
    const split = stacked(taken(older, range(0, 150)), taken(newer, range(150, rows)));
    assert.ok(resolve(split).roles.features.includes('model'));
    assert.match(refusalOf(() => resolve(split, { model: 'v10', baseline: 'v9' })).message, /no case in common/);
  });

  it('compares scores in families of columns, by column or by name', () => {
    const wide = {
      topic,
      a_score: older.judge_score,
      a_steps: grades(),
      b_score: newer.judge_score,
      b_steps: grades(),
    };
    assert.deepEqual(
      asked('outcome', () => resolve(wide)),
      ['a_score', 'b_score'],
    );
    for (const options of [
      { outcome: 'b_score', baseline: 'a_score' },
      { model: 'b', baseline: 'a' },
      { baseline: 'a_score' },
    ]) {
      const dataset = resolve(wide, options);
      assertClose(overall(dataset), mean(newer.judge_score) - mean(older.judge_score));
      assert.deepEqual(dataset.roles.features, ['topic']);
    }
  });

  it('takes criteria for no models', () => {
    const dataset = resolve(
      { ...chat, tone_score: grades(), clarity_score: grades(), bias_score: grades() },
      { outcome: 'bias_score' },
    );
    assert.deepEqual([dataset.roles.models, measured(dataset).metric.worse], [undefined, 'higher']);
  });

  it("takes no direction from a model's name", () => {
    const dataset = resolve({ ...chat, rag_score: grades(), no_rag_score: grades() }, { model: 'no_rag' });
    assert.deepEqual([dataset.roles.outcome, measured(dataset).metric.worse], ['no_rag_score', 'lower']);
  });

  it("compares a score with its namesake in a baseline's file", () => {
    const input = inputOf(newer, { baselineTable: tableOf(older), files: [{ role: 'baseline', name: 'old.csv' }] });
    const dataset = resolveDataset(input, {}, 'any');
    assert.equal(dataset.roles.baseline, 'old.csv');
    assertClose(sidesOf(dataset).baseline, mean(older.judge_score));
  });
});

describe('the newer of two models', () => {
  const runOf = (model, run_at?) => ({
    id: range(0, rows),
    model: cells(() => model),
    ...chat,
    judge_score: grades(),
    ...(run_at && { run_at: cells((row) => new Date(Date.parse(run_at) + 1000 * row)) }),
  });
  const orderOf = (...runs) => {
    const dataset = resolve(stacked(...runs));
    return /Nothing says/.test(said(dataset)) ? 'open' : dataset.roles.model;
  };

  for (const [older, newer] of [
    ['gpt-4o-2024-08-06', 'gpt-4.1-2025-04-14'],
    ['claude-3-opus-20240229', 'claude-3-5-sonnet-20241022'],
    ['z-2024-12', 'a-20250114'],
    ['gpt-4', 'gpt-4.1'],
    ['claude-3-sonnet', 'claude-3-5-sonnet'],
    ['llama-3-8b', 'llama-3.1-8b'],
    ['rag_v2', 'rag_v10'],
    ['step-500', 'step-1000'],
    ['prod-2025-01-01', 'candidate-2024-12-01'],
  ])
    it(`is ${newer}, and not ${older}`, () => {
      assert.deepEqual([orderOf(runOf(older), runOf(newer)), orderOf(runOf(newer), runOf(older))], [newer, newer]);
    });

  for (const names of [
    ['gpt-4o', 'gpt-4.1'],
    ['gpt-35-turbo', 'gpt-4-turbo'],
    ['qwen25', 'qwen3'],
    ['gpt-4-0125', 'gpt-4-1106'],
    ['gpt-0613', 'gpt-1106'],
    ['llama-8b', 'llama-70b'],
    ['temp-0.2', 'temp-0.7'],
    ['claude-3', 'gpt-4'],
    ['gpt-4o-2024-08-06', 'gpt-5'],
  ])
    it(`is open between ${names.join(' and ')}`, () =>
      assert.equal(orderOf(...names.map((name) => runOf(name))), 'open'));

  it('ran on a later day, unless its version disagrees', () => {
    assert.equal(orderOf(runOf('alpha', '2025-03-05'), runOf('beta', '2025-03-01')), 'alpha');
    assert.equal(orderOf(runOf('alpha', '2025-03-01T10:00Z'), runOf('beta', '2025-03-01T09:00Z')), 'open');
    assert.equal(orderOf(runOf('v1', '2025-03-05'), runOf('v2', '2025-03-01')), 'open');
  });
});

describe('columns that restate a verdict', () => {
  const passed = cells(() => +(uniform() < 0.7));
  const by = (good, bad) => passed.map((isPass) => pick(isPass ? good : bad));
  const isKept = (more, log: object = { ...chat, passed }) =>
    resolve({ ...log, ...more }).roles.features.includes(Object.keys(more)[0]);

  it('sets aside a category, a text and a count, with a few exceptions', () => {
    assert.ok(!isKept({ result: by(['passed'], ['failed: ', 'timed out']) }));
    assert.ok(!isKept({ checker: by([null], ['syntax', 'slow']).map((cell, row) => (row % 150 ? cell : 'slow')) }));
    assert.ok(!isKept({ status: by(['done', 'cached'], ['crashed', 'killed']) }));
    assert.ok(
      !isKept({ log: by(['Fine'], ['Crashed', 'Killed']).map((word, row) => `${word} at step ${row} of the run`) }),
    );
    assert.ok(!isKept({ sandbox: passed.map((isPass, row) => (isPass ? 'OK' : ['crashed', 'killed'][row % 2])) }));
    assert.ok(!isKept({ exit: by([0], [1, 2, 137]) }));
  });

  it('sets aside one that is cut from a graded score, by its name', () => {
    const judge_score = shares();
    const kinds = judge_score.map((score) => (score > 0.4 ? null : pick(['rude', 'long'])));
    assert.ok(!isKept({ failure_kind: kinds }, { ...chat, judge_score }));
    assert.ok(isKept({ channel: kinds }, { ...chat, judge_score }));
  });

  it('keeps a strong cause, one topic that always fails, and any fact of the case', () => {
    assert.ok(isKept({ status: by(['new'], ['new', 'open', 'closed']) }));
    assert.ok(isKept({ language: by([...Array(15).fill('en'), 'de'], ['de', 'fr']) }));
    assert.ok(isKept({ language: passed.map((isPass, row) => (isPass || row % 100 === 0 ? 'en' : 'de')) }));
    assert.ok(isKept({ retries: passed.map((isPass, row) => (isPass || row % 100 === 0 ? 0 : 1 + (row % 3))) }));
    assert.ok(isKept({ subject: by(['code', 'maths'], ['law']) }));
    assert.ok(isKept({ 'metadata.language': by(['en'], ['de', 'fr']) }));
  });
});

describe('logs in other languages', () => {
  for (const names of [
    'pregunta respuesta puntuación justificación respuesta_esperada',
    'Frage Antwort Bewertung Begründung erwartete_Antwort',
    'question réponse note explication réponse_attendue',
    'pergunta resposta nota justificativa resposta_correta',
    'domanda risposta punteggio motivazione risposta_attesa',
  ])
    it(`reads ${names}`, () => {
      const [prompt, answer, score, reason, truth] = names.split(' ');
      const log = { [prompt]: chat.prompt, topic, [answer]: chat.response, [reason]: texts('Because') };
      const dataset = resolve({ ...log, [score]: grades() });
      assert.deepEqual(
        [dataset.roles.outcome, measured(dataset).metric.worse, dataset.roles.features],
        [score, 'lower', [prompt, 'topic']],
      );
      const { roles } = resolve({ ...log, [truth]: chat.response.map((text, row) => (row % 4 ? text : `No ${text}`)) });
      assert.deepEqual([roles.truth, roles.prediction], [truth, answer]);
    });

  it('takes more of a harm as worse, and keeps a text that was classified', () => {
    assert.equal(measured(resolve({ ...chat, puntuacion_toxicidad: shares() })).metric.worse, 'higher');
    const { truth, predicted } = binaryCase(1, rows);
    assert.deepEqual(resolve({ respuesta: chat.response, y_true: truth, y_pred: predicted }).roles.features, [
      'respuesta',
    ]);
  });
});

describe('scores written as text', () => {
  const marks = grades();

  it('leaves out the rows that lack a score, and no others', () => {
    const log = { ...chat, judge_score: marks.map((mark, row) => ['N/A', 'parse_error'][row % 50] ?? String(mark)) };
    const dataset = resolve(log);
    assertClose(overall(dataset), mean(marks.filter((_, row) => row % 50 > 1)));
    assert.deepEqual([dataset.skippedRows, dataset.lacking], [12, ['judge_score']]);
    assert.doesNotMatch(JSON.stringify([dataset.scope, dataset.notices]), /parse_error/);
    assert.deepEqual(matchRows(tableOf(log), dataset.scope).indices(), dataset.fileRows);
    assertClose(overall(resolve(log, { outcome: 'judge_score', positive: 'parse_error' })), 1 / 50);
  });

  it('reads 4/5 as 4, and as a share where the scale varies', () => {
    assertClose(overall(resolve({ ...chat, judge_score: marks.map((mark) => `${mark}/5`) })), mean(marks));
    const score = marks.map((mark, row) => `${mark}/${5 + (row % 2)}`);
    assertClose(overall(resolve({ ...chat, score })), mean(marks.map((mark, row) => mark / (5 + (row % 2)))));
    assert.equal(resolve({ ...chat, score: score.with(0, '0') }).skippedRows, 0);
  });

  it('says that durations are in seconds', () => {
    const [group, wait] = tableOf({ topic, wait: marks }).columns;
    const table = { rowCount: rows, columns: [group, { ...wait, shownAs: 'duration' }] };
    assert.match(
      said(resolveDataset(inputOf({ topic }, { table }), { outcome: 'wait' }, 'any')),
      /"wait".* in seconds/,
    );
  });

  it('takes no mean of steps, or of what is mostly words', () => {
    for (const others of [['3+'], ['low', 'high', 'mid']])
      asked('positive', () =>
        resolve({ ...chat, score: cells(() => pick(['1', '2', ...others])) }, { outcome: 'score' }),
      );
  });

  it('counts only the fully correct, of the rows that were judged', () => {
    const verdict = cells(() => pick(['correct', 'correct', 'incorrect', 'partially correct', 'N/A']));
    const dataset = resolve({ question: chat.prompt, answer: chat.response, topic, verdict });
    assertClose(overall(dataset), mean(verdict.filter((word) => word !== 'N/A').map((word) => +(word === 'correct'))));
    assert.deepEqual(dataset.roles.features, ['question', 'topic']);
  });

  it("reads Inspect's letters as a score, but not a feature's", () => {
    const letters = () => cells(() => pick(['C', 'C', 'I', 'P']));
    const value = letters();
    const dataset = resolve({
      input: chat.prompt,
      wing: letters(),
      'scores.qa.value': value,
      'scores.qa.answer': topic,
    });
    assertClose(overall(dataset), mean(value.map((letter) => +(letter === 'C'))));
    assert.deepEqual([measured(dataset).metric.worse, dataset.roles.features], ['lower', ['input', 'wing']]);
  });
});

describe('tables that only look like logs', () => {
  const { features, truth, predicted } = binaryCase(1, rows);
  const pair = (names) => cells((row) => names[row % 2]);
  const twice = (values) => cells((row) => values[row >> 1]);
  const amounts = () => cells(() => Math.floor(900 * uniform()));
  const codes = () => cells((row) => `k${row % 30}`);
  const visits = { customer_id: cells((row) => row >> 1), label: twice(truth), prediction: predicted };

  it('compares no rows unless they are plainly of models, and have the same inputs', () => {
    const modelIn = (more) => resolve({ ...visits, age: twice(features.age), ...more }).roles.model;
    assert.equal(modelIn({ method: pair(['email', 'phone']) }), undefined);
    assert.equal(modelIn({ method: pair(['svm', 'xgboost']), depth: pair([1, 6]) }), 'xgboost');
    assert.equal(modelIn({ method: pair(['svm', 'xgboost']), amount: amounts() }), undefined);
    const log = { ...chat, id: visits.customer_id, model: pair(['gpt', 'llama']), judge_score: grades() };
    assert.equal(resolve(log).roles.model, undefined);
  });

  it('makes no log of regular cases and a rating', () => {
    const cars = {
      dealer_id: visits.customer_id,
      model: pair(['Civic', 'Accord']),
      rating: grades(),
      sales: amounts(),
    };
    const { roles } = resolve(cars, { outcome: 'sales', unit: ['none'] });
    assert.deepEqual([roles.model, roles.features], [undefined, ['dealer_id', 'model', 'rating']]);
    asked('prediction', () => resolve(cars));
  });

  it('takes whole numbers beside a question for amounts, unless the model wrote a text', () => {
    const actual = cells(() => Math.floor(60 * uniform()));
    const forum = { question: texts('How'), topic, actual, predicted: actual.map((n) => n + pick([0, 0, 1, 2])) };
    assert.equal(resolve(forum).roles.task, 'regression');
    assert.equal(resolve({ ...forum, response: texts('Reply') }).roles.task, 'answers');
  });

  it('sets nothing aside for an outcome that is no score', () => {
    const inputs = { qc: cells(() => pick(['pass', 'fail'])), precision: shares(), cost: grades(), output: codes() };
    assert.deepEqual(
      resolve({ ...inputs, scrap: amounts() }, { outcome: 'scrap' }).roles.features,
      Object.keys(inputs),
    );
  });

  it('takes no codes for writing', () => {
    const court = { judge: codes(), output: shuffled(codes()), label: truth, prediction: predicted };
    assert.deepEqual(resolve(court).roles.features, ['judge', 'output']);
  });
});

describe('logs with misleading names', () => {
  const isWritten = (dataset, name) => assert.match(reasonOf(dataset, name), /written/, name);
  const answer = cells((row) => `City ${row}`);
  const quiz = {
    question: texts('Where'),
    answer,
    model_answer: answer.map((city, row) => (row % 4 ? city : `Old ${city}`)),
  };

  it('prefers exact match to a grade that does not grade the answers', () => {
    for (const name of ['grade_level', 'grade']) {
      const { roles } = resolve({ ...quiz, [name]: grades() });
      assert.deepEqual([roles.task, roles.features], ['answers', ['question', name]]);
    }
    assert.equal(resolve({ ...quiz, grade: cells((row) => (row % 4 ? 5 : pick([1, 2, 4]))) }).roles.outcome, 'grade');
  });

  it("takes an actual output for the model's, unless there is another", () => {
    const dataset = resolve({
      input: texts('Ask'),
      actual_output: texts('Reply'),
      score: grades(),
      reason: texts('As'),
    });
    assert.equal(dataset.roles.outcome, 'score');
    for (const name of ['actual_output', 'reason']) isWritten(dataset, name);
    const [one, other] = [answer, quiz.model_answer];
    assert.equal(resolve({ topic, expected_output: one, actual_output: other }).roles.prediction, 'actual_output');
    assert.equal(resolve({ topic, actual_output: one, predicted_output: other }).roles.truth, 'actual_output');
  });

  it('takes a chat for a log', () => {
    const messages = { 'messages.role': cells(() => 'user'), 'messages.content': texts('Ask') };
    const dataset = resolve({ ...messages, topic, 'evaluation.score': grades(), 'evaluation.reason': texts('As') });
    assert.equal(dataset.roles.outcome, 'evaluation.score');
    isWritten(dataset, 'evaluation.reason');
  });

  it("says that the chosen model's output was written", () => {
    const wide = { output_gpt: texts('A'), output_claude: texts('B'), score_gpt: grades(), score_claude: grades() };
    isWritten(resolve({ topic, ...wide }, { model: 'claude' }), 'output_claude');
  });

  it('tells answers that repeat from many classes by their mistakes', () => {
    const ground_truth = cells((row) => `Town ${row % 40}`);
    const taskWith = (wrong) =>
      resolve({
        question: texts('Where'),
        ground_truth,
        prediction: cells((row) => (row % 7 ? ground_truth[row] : wrong(row))),
      }).roles.task;
    assert.equal(
      taskWith((row) => `Village ${row % 9}`),
      'answers',
    );
    assert.equal(
      taskWith((row) => `Town ${row % 9}`),
      'multiclass',
    );
  });

  it('mines rules of answers, and none of scores', () => {
    const refusal = (table) => refusalOf(() => resolve(table, {}, 'rules')).message;
    assert.equal(resolve(quiz, {}, 'rules').roles.task, 'answers');
    for (const more of [{}, { bleu: shares() }])
      assert.match(refusal({ ...chat, faithfulness: shares(), ...more }), /evaluation log/);
    assert.doesNotMatch(refusal({ topic, size: grades() }), /--outcome/);
  });
});
