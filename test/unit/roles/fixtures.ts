import assert from 'node:assert/strict';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { chooseMeasure, purposeOf } from '../../../src/engine/measures/choose-measure';
import { resolveDataset } from '../../../src/engine/roles/resolve';
import { say } from '../../../src/present/say';
import { tableOf } from '../../support/tables';
import { refusalIn } from '../../support/wording';

export function randomSource(seed, rows) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  const cells = (make) => Array.from({ length: rows }, (_, row) => make(row));
  const pick = (values) => values[Math.floor(uniform() * values.length)];
  const shuffled = (values) =>
    values
      .map((value) => [uniform(), value])
      .sort((a, b) => a[0] - b[0])
      .map(([, value]) => value);
  return { uniform, normal, cells, pick, shuffled };
}

export const round = (value, digits = 2) => Number(value.toFixed(digits));
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const spelled = (codes, labels) => codes.map((code) => labels[code]);

function withFeatures(seed, rows) {
  const random = randomSource(seed, rows);
  const { cells, uniform, normal, pick } = random;
  const features = {
    age: cells(() => 18 + Math.floor(uniform() * 60)),
    income: cells(() => round(40000 + 9000 * normal())),
    region: cells(() => pick(['EU', 'NA', 'APAC'])),
    member: cells(() => pick([0, 1])),
  };
  return { ...random, features };
}

export const featureNames = ['age', 'income', 'region', 'member'];

/** A calibrated classifier that is right about four times in five. */
export function binaryCase(seed = 1, rows = 600) {
  const base = withFeatures(seed, rows);
  const logit = base.cells((row) => (base.features.age[row] - 52) / 15 + 2 * base.normal());
  const score = logit.map((value) => 1 / (1 + Math.exp(-value)));
  const truth = score.map((probability) => +(base.uniform() < probability));
  const predicted = score.map((probability) => +(probability >= 0.5));
  return {
    ...base,
    logit,
    score,
    truth,
    predicted,
    error: mean(truth.map((actual, row) => +(actual !== predicted[row]))),
  };
}

export function multiclassCase(seed = 1, rows = 600, classCount = 3) {
  const base = withFeatures(seed, rows);
  const byRow = base.cells(() => {
    const weights = Array.from({ length: classCount }, () => Math.exp(4 * base.normal()));
    return weights.map((weight) => weight / (mean(weights) * classCount));
  });
  const truth = byRow.map((shares) => {
    let left = base.uniform();
    return Math.max(
      0,
      shares.findIndex((share) => (left -= share) < 0),
    );
  });
  const predicted = byRow.map((shares) => shares.indexOf(Math.max(...shares)));
  const probabilities = byRow[0].map((_, code) => byRow.map((shares) => shares[code]));
  return {
    ...base,
    byRow,
    probabilities,
    truth,
    predicted,
    error: mean(truth.map((actual, row) => +(actual !== predicted[row]))),
  };
}

export function regressionCase(seed = 1, rows = 600) {
  const base = withFeatures(seed, rows);
  const predicted = base.cells((row) => 200 + 2 * base.features.age[row] + 30 * base.normal());
  const truth = predicted.map((value) => round(value + 15 * base.normal(), 1));
  return { ...base, truth, predicted, error: mean(truth.map((actual, row) => Math.abs(actual - predicted[row]))) };
}

export const inputOf = (cells, more = {}) => ({ table: tableOf(cells), files: [], notices: [], ...more });
export const resolve = (cells, options = {}, purpose = purposeOf(options.metric)) =>
  resolveDataset(inputOf(cells), options, purpose);
export const overall = (dataset, metric?) => chooseMeasure(dataset, { metric }).metric.overall;
export const reasonOf = ({ roles }, name) =>
  roles.excluded.filter(({ column }) => column === name).map(({ reason }) => say(reason))[0];

export function assertClose(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** The UserError that the call throws. */
export function refusalOf(call) {
  let result;
  try {
    result = call();
  } catch (error) {
    return refusalIn(error);
  }
  assert.fail(`It was not refused: ${JSON.stringify(result.roles ?? result.metric ?? result)}`);
}

/** Checks that the call asks about `option` and names its flag, and gives the answers. */
export function asked(option, call) {
  const { question, message } = refusalOf(call);
  assert.equal(question?.option, option, message);
  assert.ok(message.includes(`--${option}`) && message.includes(question.answers[0].value), message);
  return question.answers.map(({ value }) => value);
}
