import assert from 'node:assert/strict';
import { range } from 'd3-array';
import fc from 'fast-check';
import { Draws } from '../../../bench/draws';
import { bandsOf, risingRates } from '../../../src/engine/measures/expectation/bands';
import { binomial, poisson } from '../../../src/engine/measures/expectation/distributions';
import { jointFit } from '../../../src/engine/measures/expectation/expectation';
import { forecastsOf } from '../../../src/engine/measures/expectation/forecasts';
import { independentRows } from '../../../src/engine/table/design';
import { RowSet } from '../../../src/engine/table/row-set';
import { meanOf, tallyOf } from '../../../src/engine/table/tally';
import { assertClose } from '../roles/fixtures';

const runs = { seed: 3, numRuns: 40 };
const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));

function binaryForecast(seed, shift, slope, width) {
  const draws = new Draws(seed);
  const logits = Float64Array.from({ length: 2000 }, () => draws.normal(0, width));
  const truth = Uint8Array.from(logits, (logit) => +draws.chance(chanceOf(shift + (slope * logit) / width)));
  const model = { predicted: truth, score: logits.map(chanceOf) };
  return forecastsOf({ kind: 'classes', classes: ['0', '1'], positive: 1, truth, model }, independentRows)[0];
}

describe('an expectation', () => {
  it('fits as well as any shift and slope near it, however far off the model is', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(fc.nat(), between(-4, 4), between(-2, 2), fc.constantFrom(0.1, 2, 20), (...settings) => {
        const forecast = binaryForecast(...settings);
        const { links } = jointFit(forecast);
        const lossAt = (shift, slope) =>
          links.reduce(
            (sum, link, row) =>
              sum +
              binomial.divergence(
                forecast.observed[row],
                chanceOf(link + shift + (slope * forecast.links[row]) / settings[3]),
              ),
            0,
          );
        for (const shift of [-0.3, -0.05, 0, 0.05, 0.3])
          for (const slope of [-0.3, -0.05, 0, 0.05, 0.3]) assert.ok(lossAt(0, 0) < lossAt(shift, slope) + 0.2);
      }),
      runs,
    );
  });

  it('thins rare events so that each row that is left has mean 0 and variance 1', () => {
    const draws = Array.from({ length: 20_000 }, (_, index) => (index + 0.5) / 20_000);
    const poissonChance = (count, mean) =>
      count === 0 ? Math.exp(-mean) : (poissonChance(count - 1, mean) * mean) / count;
    const cases = [
      ...[0.002, 0.04, 0.3, 0.99].map((mean) => [binomial, mean, [1 - mean, mean]]),
      ...[0.002, 0.04, 0.8].map((mean) => [
        poisson,
        mean,
        Array.from({ length: 12 }, (_, count) => poissonChance(count, mean)),
      ]),
    ];
    for (const [distribution, mean, chances] of cases) {
      const tallies = chances.map((_, count) =>
        tallyOf(Float64Array.from(draws, (draw) => distribution.standardise(count, mean, draw))),
      );
      const expected = (key) => tallies.reduce((sum, tally, count) => sum + chances[count] * tally[key], 0);
      assertClose(expected('sum') / expected('defined'), 0, 0.002);
      assertClose(expected('squares') / expected('defined'), 1, 0.05);
    }
  });

  it('reads a score by the rising rates that pooling every run of bands would give', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const draws = new Draws(seed);
        const scores = Float64Array.from({ length: 3000 }, () => draws.index(10));
        const observed = scores.map((score) => +draws.chance(0.3 + 0.02 * score));
        const rateOf = (from, to) => meanOf(RowSet.between(scores, from, to).tally(observed));
        risingRates(bandsOf(scores), observed)
          .slice(1)
          .forEach((rate, score) => {
            const starts = range(score + 1).map((from) => Math.min(...range(score, 10).map((to) => rateOf(from, to))));
            assertClose(rate, Math.max(...starts), 0.003);
          });
      }),
      runs,
    );
  });
});
