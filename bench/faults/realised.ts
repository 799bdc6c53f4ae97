import { sum } from 'd3-array';
import { columnNamed } from '../../src/engine/table/table';
import { maskOf } from '../../test/support/tables';

const clamp = (chance) => Math.min(1 - 1e-7, Math.max(1e-7, chance));
const losses = {
  'log loss': {
    link: (mean) => Math.log(clamp(mean) / (1 - clamp(mean))),
    mean: (link) => 1 / (1 + Math.exp(-link)),
    weight: (mean) => mean * (1 - mean),
    of: (truth, mean) => -Math.log(clamp(truth ? mean : 1 - mean)),
  },
  'Poisson deviance': {
    link: Math.log,
    mean: Math.exp,
    weight: (mean) => mean,
    of: (truth, mean) => 2 * (mean - truth * Math.log(mean)),
  },
  'squared error': { link: Number, mean: Number, weight: () => 1, of: (truth, mean) => (truth - mean) ** 2 },
};

/** The truth and the prediction that a fault is about, on each of its rows outside the earlier faults. */
function pairsOf(table, { conditions, fault }, earlier) {
  const valuesOf = (name) => columnNamed(table, name).values;
  const [truth, prediction] = ['y_true', 'y_pred'].map(valuesOf);
  const hasScore = table.columns.some(({ name }) => name === 'y_score');
  const chanceOf = (label, row) => valuesOf(hasScore ? 'y_score' : `prob_${label}`)[row];
  const [mask, ...others] = [conditions, ...earlier.map((each) => each.conditions)].map((own) => maskOf(table, own));
  return [...truth.keys()]
    .filter((row) => mask[row] && !others.some((other) => other[row]))
    .map((row) => {
      if (fault.loss !== 'log loss') return [truth[row], prediction[row]];
      const label = fault.label ?? prediction[row];
      return [Number(truth[row] === Number(label)), chanceOf(label, row)];
    });
}

/** A shift and a slope by plain maximum likelihood, written apart from the engine's own fit. */
function fitted(pairs, { link, mean, weight }) {
  const centre = sum(pairs, ([, predicted]) => link(predicted)) / pairs.length;
  let [shift, slope] = [0, 0];
  const corrected = (predicted) => mean(link(predicted) + shift + slope * (link(predicted) - centre));
  for (let step = 0; step < 60; step++) {
    const terms = pairs.map(([truth, said]) => [truth - corrected(said), weight(corrected(said)), link(said) - centre]);
    const limited = (move) => (link === Number ? move : Math.max(-0.3, Math.min(0.3, move))) || 0;
    if (step % 2)
      slope += limited(sum(terms, ([gap, , x]) => gap * x) / (1e-9 + sum(terms, ([, own, x]) => own * x * x)));
    else shift += limited(sum(terms, ([gap]) => gap) / sum(terms, ([, own]) => own));
  }
  return corrected;
}

/** What a correction that is fitted on the audited rows saves on fresh ones, as a share of what the fault promised. */
export function realisedShare(audited, fresh, finding, earlier) {
  const loss = losses[finding.fault.loss];
  const corrected = fitted(pairsOf(audited, finding, earlier), loss);
  const saved = sum(
    pairsOf(fresh, finding, earlier),
    ([truth, said]) => loss.of(truth, said) - loss.of(truth, corrected(said)),
  );
  return (saved * audited.rowCount) / fresh.rowCount / finding.fault.saving;
}
