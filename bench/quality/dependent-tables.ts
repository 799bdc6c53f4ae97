import { shuffler } from 'd3-array';
import { tableOf } from '../../test/support/tables';
import { Draws } from '../draws';

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));
const rounded = (value, digits = 3) => Number(value.toFixed(digits));
const hour = 3_600_000;
const firstDay = Date.UTC(2025, 0, 6);

/** A series of variance 1 whose steps correlate by `memory`. */
function wandering(draws, memory) {
  let value = draws.normal();
  return () => (value = memory * value + Math.sqrt(1 - memory ** 2) * draws.normal());
}

function patients(draws, hasId, ethnicityOf = () => draws.pick([...'abcde'])) {
  const [count, visits] = draws.pick([
    [80, 40],
    [300, 15],
    [1500, 4],
  ]);
  return Array.from({ length: count }, (_, index) => {
    const traits = {
      ...(hasId && { patient_id: `P${index}` }),
      ...{ age: 20 + draws.index(65), bmi: rounded(draws.normal(27, 4), 1), sex: draws.pick(['F', 'M']) },
      ...{ ethnicity: ethnicityOf(), site: draws.pick([...'wxyz']) },
    };
    const effect = draws.normal();
    return Array.from({ length: 1 + draws.index(2 * visits) }, () => ({
      cells: { ...traits, lab: rounded(draws.normal()), shift: draws.pick(['day', 'day', 'day', 'late', 'night']) },
      effect,
    }));
  }).flat();
}

/** Only these of a patient's traits are left. */
const withTraits = (draws, kept) =>
  patients(draws, false).map(({ cells, effect }) => ({
    cells: Object.fromEntries([...kept, 'lab', 'shift'].map((name) => [name, cells[name]])),
    effect,
  }));

const without = (cells, name) => Object.fromEntries(Object.entries(cells).filter(([key]) => key !== name));

function hours(draws) {
  const [effectAt, tempAt, windAt] = [draws.pick([0.7, 0.9, 0.98]), 0.99, 0.9].map((memory) =>
    wandering(draws, memory),
  );
  let regime;
  return Array.from({ length: draws.pick([3000, 9000]) }, (_, index) => {
    if (index % 72 === 0) regime = draws.pick([...'abcde']);
    const shift = draws.pick(['day', 'day', 'day', 'late', 'night']);
    const cells = {
      timestamp: firstDay + index * hour,
      temp: rounded(tempAt()),
      wind: rounded(windAt()),
      regime,
      shift,
    };
    return { cells, effect: effectAt() };
  });
}

function shopsAndDays(draws) {
  const [effectAt, tempAt] = [draws.pick([0, 0.7]), 0.8].map((memory) => wandering(draws, memory));
  const days = Array.from({ length: draws.pick([60, 150]) }, () => ({ effect: effectAt(), temp: rounded(tempAt()) }));
  return Array.from({ length: draws.pick([60, 100]) }, (_, shop_id) => {
    const traits = {
      shop_id,
      format: draws.pick([...'abcd']),
      region: draws.pick([...'NESW']),
      area: 50 + draws.index(900),
    };
    const effect = draws.normal();
    return days.map((day, index) => ({
      cells: {
        ...traits,
        date: firstDay + 24 * index * hour,
        temp: day.temp,
        shift: draws.pick(['day', 'day', 'day', 'late', 'night']),
      },
      effect: (effect + day.effect) / Math.SQRT2,
    }));
  }).flat();
}

/** Each gives rows with a shared `effect` of variance 1. `between` holds whole units, and `inside` parts of each. */
export const dependentKinds = {
  'a repeating id': { rowsOf: (draws) => patients(draws, true), between: { column: 'site', in: ['w'] } },
  'the id left out': { rowsOf: (draws) => patients(draws, false), between: { column: 'site', in: ['w'] } },
  'age and sex alone': { rowsOf: (draws) => withTraits(draws, ['age', 'sex']), between: { column: 'sex', in: ['F'] } },
  'age and sex alone, shuffled': {
    rowsOf: (draws) => shuffler(() => draws.uniform())(withTraits(draws, ['age', 'sex'])),
    between: { column: 'sex', in: ['F'] },
  },
  'categories alone': {
    rowsOf: (draws) => withTraits(draws, ['sex', 'ethnicity', 'site']),
    between: { column: 'site', in: ['w'] },
  },
  'a time series': { rowsOf: hours, between: { column: 'regime', in: ['a'] } },
  'shops and days, the date left out': {
    rowsOf: (draws) => shopsAndDays(draws).map(({ cells, effect }) => ({ cells: without(cells, 'date'), effect })),
    between: { column: 'format', in: ['a'] },
  },
  'shops and days': { rowsOf: shopsAndDays, between: { column: 'format', in: ['a'] } },
  'a time series, with only its hour': {
    rowsOf: (draws) =>
      hours(draws).map(({ cells, effect }, row) => ({
        cells: { hour: row % 24, ...without(cells, 'timestamp') },
        effect,
      })),
    between: { column: 'regime', in: ['a'] },
  },
};

export const inside = { column: 'shift', in: ['night'] };

/** Each turns a row's effect, and a cause of about so many of its deviations, into a truth and an output. */
const tasks = [
  (draws, effect, cause) => {
    const y_pred = rounded(draws.normal(100, 20));
    return { y_true: rounded(y_pred + 5 * (effect + cause) + draws.normal(0, 5)), y_pred };
  },
  (draws, effect, cause) => {
    const y_true = Number(draws.chance(0.5));
    return { y_true, y_pred: draws.chance(chanceOf(-2 + effect + cause)) ? 1 - y_true : y_true };
  },
  (draws, effect, cause) => {
    const logit = draws.normal(-1, 1.5);
    return { y_true: Number(draws.chance(chanceOf(logit + effect + cause))), y_score: rounded(chanceOf(logit), 5) };
  },
];

/** `cause` is a condition with its `size`, in deviations of the shared effect. */
export const dependentCase = (kind, seed, cause) => caseOf(dependentKinds[kind].rowsOf, seed, cause);

/** Patients of one large ethnic group and four small ones, any of which may be lucky. */
export const protectedCase = (seed, cause) =>
  caseOf((draws) => patients(draws, true, () => draws.weighted({ a: 60, b: 18, c: 12, d: 6, e: 4 })), seed, cause);

function caseOf(rowsOf, seed, cause) {
  const draws = new Draws(seed);
  const task = tasks[seed % tasks.length];
  const rows = rowsOf(draws).map(({ cells, effect }) => ({
    ...cells,
    ...task(draws, effect, cause?.in.includes(cells[cause.column]) ? cause.size : 0),
  }));
  const table = tableOf(Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));
  const asDate = (column) => (['timestamp', 'date'].includes(column.name) ? { ...column, kind: 'date' } : column);
  return { ...table, columns: table.columns.map(asDate) };
}

/** The default metric of a seed's task over all possible units. */
export function populationValue(seed) {
  const draws = new Draws(0);
  const task = tasks[seed % tasks.length];
  let total = 0;
  for (let row = 0; row < 1e6; row++) {
    const { y_true, y_pred, y_score } = task(draws, draws.normal(), 0);
    total += Math.abs(y_true - (y_pred ?? Number(y_score >= 0.5)));
  }
  return total / 1e6;
}
