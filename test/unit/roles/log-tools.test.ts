import assert from 'node:assert/strict';
import Papa from 'papaparse';
import { chooseMeasure } from '../../../src/engine/measures/choose-measure';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { readPath, save } from '../io/files';
import { asked, assertClose, mean, overall, randomSource, refusalOf, round } from './fixtures';

const rows = 200;
const { cells, uniform, pick, shuffled } = randomSource(11, rows);
const topics = cells(() => pick(['law', 'code', 'maths']));
const share = () => round(uniform(), 3);
const sentence = (start, row) => `${start} number ${row} of this small set`;
const meanOf = (records, name) => mean(records.map((record) => +record[name]));
const worseIn = (dataset) => chooseMeasure(dataset, {}).metric.worse;

describe("evaluation tools' logs", () => {
  async function resolverOf(name, text) {
    const input = await readPath(save(text, name));
    return (options = {}) => resolveDataset(input, options, 'any');
  }
  const ofLines = (name, records) => resolverOf(name, records.map((record) => JSON.stringify(record)).join('\n'));
  /** The prompt's words may be features too. */
  const assertFeatures = ({ roles }, wanted, prompts) =>
    assert.deepEqual(
      roles.features.filter((name) => !prompts.includes(name)),
      wanted,
    );

  it('reads ragas', async () => {
    const records = cells((row) => ({
      user_input: sentence('Question', row),
      retrieved_contexts: [sentence('Passage', row), sentence('Other passage', row)],
      response: sentence('Reply', row),
      reference: sentence('Right reply', row),
      topic: topics[row],
      faithfulness: row % 20 ? share() : null,
      context_recall: share(),
      'factual_correctness(mode=f1)': share(),
      'noise_sensitivity(mode=relevant)': share(),
      string_present: pick([0, 1]),
    }));
    const resolve = await ofLines('ragas.jsonl', records);
    const scores = asked('outcome', resolve);
    assert.deepEqual(scores, Object.keys(records[0]).slice(5));
    assert.deepEqual(
      scores.map((outcome) => worseIn(resolve({ outcome }))),
      ['lower', 'lower', 'lower', 'higher', 'lower'],
    );
    assertFeatures(resolve({ outcome: 'faithfulness' }), ['topic'], ['user_input']);
  });

  it("reads MLflow's evaluation table", async () => {
    const scores = ['answer_correctness/v1/score', 'professionalism/v1/score', 'toxicity/v1/score'];
    const columns = [
      'inputs',
      'topic',
      'ground_truth',
      'outputs',
      'latency',
      'token_count',
      ...scores,
      'professionalism/v1/justification',
    ];
    const data = cells((row) => [
      ...[sentence('Question', row), topics[row], sentence('Right reply', row), sentence('Reply', row)],
      ...[share(), pick([20, 30, 40]), pick([1, 2, 3, 4, 5]), pick([1, 2, 3, 4, 5]), share(), sentence('Because', row)],
    ]);
    const resolve = await resolverOf('eval_results_table.json', JSON.stringify({ columns, data }));
    assert.deepEqual(asked('outcome', resolve), scores);
    assert.deepEqual(
      scores.map((outcome) => worseIn(resolve({ outcome }))),
      ['lower', 'lower', 'higher'],
    );
    assertFeatures(resolve({ outcome: scores[0] }), ['topic'], ['inputs']);
  });

  it("reads MLflow's GenAI results", async () => {
    const records = cells((row) => ({
      inputs: { question: sentence('Question', row), topic: topics[row] },
      outputs: sentence('Reply', row),
      'safety/value': pick(['yes', 'yes', 'no']),
      'safety/rationale': pick(['It is safe', 'It is rude']),
      'safety/error_code': null,
    }));
    const dataset = (await ofLines('genai.jsonl', records))();
    assertClose(overall(dataset), mean(records.map((record) => +(record['safety/value'] === 'yes'))));
    assert.equal(worseIn(dataset), 'lower');
    assertFeatures(dataset, ['inputs.topic'], ['inputs.question']);
  });

  const promptfooRun = (provider, prompt, promptIdx) =>
    cells((testIdx) => {
      const [score, vars] = [pick([0, 0.5, 1, 1]), { question: sentence('Question', testIdx), topic: topics[testIdx] }];
      const success = score === 1;
      return {
        id: `${promptIdx}-${testIdx}`,
        ...{ promptIdx, testIdx, promptId: `hash-of-${prompt}`, vars, success, score },
        testCase: { vars, assert: [{ type: 'llm-rubric', value: sentence('Rubric', testIdx) }] },
        provider: { id: provider, label: '' },
        prompt: { raw: `${prompt}: ${vars.question}`, label: prompt },
        response: {
          output: sentence('Reply', uniform()),
          tokenUsage: { total: pick([50, 60]), prompt: pick([20, 30]) },
          cached: pick([true, false]),
        },
        ...{
          failureReason: +!success,
          latencyMs: pick([300, 400, 500]),
          cost: share(),
          namedScores: { tone: share() },
        },
        gradingResult: { pass: success, score, reason: success ? 'All assertions passed' : 'Rude' },
      };
    });

  it("compares promptfoo's providers, prompt by prompt", async () => {
    const runs = ['openai:gpt-4', 'openai:gpt-5'].flatMap((provider, at) =>
      ['terse', 'kind'].map((prompt, turn) => promptfooRun(provider, prompt, 2 * at + turn)),
    );
    const dataset = (await ofLines('providers.jsonl', shuffled(runs.flat())))();
    const { outcome, model, baseline, otherModels } = dataset.roles;
    assert.deepEqual([outcome, model, baseline, otherModels], ['score', 'openai:gpt-5', 'openai:gpt-4', undefined]);
    assertClose(overall(dataset), meanOf(runs.slice(2).flat(), 'score') - meanOf(runs.slice(0, 2).flat(), 'score'));
    assertFeatures(dataset, ['vars.topic', 'prompt.label'], ['vars.question']);
  });

  it("compares promptfoo's prompts, where there is one provider", async () => {
    const runs = ['v1', 'v2'].map((prompt, at) => promptfooRun('openai:gpt-5', prompt, at));
    const results = { version: 3, prompts: [{ label: 'v1' }, { label: 'v2' }], results: runs.flat(), stats: {} };
    const dataset = (await resolverOf('results.json', JSON.stringify({ evalId: 'e', results, config: {} })))({
      outcome: 'success',
    });
    assertClose(overall(dataset), meanOf(runs[1], 'success') - meanOf(runs[0], 'success'));
    assertFeatures(dataset, ['vars.topic'], ['vars.question']);
  });

  const promptfooCsv = (header, cellsOf) =>
    resolverOf(
      'results.csv',
      Papa.unparse([
        ['question', 'topic', ...header],
        ...cells((row) => [sentence('Question', row), topics[row], ...cellsOf(row)]),
      ]),
    );

  it("reads promptfoo's CSV, where each provider repeats the columns", async () => {
    const scores = [0, 1].map(() => cells(() => pick([0, 0.5, 1, 1])));
    const header = (provider) => [`[${provider}] Answer {{question}}`, 'Status', 'Score', 'Named Scores', 'Metric: tone', 'Grader Reason', 'Comment']; // prettier-ignore
    const result = (score, tone = share()) => [sentence('Reply', uniform()), score === 1 ? 'PASS' : pick(['FAIL', 'ERROR']), score.toFixed(2), JSON.stringify({ tone }), tone, pick(['Rude', 'Fine']), pick(['', 'Seen'])]; // prettier-ignore
    const one = (await promptfooCsv(header('openai:gpt-4'), (row) => result(scores[0][row])))();
    assertClose(overall(one), mean(scores[0]));
    assert.deepEqual([worseIn(one), one.roles.features], ['lower', ['question', 'topic']]);

    const resolve = await promptfooCsv(['openai:gpt-4', 'openai:gpt-5'].flatMap(header), (row) =>
      scores.flatMap((own) => result(own[row])),
    );
    assert.deepEqual(asked('outcome', resolve).slice(0, 2), ['Score', 'Score.1']);
    assert.match(refusalOf(resolve).message, /several models.*--baseline/);
    const both = resolve({ outcome: 'Score.1', baseline: 'Score' });
    assertClose(overall(both), mean(scores[1]) - mean(scores[0]));
    assert.deepEqual([worseIn(both), both.roles.features], ['lower', ['question', 'topic']]);
  });

  it("names the way out of promptfoo's older CSV", async () => {
    const resolve = await promptfooCsv(['[openai:gpt-4] Answer {{question}}'], (row) => [
      `${pick(['[PASS] (1.00)', '[FAIL] (0.00)'])}\n\n${sentence('Reply', row)}`,
    ]);
    assert.match(refusalOf(resolve).message, /promptfoo eval -o results\.json/);
  });

  const harnessSample = (row, filter, target, resps, metrics) => ({
    doc_id: row,
    doc: { question: sentence('Question', row), subject: topics[row], answer: target },
    target: String(target),
    arguments: { gen_args_0: { arg_0: sentence('Q: Question', row), arg_1: ' A' } },
    ...{ resps: resps.map((one) => [one]), filtered_resps: resps, filter, metrics: Object.keys(metrics) },
    ...{ doc_hash: `d${row}`, prompt_hash: `p${row}`, target_hash: `t${target}` },
    ...metrics,
  });

  it("reads lm-evaluation-harness's multiple choice", async () => {
    const records = cells((row) => {
      const likelihoods = [0, 1, 2, 3].map(() => [String(-share()), 'False']);
      return harnessSample(row, 'none', pick([0, 1, 2, 3]), likelihoods, { acc: pick([0, 1]), acc_norm: pick([0, 1]) });
    });
    const resolve = await ofLines('samples_mmlu.jsonl', records);
    assert.deepEqual(asked('outcome', resolve), ['acc', 'acc_norm']);
    const dataset = resolve({ outcome: 'acc_norm' });
    assertClose(overall(dataset), meanOf(records, 'acc_norm'));
    assertFeatures(dataset, ['doc.subject'], ['doc.question', 'doc.answer', 'target']);
  });

  it("asks which of lm-evaluation-harness's filters", async () => {
    const [strict, flexible] = ['strict-match', 'flexible-extract'].map((filter) =>
      cells((row) =>
        harnessSample(row, filter, `${sentence('Sum', row)} #### ${row}`, [String(row)], { exact_match: pick([0, 1]) }),
      ),
    );
    const resolve = await ofLines('samples_gsm8k.jsonl', [...strict, ...flexible]);
    assert.deepEqual(asked('model', resolve), ['flexible-extract', 'strict-match']);
    const dataset = resolve({ model: 'strict-match' });
    assertClose(overall(dataset), meanOf(strict, 'exact_match'));
    assertFeatures(dataset, ['doc.subject'], ['doc.question']);
  });
});
