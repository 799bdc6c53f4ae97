import { generated } from '../../test/support/generated';

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));

/** Strata are sampled at very different rates, and in one of them the errors are favoured too. */
function surveyed({ plan }, draws) {
  const [y_true, isWrong] = [+draws.chance(0.5), draws.chance(plan === 'a' ? 0.25 : 0.1)];
  const weight = { a: isWrong ? 1 / 3 : 1, b: 40, c: 5, d: 5 }[plan];
  return { y_true, y_pred: isWrong ? 1 - y_true : y_true, sample_weight: weight * Math.exp(draws.normal(0, 0.7)) };
}

function scored({ noise, age }, draws) {
  const logit = -1.5 + noise + (age - 48) / 20;
  return { y_true: +draws.chance(chanceOf(logit)), y_score: chanceOf(logit) };
}

const weighted = (modelOf) => (row, draws) => ({
  ...modelOf(row, draws),
  sample_weight: Math.exp(draws.normal(row.age / 30, 1)),
});

function forecast({ income }, draws) {
  return { y_true: draws.normal(income, income / 10), q10: 0.872 * income, q50: income, q90: 1.128 * income };
}

function twins(row, draws) {
  const { y_true, y_score } = scored(row, draws);
  const [own, old] = [0, 1].map(() => chanceOf(Math.log(y_score / (1 - y_score)) + draws.normal(0, 0.5)));
  return { y_true, y_score: own, old };
}

/** Models with nothing to fix, and the options that they are audited with in turn. */
export const soundKinds = {
  'weights on labels': [surveyed, [{}, { metric: 'f1' }, { metric: 'balanced-accuracy' }]],
  'weights on scores': [weighted(scored), [{}, { metric: 'auc' }, { metric: 'log-loss' }]],
  'weights on numbers': [weighted(forecast), [{}, { metric: 'rmse' }, { metric: 'coverage' }]],
  'AUC, PR-AUC, F1, balanced accuracy': [
    scored,
    ['auc', 'pr-auc', 'f1', 'balanced-accuracy'].map((metric) => ({ metric })),
  ],
  'RMSE, pinball, coverage': [forecast, ['rmse', 'pinball', 'coverage'].map((metric) => ({ metric }))],
  'two equal models': [
    twins,
    ['precision', 'auc', 'calibration', 'f1'].map((metric) => ({ metric, score: 'y_score', baseline: 'old' })),
  ],
};

export function soundCase(kind, seed) {
  const [modelOf, choices] = soundKinds[kind];
  return {
    table: generated([1500, 6000, 15_000, 3000, 8000][seed % 5], modelOf, seed),
    options: choices[seed % choices.length],
  };
}

/** Independent rows that have an id and a date, with a cause that is only just large enough to be found. */
export const independentCase = (seed) =>
  generated(
    6000,
    ({ plan, age }, draws) => {
      const y_true = +draws.chance(0.5);
      const y_pred = draws.chance(plan === 'b' && age > 50 ? 0.18 : 0.1) ? 1 - y_true : y_true;
      return { customer_id: draws.index(300), day: draws.index(365), y_true, y_pred };
    },
    seed,
  );
