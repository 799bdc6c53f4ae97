import type { Miscalibration } from '../../../model/fault';
import type { Noise } from '../tail-test';

/** How a truth scatters around what is expected of it. Each link is the canonical one. */
export interface Distribution {
  readonly lossName: Miscalibration['loss'];
  /** The named loss over `divergence`. */
  readonly lossScale: number;
  /** What its standardised residuals are like. */
  readonly noise: Noise;
  /** The most that one step of a fit may move a link. */
  readonly longestStep: number;
  link(mean: number): number;
  mean(link: number): number;
  /** Up to the dispersion. */
  variance(mean: number): number;
  /** The distance to the nearest value that a mean cannot pass. */
  room(mean: number): number;
  /** The expected log-likelihood that is lost by forecasting `forecast` where the mean is `actual`. */
  divergence(actual: number, forecast: number): number;
  /** From some rows' residuals, and the sum of their `variance`. Missing where the mean fixes the variance. */
  dispersion?(sums: { rows: number; sizes: number; squares: number; variance: number }): number;
  /** The residual over the root of `variance`; NaN for a row that is thinned out. `draw` is uniform. */
  standardise(observed: number, mean: number, draw: number): number;
}

/**
 * A search counts rows, but a row that expects almost nothing carries almost no evidence. So of the rows that expect
 * less than this, all events are kept and the others are thinned, until each row that is left expects this much.
 */
export const leastExpected = 0.05;
/** A band of counts needs about so many expected events before its own dispersion is believed. */
const dispersionPrior = 20;

const oddsOf = (chance: number): number => chance / (1 - chance);
const relativeEntropy = (actual: number, forecast: number): number =>
  actual > 0 ? actual * Math.log(actual / Math.max(forecast, 1e-15)) : 0;

export const binomial: Distribution = {
  lossName: 'log loss',
  lossScale: 1,
  noise: { model: 'trials' },
  longestStep: 2,
  link: (mean) => Math.log(oddsOf(mean)),
  mean: (link) => 1 / (1 + Math.exp(-link)),
  variance: (mean) => mean * (1 - mean),
  room: (mean) => Math.min(mean, 1 - mean),
  divergence: (actual, forecast) => relativeEntropy(actual, forecast) + relativeEntropy(1 - actual, 1 - forecast),
  standardise(observed, mean, draw) {
    const isLikelier = observed === +(mean > 0.5);
    if (isLikelier && draw * oddsOf(leastExpected) > oddsOf(Math.min(mean, 1 - mean))) return NaN;
    const kept = Math.max(leastExpected, Math.min(1 - leastExpected, mean));
    return (observed - kept) / Math.sqrt(kept * (1 - kept));
  },
};

export const poisson: Distribution = {
  lossName: 'Poisson deviance',
  lossScale: 2,
  noise: { model: 'counts' },
  longestStep: 2,
  link: Math.log,
  mean: Math.exp,
  variance: (mean) => mean,
  room: (mean) => mean,
  divergence: (actual, forecast) => relativeEntropy(actual, forecast) - actual + forecast,
  dispersion: ({ squares, variance }) => (squares + dispersionPrior) / (variance + dispersionPrior),
  standardise(observed, mean, draw) {
    if (observed === 0 && draw * leastExpected > mean) return NaN;
    const kept = Math.max(leastExpected, mean);
    return (observed === 0 ? -kept : observed - mean) / Math.sqrt(kept);
  },
};

export const normal: Distribution = {
  lossName: 'squared error',
  lossScale: 2,
  noise: { model: 'means', isSkewed: true },
  longestStep: Infinity,
  link: (mean) => mean,
  mean: (link) => link,
  variance: () => 1,
  room: () => Infinity,
  divergence: (actual, forecast) => (actual - forecast) ** 2 / 2,
  // From the mean size, which a long tail sways less than the squares.
  dispersion: ({ rows, sizes }) => (Math.PI / 2) * (sizes / rows) ** 2,
  standardise: (observed, mean) => observed - mean,
};
