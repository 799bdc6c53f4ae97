import { Draws } from '../../bench/draws';

const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;

function tableOf(header, rows, drawRow) {
  const draws = new Draws(7);
  const lines = Array.from({ length: rows }, () => drawRow(draws));
  return [header, ...lines].map((cells) => `${cells.map(quoted).join(',')}\n`).join('');
}

function labels(draws, errorRate) {
  const truth = Number(draws.chance(0.5));
  return [truth, draws.chance(errorRate) ? 1 - truth : truth];
}

/** Errors are common at the `weak` sites, at the given rates, and rare elsewhere. */
export function sitesTable(weak) {
  return tableOf(['site', 'shift', 'y_true', 'y_pred'], 3000, (draws) => {
    const site = draws.pick([...'ABCDEFGH']);
    return [site, draws.pick(['day', 'night']), ...labels(draws, weak[site] ?? 0.1)];
  });
}

export const twoModelsTable = tableOf(['site', 'y_true', 'pred_forest', 'pred_boost'], 600, (draws) => {
  const [truth, first] = labels(draws, 0.15);
  return [draws.pick([...'ABC']), truth, first, draws.chance(0.15) ? 1 - truth : truth];
});

/** A subgroup of the sample that is longer than any that is searched for. */
export const fiveConditions = [
  { column: 'amount', gt: 15_000 },
  { column: 'age', gt: 25 },
  { column: 'income', le: 90_000 },
  { column: 'sex', in: ['F'] },
  { column: 'employment', in: ['freelance'] },
];

export const markupName = '<img src=x> & "quotes"';
export const markupValue = '<b>bold</b> مرحبا';
const longName = `顧客の地域_${'very_long_name_'.repeat(10)}`;

/** Markup, long and non-Latin names, three classes and 300 columns. */
export const awkwardTable = tableOf(
  [markupName, longName, ...Array.from({ length: 300 }, (_, index) => `x${index}`), 'y_true', 'y_pred'],
  800,
  (draws) => {
    const [kind, place] = [draws.pick([markupValue, 'plain']), draws.pick(['東京', 'Ελλάδα'.repeat(8)])];
    const truth = draws.pick(['cat', 'dog', 'fox']);
    const isWrong = draws.chance(kind === markupValue && place !== '東京' ? 0.8 : 0.05);
    const others = Array.from({ length: 300 }, () => draws.pick(['p', 'q']));
    return [kind, place, ...others, truth, isWrong ? (truth === 'dog' ? 'cat' : 'dog') : truth];
  },
);

/** 200 patients with 15 visits each. They differ, and the forecast is too low on the night shift. */
export const visitsTable = (() => {
  let [visit, patient] = [0, { sex: '', effect: 0, weight: 1 }];
  const header = ['patient_id', 'sex', 'shift', 'sample_weight', 'y_true', 'y_pred', 'least', 'most'];
  return tableOf(header, 3000, (draws) => {
    if (visit % 15 === 0)
      patient = { sex: draws.pick([...'FMM']), effect: draws.normal(0, 5), weight: 1 + draws.index(3) };
    const [shift, said] = [draws.pick(['day', 'day', 'late', 'night']), draws.normal(120, 15)];
    const numbers = [said + patient.effect + draws.normal(shift === 'night' ? 8 : 0, 4), said, said - 9, said + 9];
    return [
      `P${Math.floor(visit++ / 15)}`,
      patient.sex,
      shift,
      patient.weight,
      ...numbers.map((number) => number.toFixed(1)),
    ];
  });
})();

/** Site A is weak, and the model gives no prediction for half of site H. */
export const gapsTable = tableOf(['site', 'shift', 'y_true', 'y_pred'], 3000, (draws) => {
  const [site, shift] = [draws.pick([...'ABCDEFGH']), draws.pick(['day', 'night'])];
  const [truth, predicted] = labels(draws, site === 'A' ? 0.45 : 0.1);
  return [site, shift, truth, site === 'H' && shift === 'night' ? '' : predicted];
});

/** Site A fails from the 12th of December, when the night shift, which is always weak, has grown. */
export const monthsTable = tableOf(['date', 'site', 'shift', 'y_true', 'y_pred'], 12_000, (draws) => {
  const day = draws.index(61);
  const [site, shift] = [draws.pick([...'ABCDEF']), draws.chance(day < 30 ? 0.15 : 0.35) ? 'night' : 'day'];
  const date = new Date(Date.UTC(2024, 10, 1 + day)).toISOString().slice(0, 10);
  return [
    date,
    site,
    shift,
    ...labels(draws, (shift === 'night' ? 0.3 : 0.08) + (site === 'A' && day >= 41 ? 0.4 : 0)),
  ];
});

/** Errors are three times as large at site A, where one prediction is also wild. So is one at site B. */
export const wildTable = (() => {
  const pending = new Set('AB');
  return tableOf(['site', 'shift', 'y_true', 'y_pred'], 3000, (draws) => {
    const [site, said] = [draws.pick([...'ABCDEF']), draws.normal(100, 20)];
    const truth = said + draws.normal(0, site === 'A' ? 6 : 2);
    return [site, draws.pick(['day', 'night']), truth.toFixed(2), pending.delete(site) ? 1e6 : said.toFixed(2)];
  });
})();

const reviewWords = 'the parcel came late but was well packed and I would order from them again since it works'.split(
  ' ',
);

/** Long reviews, of which those that ask for a refund are mostly misread. */
export const reviewsTable = tableOf(['review', 'y_true', 'y_pred'], 1500, (draws) => {
  const words = Array.from({ length: 30 + draws.index(30) }, () => draws.pick(reviewWords));
  const isRefund = draws.chance(0.1);
  return [
    [...words, ...(isRefund ? ['REFUND,', 'please'] : ['please']), ...words.slice(0, 9)].join(' '),
    ...labels(draws, isRefund ? 0.7 : 0.05),
  ];
});

/** Two models on the same prompts. The second is worse on those that are tagged `sql`. */
export const judgedLog = (() => {
  const draws = new Draws(7);
  const lines = Array.from({ length: 600 }, (_, id) => {
    const tags = ['sql', 'json', 'legal'].filter(() => draws.chance(0.3));
    const prompt = Array.from({ length: 12 }, () => draws.pick(reviewWords)).join(' ');
    const facts = { id, prompt, tags, metadata: { language: draws.pick(['en', 'de']) } };
    return ['model-a', 'model-b'].map((model) => {
      const drop = model === 'model-b' && tags.includes('sql') ? 2 : 0;
      return JSON.stringify({
        ...facts,
        model,
        output: `reply ${draws.index(1e6)}`,
        judge_score: 4 + draws.index(2) - drop,
      });
    });
  });
  return `${lines.flat().join('\n')}\n`;
})();

/** The young do badly, and at 22 worse still in the north. The old model has neither weakness, and fails at night. */
export const agesTable = (rows) =>
  tableOf(['age', 'region', 'shift', 'hours', 'y_true', 'y_pred', 'old_pred'], rows, (draws) => {
    const [age, region] = [18 + draws.index(14), draws.pick(['north', 'south', 'east'])];
    const shift = draws.pick(['day', 'night']);
    const [truth, predicted] = labels(draws, age > 22 ? 0.05 : age === 22 && region === 'north' ? 0.6 : 0.35);
    const old = draws.chance(shift === 'night' ? 0.2 : 0.1) ? 1 - truth : truth;
    return [age, region, shift, draws.index(60), truth, predicted, old];
  });

/** 30 shops on 60 days. The feed is broken for three days, and the truth of one region's promotions is mostly lost. */
export const shopsTable = (() => {
  let row = 0;
  return tableOf(['shop_id', 'day', 'region', 'promo', 'y_true', 'y_pred'], 1800, (draws) => {
    const [shop, day] = [row % 30, Math.floor(row++ / 30)];
    const [promo, said] = [draws.index(2), draws.normal(100, 15)];
    const truth = (day > 30 && day <= 33 ? 0.2 : 1) * said + 4 * Math.sin(7 * shop) + draws.normal(0, 3);
    const isLost = shop < 10 && promo === 1 && draws.chance(0.7);
    return [`S${shop}`, day, shop < 10 ? 'north' : 'south', promo, isLost ? '' : truth.toFixed(1), said.toFixed(1)];
  });
})();

/** Errors are four times as large at site A, and a few truths elsewhere are wild. */
export const maskedTable = tableOf(['site', 'shift', 'y_true', 'y_pred'], 3000, (draws) => {
  const [site, said] = [draws.pick([...'ABCDEF']), draws.normal(100, 1)];
  const truth = site !== 'A' && draws.chance(0.003) ? 1e7 : said + draws.normal(0, site === 'A' ? 20 : 5);
  return [site, draws.pick(['day', 'night']), truth.toFixed(2), said.toFixed(2)];
});
