import { range, sum } from 'd3-array';
import { takeRows } from '../../src/engine/table/table';
import { categoryColumn, numberColumn, tableOf } from '../../test/support/tables';
import { Draws } from '../draws';
import { plant } from './planted-tables';

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));

/** Each gives a row's truth and output. `weakness` is 0 on a sound row and 1 on a weak one. */
export const periodTasks = {
  labels(draws, weakness) {
    const y_true = draws.index(2);
    return { y_true, y_pred: y_true ^ +draws.chance(Math.min(0.9, 0.1 + 0.18 * weakness)) };
  },
  scores(draws, weakness) {
    const logit = draws.normal(-1, 2);
    return { y_true: +draws.chance(chanceOf(logit)), y_score: chanceOf(logit + 2.5 * weakness) };
  },
  numbers(draws, weakness) {
    const y_pred = draws.normal(100, 20);
    return { y_true: y_pred + draws.normal() * (1 + weakness), y_pred };
  },
};

/** One row in twenty is an event, and a weak model misses more of them. False alarms are most of the errors. */
export const rareTasks = {
  'rare labels'(draws, weakness) {
    const y_true = +draws.chance(0.05);
    return { y_true, y_pred: +draws.chance(y_true ? Math.max(0.1, 0.85 - 0.5 * weakness) : 0.06) };
  },
  'rare scores'(draws, weakness) {
    const y_true = +draws.chance(0.05);
    const y_score = chanceOf(2.6 * (draws.normal(y_true * (2.6 - 1.4 * weakness)) - 1.55));
    return { y_true, y_pred: +(y_score > 0.5), y_score };
  },
};

export function generatedFeatures(draws, rowCount) {
  const column = (draw) => range(rowCount).map(draw);
  return tableOf({
    ...Object.fromEntries(range(5).map((index) => [`x${index}`, column(() => +draws.normal().toFixed(3))])),
    age: column(() => 18 + draws.index(60)),
    region: column(() => `r${draws.index(12)}`),
    plan: column(() => draws.weighted({ a: 5, b: 3, c: 1.2, d: 0.8 })),
    channel: column(() => draws.pick(['web', 'app', 'shop'])),
  });
}

/**
 * How two periods differ. `odds` are those of a row's being a later one, and `weakness` is the model's there. Every kind
 * has a weak group that both periods share.
 */
export const periodKinds = {
  'a subgroup got worse': {
    isReal: true,
    weakness: ({ isWeak, isChanged, isLater }) => 1.5 * isWeak + isChanged * isLater,
  },
  'it got worse, and the weak share doubled': {
    isReal: true,
    odds: ({ isWeak }) => 1 + 1.2 * isWeak,
    weakness: ({ isWeak, isChanged, isLater }) => 1.5 * isWeak + isChanged * isLater,
  },
  'nothing changed': {},
  'the weak group is faint': { weakness: ({ isWeak }) => 0.45 * isWeak },
  'the weak share doubled': { odds: ({ isWeak }) => 1 + 1.2 * isWeak },
  'rows drifted towards where the model is weak': {
    odds: ({ slope }) => Math.exp(0.6 * slope),
    weakness: ({ slope }) => Math.max(0, 0.6 * slope),
  },
  'they drifted twice as far': {
    odds: ({ slope }) => Math.exp(1.2 * slope),
    weakness: ({ slope }) => Math.max(0, slope),
  },
  'they drifted so in every number': {
    odds: ({ tilt }) => Math.exp(1.2 * tilt),
    weakness: ({ tilt }) => Math.max(0, tilt),
  },
  'a subgroup got worse while every number drifted': {
    isReal: true,
    sizes: [0.08, 0.2],
    odds: ({ tilt }) => Math.exp(0.6 * tilt),
    weakness: ({ tilt, isChanged, isLater }) => Math.max(0, 0.6 * tilt) + isChanged * isLater,
  },
  'patients differ, and come in both periods': { patients: 600, weakness: ({ own }) => own },
  'the rows have weights': { hasWeights: true },
  "a subgroup's recall of a rare event fell": {
    isReal: true,
    isRare: true,
    // Some 70 events a period prove a change, and often do not show each of its conditions.
    least: 0.5,
    sizes: [0.12, 0.25],
    weakness: ({ isWeak, isChanged, isLater }) => 0.5 * isWeak + isChanged * isLater,
  },
  'a rare event, and the weak share doubled': { isRare: true, odds: ({ isWeak }) => 1 + 1.2 * isWeak },
};

/** By row, in about standard deviations from the middle. */
function standardised({ values }) {
  const sorted = values.toSorted();
  const middle = sorted[values.length >> 1];
  const spread = sorted[Math.floor(0.84 * values.length)] - middle || 1;
  return values.map((value) => Math.max(-2.5, Math.min(2.5, (value - middle) / spread || 0)));
}

/** Shares the rows of `features` out between two periods. */
export function periodCase(features, kind, task, seed) {
  const { odds = () => 1, weakness = ({ isWeak }) => 1.5 * isWeak, patients, hasWeights, sizes } = periodKinds[kind];
  const draws = new Draws(seed);
  const { rowCount } = features;
  const people = range(patients ?? 0).map(() => ({ row: draws.index(rowCount), own: 2 * draws.uniform() ** 3 }));
  const patientOf = range(rowCount).map(() => patients && draws.index(patients));
  const traits =
    patients &&
    takeRows(
      features,
      Uint32Array.from(patientOf, (patient) => people[patient].row),
    );
  const table = {
    rowCount,
    columns: features.columns.map((column, index) => (traits && index % 2 ? traits.columns[index] : column)),
  };
  const weak = plant(draws, table, undefined, [0.04, 0.12]);
  const changed = plant(draws, table, weak.mask, sizes ?? [0.04, 0.12]);
  const slopes = table.columns.filter(({ kind }) => kind === 'number').map(standardised);
  const rows = range(rowCount).map((row) => {
    const [slope, tilt] = [slopes[0][row], sum(slopes, (own) => own[row]) / Math.sqrt(slopes.length)];
    const [isWeak, isChanged] = [weak.mask[row], changed.mask[row]];
    const about = { isWeak, isChanged, slope, tilt, own: people[patientOf[row]]?.own };
    const isLater = +draws.chance(odds(about) / (1 + odds(about)));
    return {
      isLater,
      ...(periodTasks[task] ?? rareTasks[task])(draws, weakness({ ...about, isLater })),
      ...(patients && { patient_id: patientOf[row] }),
      ...(hasWeights && { sample_weight: Math.exp(draws.normal(0, 0.7)) }),
    };
  });
  const added = Object.keys(rows[0])
    .slice(1)
    .map((name) =>
      numberColumn(
        name,
        rows.map((row) => row[name]),
      ),
    );
  const period = categoryColumn(
    'period',
    rows.map(({ isLater }) => (isLater ? 'now' : 'before')),
  );
  return { table: { rowCount, columns: [...table.columns, ...added, period] }, changed };
}
