import assert from 'node:assert/strict';
import { asked, featureNames, mean, multiclassCase, randomSource, reasonOf, resolve, round } from './fixtures';

const seeds = Array.from({ length: Number(process.env.RUNS ?? 3) }, (_, at) => at + Number(process.env.SEED ?? 1));
/** Seeds on which chance once made a leak look like an input, or the reverse. */
const hardSeeds = {
  'bands of the truth over a feature': [78],
  'a flag on the residual in its group': [28],
  'whose passing another is the class, where the model fails if it is high': [47],
  'that adds to the truth a lump which the model overlooks': [83],
  'that counts the steps of a growth which the model underrates': [48],
  'follows with noise': [61],
};
const seedsFor = (title) => [...seeds, ...(hardSeeds[title] ?? [])];
const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));

/** A model of `a`, `b` and `site`, whose truth has noise besides. */
function world(seed) {
  const random = randomSource(seed, 1200);
  const { cells, normal, pick, uniform } = random;
  const [a, b, site] = [cells(normal), cells(normal), cells(() => pick([0, 1, 2, 3, 4]))];
  const signal = cells((row) => 1.5 * a[row] - b[row] + 0.5 * (site[row] - 2));
  const noisy = (values, spread) => values.map((value) => value + spread * normal());
  const groupMeans = (values, groups) => {
    const means = new Map(
      [...new Set(groups)].map((own) => [own, mean(values.filter((_, row) => groups[row] === own))]),
    );
    return groups.map((own) => means.get(own));
  };
  const [latent, score] = [noisy(signal, 1), signal.map(sigmoid)];
  const features = { a, b, site: site.map((code) => `site ${code}`) };
  const amounts = {
    y_true: latent.map((value) => round(100 + 10 * value)),
    y_pred: signal.map((value) => 100 + 10 * value),
  };
  const classes = { y_true: score.map((share) => +(uniform() < share)), y_pred: score.map(Math.round) };
  return { ...random, features, site, signal, latent, score, amounts, classes, noisy, groupMeans };
}
const above = (values, ...cuts) => values.map((value) => cuts.filter((cut) => value > cut).length);
const mapped = (values, make) => values.map(make);
/** `make` is given a value and all those of its group. */
const within = (groups, values, make) =>
  values.map((value, row) =>
    make(
      value,
      values.filter((_, other) => groups[other] === groups[row]),
    ),
  );
const zScore = (value, all) => (value - mean(all)) / Math.sqrt(mean(all.map((each) => each ** 2)) - mean(all) ** 2);
const place = (value, all) => 1 + all.filter((each) => each > value).length;

describe('a column that knows more than an input can', () => {
  // prettier-ignore
  const leaks = {
    'the number that two classes were cut from': ({ latent, signal }) => ({ k: latent, y_true: above(latent, 0), y_pred: above(signal, 0) }),
    'the same, rounded, for a rare class': ({ latent, signal }) => ({ k: mapped(latent, (value) => round(value)), y_true: above(latent, 3), y_score: mapped(signal, (value) => sigmoid(2 * (value - 3))) }),
    'the number that three classes were cut from': ({ latent, signal }) => ({ k: latent, y_true: above(latent, -1, 1), y_pred: above(signal, -1, 1) }),
    "the truth less its group's mean": ({ amounts, groupMeans, site }) => ({ ...amounts, k: mapped(groupMeans(amounts.y_true, site), (own, row) => round(amounts.y_true[row] - own)) }),
    "the truth over the mean of one of many groups": ({ amounts, groupMeans, cells }) => {
      const shop = cells((row) => (row * 7) % 151);
      return { ...amounts, shop, k: mapped(groupMeans(amounts.y_true, shop), (own, row) => amounts.y_true[row] / own) };
    },
    "the truth's z-score in its group": ({ amounts, site }) => ({ ...amounts, k: within(site, amounts.y_true, zScore).map((z) => round(z)) }),
    "the truth's z-score for each site and month": ({ amounts, site, cells, pick }) => {
      const month = cells(() => pick([1, 2, 3, 4]));
      return { ...amounts, month, k: within(mapped(site, (own, row) => `${own} ${month[row]}`), amounts.y_true, zScore) };
    },
    "the truth's rank in its group": ({ amounts, site }) => ({ ...amounts, k: within(site, amounts.y_true, place) }),
    "the truth's rank in one of many small groups": ({ amounts, cells }) => {
      const race = cells((row) => Math.floor(row / 5));
      return { ...amounts, race, k: within(race, amounts.y_true, place) };
    },
    "the truth's percentile in its group": ({ amounts, site }) => ({ ...amounts, k: within(site, amounts.y_true, (value, all) => 100 - (100 * place(value, all)) / all.length) }),
    "a rating's z-score for its rater": ({ latent, signal, cells }) => {
      const [rater, y_true] = [cells((row) => (row * 7) % 41), above(latent, -3, -1, 1, 3)];
      return { rater, y_true, y_pred: mapped(signal, (value) => 2 + value / 2.2), k: within(rater, y_true, zScore) };
    },
    'whether the truth passes a feature': ({ amounts, noisy }) => {
      const promised = noisy(amounts.y_pred, 6).map((value) => Math.round(value + 8));
      return { ...amounts, promised, k: mapped(amounts.y_true, (value, row) => +(value > promised[row])) };
    },
    'whether a count rose, fell or stayed': ({ latent, signal, noisy }) => {
      const [y_true, before] = [latent, noisy(signal, 2)].map((values) => values.map((value) => Math.round(20 + 2 * value)));
      return { before, y_true, y_pred: mapped(signal, (value) => 20 + 2 * value), k: mapped(y_true, (count, row) => ['down', 'flat', 'up'][1 + Math.sign(count - before[row])]) };
    },
    'bands of the truth over a feature': ({ amounts, cells, uniform }) => {
      const area = cells(() => Math.round(30 + 100 * uniform()));
      const [y_true, y_pred] = [amounts.y_true, amounts.y_pred].map((rates) => rates.map((rate, row) => rate * area[row]));
      return { area, y_true, y_pred, k: above(amounts.y_true, 80, 95, 105, 120).map((band) => 'vwxyz'[band]) };
    },
    'a flag on the residual in its group': ({ amounts, site }) => {
      const y_true = mapped(amounts.y_pred, (value, row) => value + (1 + site[row]) * (amounts.y_true[row] - value));
      const residuals = mapped(y_true, (value, row) => value - amounts.y_pred[row]);
      return { ...amounts, y_true, k: within(site, residuals, zScore).map((z) => +(Math.abs(z) > 2)) };
    },
    'the cost of a miss alone': ({ classes, cells, uniform }) => ({ ...classes, k: cells((row) => (classes.y_true[row] > classes.y_pred[row] ? 900 * uniform() : null)) }),
    "the score's squared error times a feature": ({ classes, score, cells, uniform }) => {
      const fee = cells(() => round(20 + 100 * uniform()));
      return { ...classes, fee, y_score: score, k: mapped(fee, (value, row) => round(value * (classes.y_true[row] - score[row]) ** 2)) };
    },
    ...Object.fromEntries(Object.entries({
      'the size of the error times a feature': (error, rate) => Math.abs(error) * rate,
      'the error over a feature': (error, rate) => error / rate,
      'the squared error times a feature': (error, rate) => error ** 2 * rate,
      'the price of a shortfall': (error, rate) => Math.max(0, error) * rate,
    }).map(([title, make]) => [title, ({ amounts, cells, uniform }) => {
      const rate = cells(() => round(2 + 20 * uniform()));
      return { ...amounts, rate, k: cells((row) => round(make(amounts.y_true[row] - amounts.y_pred[row], rate[row]))) };
    }])),
    'the profit of acting on the prediction': ({ classes, cells, uniform }) => ({ ...classes, k: cells((row) => classes.y_pred[row] * (classes.y_true[row] ? 90 * uniform() : -10)) }),
    'the number whose passing a feature is the class': ({ latent, signal, cells, normal }) => {
      const promised = cells(() => 30 + 2 * normal());
      return { promised, k: mapped(promised, (value, row) => value + latent[row]), y_true: above(latent, 0), y_score: mapped(signal, (value) => sigmoid(1.7 * value)) };
    },
    "another model's probability": ({ classes, score, signal, noisy }) => ({ ...classes, y_score: score, k: noisy(signal, 0.6).map(sigmoid) }),
    'the same, of the other class and beside labels alone': ({ classes, signal, noisy }) => ({ ...classes, k: noisy(signal, 0.5).map((logit) => sigmoid(-logit)) }),
  };
  for (const [title, make] of Object.entries(leaks))
    it(`is a leak: ${title}`, () => {
      for (const seed of seedsFor(title)) {
        const own = world(seed);
        const file = { ...own.features, ...make(own) };
        const dataset = resolve(file, { unit: ['none'] });
        assert.match(reasonOf(dataset, 'k') ?? `a feature with seed ${seed}`, /restates/);
        assert.deepEqual(
          dataset.roles.features,
          Object.keys(file).filter((name) => !/^(y_|k$)/.test(name)),
          `seed ${seed}`,
        );
      }
    });

  it('is a leak with another, where the two are the ends or the parts of the truth', () => {
    for (const { features, amounts, cells, uniform } of seeds.map(world)) {
      const [reach, share] = [cells(() => 10 + 10 * uniform()), cells(() => 0.45 + 0.1 * uniform())];
      const pairs = [
        [-1, 1].map((side) => amounts.y_true.map((value, row) => value + side * reach[row])),
        [0, 1].map((side) => amounts.y_true.map((value, row) => value * Math.abs(side - share[row]))),
      ];
      for (const [k, l] of pairs)
        assert.deepEqual(resolve({ ...features, ...amounts, k, l }).roles.features, ['a', 'b', 'site']);
      const y_pred = amounts.y_true.map((value, row) => (row % 10 ? value : amounts.y_pred[row]));
      const y_true = amounts.y_true.map(Math.round);
      const [k, l] = [-1, 1].map((side) => y_true.map((value, row) => value + side * Math.round(reach[row] / 3)));
      assert.deepEqual(resolve({ ...features, y_true, y_pred, k, l }).roles.features, ['a', 'b', 'site']);
    }
  });

  // prettier-ignore
  const sums = {
    'the truth less two costs': ({ amounts, cells, uniform }) => {
      const [parts, labour] = [0, 1].map(() => cells(() => round(60 * uniform())));
      return { ...amounts, parts, labour, k: cells((row) => round(amounts.y_true[row] - parts[row] - labour[row])) };
    },
    'the truth over the product of three features': ({ amounts, cells, uniform }) => {
      const [width, depth, floors] = [0, 1, 2].map(() => cells(() => round(4 + 3 * uniform())));
      return { ...amounts, width, depth, floors, k: cells((row) => round(amounts.y_true[row] / width[row] / depth[row] / floors[row], 4)) };
    },
    "a weighted sum of the truth and the model's inputs": ({ amounts, features: { a, b } }) => ({ ...amounts, k: mapped(amounts.y_true, (value, row) => round(value / 20 + 0.3 * a[row] + 0.5 * b[row])) }),
    'a total of points, some of them for the true class': ({ classes, score, cells, pick }) => {
      const [calls, debts] = [0, 1].map(() => cells(() => pick([0, 1, 2, 3, 4, 5])));
      return { ...classes, y_score: score, calls, debts, k: cells((row) => 4 * classes.y_true[row] + calls[row] + 2 * debts[row]) };
    },
  };
  for (const [title, make] of Object.entries(sums))
    it(`is a leak under a sum's name, and may be a cause under any other: ${title}`, () => {
      for (const own of seeds.map(world)) {
        const { k, ...file } = { ...own.features, ...make(own) };
        const featuresWith = (cells) => resolve({ ...file, ...cells }, { unit: ['none'] }).roles.features;
        const others = Object.keys(file).filter((name) => !name.startsWith('y_'));
        assert.deepEqual([featuresWith({ total: k }), featuresWith({ minutes: k })], [others, [...others, 'minutes']]);
      }
    });

  it('is a leak where it adds features to the grade of another leak', () => {
    for (const { features, latent, signal, cells, pick } of seeds.map(world)) {
      const [f, m] = [0, 1].map(() => cells(() => pick([1, 2, 3, 4, 5])));
      const r = above(latent, -2, -0.5, 0.5, 2);
      const rfm = { recency: latent, r, f, m, total: cells((row) => r[row] + f[row] + m[row]) };
      const file = { ...features, ...rfm, y_true: above(latent, 0), y_pred: above(signal, 0) };
      assert.deepEqual(resolve(file).roles.features, ['a', 'b', 'site', 'f', 'm']);
    }
  });

  it('is the cost of the mistakes only where its name says so', () => {
    for (const { features, classes, cells, uniform } of seeds.map(world)) {
      const amount = cells((row) => (classes.y_true[row] === classes.y_pred[row] ? 0 : round(1 + 90 * uniform())));
      const read = (name) => resolve({ ...features, ...classes, [name]: amount }, { unit: ['none'] });
      assert.match(reasonOf(read('business_cost'), 'business_cost'), /restates/);
      assert.ok(read('dropped_frames').roles.features.includes('dropped_frames'));
    }
  });

  it('is the score times a feature only where its name says so', () => {
    for (const { features, classes, score, cells, uniform } of seeds.map(world)) {
      const income = cells(() => round(20 + 100 * uniform()));
      const file = { ...features, ...classes, income, y_score: score };
      const [debt, expected_revenue] = [(own) => own, (own) => 1 - own].map((share) =>
        mapped(income, (value, row) => round(value * share(score[row]))),
      );
      const dataset = resolve({ ...file, debt, expected_revenue }, { unit: ['none'] });
      assert.match(reasonOf(dataset, 'expected_revenue'), /restates/);
      assert.deepEqual(dataset.roles.features.slice(-2), ['income', 'debt']);
    }
  });

  it('is a leak with another, where the class says which of the two is more', () => {
    for (const { features, signal, noisy } of seeds.map(world)) {
      const goals = (side) =>
        noisy(signal, 4).map((value, row) =>
          Math.max(0, Math.round(2 + (value - signal[row] + side * signal[row]) / 3)),
        );
      const [k, l] = [goals(1), goals(-1)];
      const wins = {
        y_true: k.map((own, row) => +(own > l[row])),
        y_score: signal.map((value) => sigmoid(value / 2 - 0.3)),
      };
      const results = {
        y_true: k.map((own, row) => 'LDW'[1 + Math.sign(own - l[row])]),
        y_pred: above(signal, -0.3, 0.3).map((code) => 'LDW'[code]),
      };
      for (const outputs of [wins, results])
        assert.deepEqual(resolve({ ...features, k, l, ...outputs }).roles.features, ['a', 'b', 'site']);
    }
  });

  // prettier-ignore
  const inputs = {
    'whose passing another is the class, where the model blurs both': ({ cells, normal, noisy }) => {
      const [k, l] = [cells(normal), cells(normal)];
      const lead = mapped(k, (value, row) => value - l[row]);
      return { k, l, y_true: above(lead, 0), y_score: noisy(lead, 0.5).map(sigmoid) };
    },
    'whose passing another is the class, where the model fails if it is high': ({ cells, uniform }) => {
      const [k, l] = [cells(uniform), cells(uniform)];
      const y_true = mapped(k, (value, row) => +(value > l[row]));
      return { k, l, y_true, y_pred: mapped(y_true, (code, row) => (uniform() < (k[row] > 0.8 ? 0.6 : 0.03) ? 1 - code : code)) };
    },
    'that adds to the truth a lump which the model overlooks': ({ cells, uniform, amounts, pick, site }) => {
      const [lump, share] = [pick([50, 60, 70, 80]), pick([0.02, 0.1, 0.5])];
      const k = cells(() => +(uniform() < share));
      const [before, y_pred] = [0, 1].map(() => mapped(amounts.y_pred, (value) => 8 * value + 4 * uniform()));
      return { k, before, y_true: mapped(amounts.y_true, (value, row) => value + 7 * amounts.y_pred[row] + lump * k[row]), y_pred: mapped(y_pred, (value, row) => value + 40 * site[row]) };
    },
    'that shifts the truth just clear of the other rows': ({ cells, uniform, amounts }) => {
      const k = cells(() => +(uniform() < 0.3));
      return { ...amounts, k, y_true: mapped(amounts.y_true, (value, row) => value + 65 * k[row]) };
    },
    'that was cut from a part of the truth which is an input too': ({ cells, uniform, noisy }) => {
      const [base, extra] = [cells(() => 10 + 50 * uniform()), cells(() => 10 + 50 * uniform())];
      const y_true = mapped(base, (value, row) => value + extra[row]);
      return { base, extra, k: above(extra, 35), y_true, y_pred: noisy(mapped(y_true, (value, row) => value - (extra[row] > 35 && base[row] > 35 ? 20 : 0)), 2) };
    },
    'without which the model is always wrong': ({ classes, cells, uniform }) => ({ ...classes, k: cells((row) => (classes.y_true[row] === classes.y_pred[row] ? uniform() : null)) }),
    'that is 0 on every right row, and on many wrong ones': ({ classes, cells, uniform }) => ({ ...classes, k: cells((row) => (classes.y_true[row] !== classes.y_pred[row] && uniform() < 0.6 ? uniform() : 0)) }),
    'that the model has or lacks as it says yes or no': ({ classes, cells, uniform }) => ({ ...classes, k: cells((row) => (classes.y_pred[row] || uniform() < 0.02 ? uniform() : 0)) }),
    'whose sign decides every error': ({ classes, cells, normal }) => {
      const k = cells(() => Math.round(5 * normal()) - 4);
      return { k, y_true: classes.y_true, y_pred: mapped(classes.y_true, (code, row) => (k[row] > 0 ? 1 - code : code)) };
    },
    ...Object.fromEntries(Object.entries({ product: (k, l) => k * l, ratio: (k, l) => k / l }).flatMap(([title, make]) => [
      [`whose ${title} with another the error is`, ({ amounts: { y_pred }, cells, uniform }) => {
        const [k, l] = [0, 1].map(() => cells(() => round(1 + 20 * uniform())));
        return { k, l, y_pred, y_true: mapped(y_pred, (value, row) => value + make(k[row], l[row])) };
      }],
      [`whose ${title} with an unrelated one the score is`, ({ cells, uniform }) => {
        const [k, l] = [0, 1].map(() => cells(() => round(1 + 2 * uniform())));
        const y_score = cells((row) => round(make(k[row], l[row]) / Math.max(make(3, 3), make(3, 1)), 4));
        return { k, l, y_true: mapped(y_score, (share) => +(uniform() < share)), y_score };
      }],
    ])),
    'that is called a difference, and all but decides the score': ({ classes, score, signal, noisy }) => ({ ...classes, y_score: score, elo_diff: noisy(signal, 0.2) }),
    'that is called a difference, and decides the score': ({ classes, score, signal }) => ({ ...classes, y_score: score, rating_delta: mapped(signal, (value) => 170 * value) }),
    'whose ratio to another the score is': ({ cells, uniform }) => {
      const views = cells(() => Math.round(200 + 800 * uniform()));
      const k = mapped(views, (count) => Math.round(count * uniform()));
      const y_score = mapped(k, (count, row) => count / views[row]);
      return { k, views, y_true: mapped(y_score, (share) => +(uniform() < share)), y_score };
    },
    'that decides the truth, where the model fails far from the cut': ({ cells, uniform, site }) => {
      const k = cells(uniform);
      return { k, y_true: above(k, 0.5), y_pred: mapped(k, (value, row) => +(value > 0.5 !== uniform() < (value > 0.8 && site[row] < 2 ? 0.6 : 0.05))) };
    },
    'that the model cuts elsewhere': ({ latent }) => ({ k: latent, y_true: above(latent, 0), y_pred: above(latent, 0.7) }),
    'that the model cuts elsewhere at one site': ({ latent, site }) => ({ k: latent, y_true: above(latent, 0), y_pred: mapped(latent, (value, row) => +(value > (site[row] ? 0 : 1.5))) }),
    'that is a rate, and holds at face value': ({ cells, uniform, features }) => {
      const k = cells(uniform);
      const y_score = mapped(k, (rate, row) => sigmoid(Math.log(rate / (1 - rate)) + 0.5 * features.a[row]));
      return { k, y_true: mapped(y_score, (share) => +(uniform() < share)), y_score };
    },
    'that was scaled to run from 0 to 1': ({ classes, score, signal, noisy }) => ({ ...classes, y_score: score, k: mapped(noisy(signal, 0.6), (value) => (value + 9) / 18) }),
    'that counts the cycles until an engine fails': ({ cells, shuffled, noisy, normal }) => {
      const rows = shuffled(cells((row) => row));
      const [engine, k] = [mapped(rows, (row) => row % 30), mapped(rows, (row) => 1 + Math.floor(row / 30))];
      const lives = cells(() => Math.round(70 + 8 * normal()));
      const y_true = mapped(k, (cycle, row) => lives[engine[row]] - cycle);
      return { engine, k, y_true, y_pred: noisy(mapped(k, (cycle) => 70 - cycle), 3) };
    },
    'that counts the steps of a growth which the model underrates': ({ cells, noisy }) => {
      const [series, k] = [cells((row) => Math.floor(row / 40)), cells((row) => row % 40)];
      return { series, k, y_true: mapped(k, (step, row) => 9.1 * series[row] + 1.1 ** step), y_pred: noisy(mapped(k, (step, row) => 9.1 * series[row] + step / 2), 2) };
    },
    'that all but gives the truth, beside numbers that seldom repeat': ({ cells, normal, noisy, uniform }) => {
      const k = cells(normal);
      const codes = Object.fromEntries([1, 2, 3, 4, 5, 6].map((at) => [`n${at}`, cells(() => Math.floor(30000 * uniform()))]));
      const y_true = noisy(mapped(k, (value) => 50 + 10 * value), 1);
      return { k, ...codes, y_true, y_pred: noisy(cells(() => 50), 3) };
    },
    'whose sum with another the truth is, where the model fails if both are high': ({ cells, uniform, noisy }) => {
      const [k, l] = [cells(() => 10 + 50 * uniform()), cells(() => 10 + 50 * uniform())];
      const y_true = mapped(k, (value, row) => value + l[row]);
      return { k, l, y_true, y_pred: noisy(mapped(y_true, (value, row) => value - (k[row] > 35 && l[row] > 35 ? 20 : 0)), 2) };
    },
    'whose sum with two others the truth is, and that the model lacks': ({ cells, normal, noisy, features: { a, b } }) => {
      const k = cells(normal);
      const known = cells((row) => 50 + 3 * a[row] - 2 * b[row]);
      return { k, y_pred: noisy(known, 1), y_true: mapped(known, (value, row) => value + k[row]) };
    },
    'whose sum with two others the truth is, and that the model underrates': ({ cells, normal, noisy, features: { a, b } }) => {
      const k = cells(normal);
      const known = cells((row) => 50 + 3 * a[row] - 2 * b[row] + 2 * k[row]);
      return { k, y_pred: noisy(known, 1), y_true: mapped(known, (value, row) => value + k[row]) };
    },
    'of three levels that the model overlooks': ({ cells, pick, amounts, noisy }) => {
      const k = cells(() => pick([0, 1, 2]));
      return { k, y_true: mapped(amounts.y_true, (value, row) => value + 300 * k[row]), y_pred: noisy(amounts.y_pred, 1) };
    },
    "whose product with a group's rate the truth is": ({ cells, uniform, site }) => {
      const k = cells(() => 30 + 100 * uniform());
      const y_true = mapped(k, (area, row) => area * (20 + 3 * site[row]));
      return { k, y_true, y_pred: mapped(y_true, (price, row) => price * (k[row] > 100 ? 1.2 : 0.95 + 0.1 * uniform())) };
    },
  };
  for (const [title, make] of Object.entries(inputs))
    it(`is not an input ${title}`, () => {
      for (const seed of seedsFor(title)) {
        const own = world(seed);
        const file = { ...own.features, ...make(own) };
        assert.deepEqual(
          resolve(file, { unit: ['none'] }).roles.features,
          Object.keys(file).filter((name) => !name.startsWith('y_')),
          `seed ${seed}`,
        );
      }
    });
});

describe('how sure a model of many classes is', () => {
  const certaintiesOf = (byRow) => {
    const sorted = byRow.map((shares) => shares.toSorted((a, b) => b - a));
    return {
      top: sorted.map(([first]) => round(first, 4)),
      second: sorted.map((shares) => round(shares[1], 4)),
      margin: sorted.map(([first, second]) => round(first - second, 4)),
      entropy: sorted.map((shares) => round(-shares.length * mean(shares.map((p) => p * Math.log(p))), 4)),
    };
  };
  function files(seed) {
    const { features, truth, predicted, probabilities, byRow, normal, ...random } = multiclassCase(seed, 900, 5);
    const blurred = byRow
      .map((shares) => shares.map((share) => share * Math.exp(1.5 * normal())))
      .map((weights) => weights.map((weight) => weight / (5 * mean(weights))));
    const [own, other] = [byRow, blurred].map(certaintiesOf);
    const labels = { ...features, y_true: truth, y_pred: predicted };
    const shares = Object.fromEntries(probabilities.map((values, code) => [`proba_${code}`, values]));
    const rival = blurred.map((each) => each.indexOf(Math.max(...each)));
    return { ...random, own, other, rival, labels, shares };
  }

  // prettier-ignore
  const outputs = {
    'in several forms': ({ own }) => ({ confidence: own.top, max_prob: own.top, top2_prob: own.second, margin: own.margin, entropy: own.entropy }),
    "as another model's": ({ other }) => ({ confidence_b: other.top, xgb_margin: other.margin, entropy_v2: other.entropy, model2_score: other.top, score_v2: other.second }),
    "beside another model's labels": ({ other, rival }) => ({ pred_orion: rival, confidence_orion: other.top, margin_orion: other.margin, score_orion: other.top }),
  };
  for (const [title, make] of Object.entries(outputs))
    it(`is no feature ${title}`, () => {
      for (const file of seeds.map(files))
        for (const shares of [file.shares, {}])
          assert.deepEqual(resolve({ ...file.labels, ...shares, ...make(file) }).roles.features, featureNames);
    });

  it('is no feature under any name where the probabilities give it', () => {
    for (const { labels, shares, own } of seeds.map(files))
      assert.deepEqual(resolve({ ...labels, ...shares, h: own.entropy, gap: own.margin }).roles.features, featureNames);
  });

  it('is not a plain score, margin or risk on which the errors depend', () => {
    for (const { labels, cells, uniform } of seeds.map(files)) {
      const score = cells(uniform);
      const y_pred = labels.y_pred.map((code, row) => (score[row] > 0.85 ? (code + 1) % 5 : code));
      for (const name of ['score', 'margin', 'gini', 'risk_1'])
        assert.deepEqual(resolve({ ...labels, y_pred, [name]: score }).roles.features, [...featureNames, name]);
    }
  });

  it("is not a product's margin, a file's entropy, or the confidence of an earlier step", () => {
    for (const { labels, shares, other, cells, uniform } of seeds.map(files)) {
      const inputs = {
        margin: cells(uniform),
        entropy: other.entropy.map((bits) => 4 + bits),
        ocr_confidence: other.top,
      };
      const { features } = resolve({ ...labels, ...shares, ...inputs }).roles;
      assert.deepEqual(features, [...featureNames, ...Object.keys(inputs)]);
    }
  });
});

describe('a feature that is called target', () => {
  const followings = {
    copies: (target) => target,
    'follows with noise': (target, { noisy }) => noisy(target, 2),
    'follows with hardly any noise': (target, { noisy }) => noisy(target, 0.2),
    scales: (target) => target.map((quota) => 0.95 * quota),
    'adjusts by a feature': (target, { features }) => target.map((quota, row) => quota + 5 * features.a[row]),
  };
  for (const [title, follow] of Object.entries(followings))
    it(`is asked about where the model ${title}`, () => {
      for (const seed of seedsFor(title))
        for (const spread of [8, 40]) {
          const own = world(seed);
          const target = own.cells(() => 100 + 30 * own.normal());
          const prediction = follow(target, own);
          const file = { ...own.features, target, revenue: own.noisy(prediction, spread), prediction };
          assert.deepEqual(asked('truth', () => resolve(file)).slice(0, 2), ['revenue', 'target']);
        }
    });

  it('is asked about where the model copies its labels, or its amounts in a file with no truth', () => {
    const { features, classes, amounts } = world(1);
    const file = { ...features, target: classes.y_pred, renewed: classes.y_true, prediction: classes.y_pred };
    assert.equal(asked('truth', () => resolve(file))[1], 'renewed');
    asked('truth', () => resolve({ ...features, target: amounts.y_pred, prediction: amounts.y_pred }));
  });
  it("is the truth where it has noise of its own, also beside the day before's", () => {
    for (const seed of seeds) {
      const { features, amounts, noisy } = world(seed);
      const file = {
        ...features,
        target: amounts.y_true,
        prediction: amounts.y_pred,
        before: noisy(amounts.y_pred, 14),
      };
      assert.equal(resolve(file).roles.truth, 'target');
    }
  });
});

describe('a column that rises with the prediction, and has fewer digits', () => {
  function fileOf(seed, make) {
    const { features, cells, normal, noisy } = world(seed);
    const exact = cells(() => 12 + 5 * normal());
    const y_pred = exact.map(make);
    return { exact, file: { ...features, y_true: noisy(y_pred, 3), y_pred } };
  }
  const models = { 'a line': (temp) => 100 + 2.3 * temp, 'a curve': (temp) => 400 * Math.exp(-temp / 20) };
  for (const [title, make] of Object.entries(models))
    it(`stays where it is the only input of ${title}`, () => {
      for (const { exact, file } of seeds.map((seed) => fileOf(seed, make)))
        for (const digits of [0, 1]) {
          const temp = exact.map((value) => round(value, digits));
          assert.deepEqual(resolve({ ...file, temp }).roles.features, ['a', 'b', 'site', 'temp']);
        }
    });

  const products = {
    'in its own unit': Math.round,
    'as a countdown that stops': (value) => Math.round(Math.max(0, 140 - value)),
    'as centiles': (value, _, all) => Math.ceil((100 * place(value, all)) / all.length),
  };
  for (const [title, make] of Object.entries(products))
    it(`is a leak ${title}`, () => {
      for (const { file } of seeds.map((seed) => fileOf(seed, models['a line'])))
        assert.match(reasonOf(resolve({ ...file, k: file.y_pred.map(make) }), 'k') ?? 'kept', /restates/);
    });

  it('is a leak in any unit where other features explain the prediction', () => {
    for (const { features, amounts } of seeds.map(world)) {
      const k = amounts.y_pred.map((value) => Math.round(1.7 * value));
      assert.match(reasonOf(resolve({ ...features, ...amounts, k }), 'k') ?? 'kept', /restates/);
    }
  });
});

describe('another model under a name that says nothing', () => {
  const words = (signal) => above(signal, -1, 1).map((code) => ['elk', 'fox', 'owl'][code]);
  const outputs = {
    amounts: (signal) => signal.map((value) => round(100 + 10 * value)),
    'two classes': (signal) => above(signal, 0),
    words,
  };
  for (const [title, make] of Object.entries(outputs))
    it(`is offered for a comparison: ${title}`, () => {
      for (const { features, latent, signal, noisy } of seeds.map(world)) {
        const [y_pred, orion, vega] = [0, 1, 2].map(() => make(noisy(signal, 0.3)));
        const { roles } = resolve({ ...features, y_true: make(latent), y_pred, orion, vega });
        assert.deepEqual(
          [roles.features, roles.otherModels],
          [
            ['a', 'b', 'site'],
            ['orion', 'vega'],
          ],
        );
      }
    });

  it('is not a column that is named in ordinary words', () => {
    for (const make of Object.values(outputs)) {
      const { features, latent, signal, noisy } = world(1);
      const [y_pred, customer_selected] = [0, 1].map(() => make(noisy(signal, 0.3)));
      const { roles } = resolve({ ...features, y_true: make(latent), y_pred, customer_selected });
      assert.ok(roles.features.includes('customer_selected'));
    }
  });

  // prettier-ignore
  const lookalikes = {
    'an estimate that the model is given': ({ signal, noisy }) => {
      const k = noisy(signal, 1.5).map((value) => 100 + 10 * value);
      const y_pred = mapped(k, (value, row) => 0.9 * value + 10 + signal[row]);
      return { k, y_pred, y_true: noisy(y_pred, 12) };
    },
    'the same amount a day earlier': ({ latent, signal, noisy }) => ({ y_true: latent, y_pred: signal, k: noisy(signal, 1) }),
    "the opening price of a day": ({ cells, normal, noisy }) => {
      let price = 100;
      const k = cells(() => (price += normal()));
      return { k, y_true: noisy(k, 1), y_pred: noisy(k, 0.5) };
    },
    "the mean truth of a row's group": ({ amounts, groupMeans, features: { a, b } }) => ({ ...amounts, k: groupMeans(amounts.y_true, mapped(a, (value, row) => `${Math.round(value)} ${Math.round(b[row])}`)) }),
    'a flag that the model leans on': ({ features: { a }, cells, uniform }) => {
      const k = cells((row) => +(uniform() < sigmoid(a[row])));
      const y_pred = mapped(k, (flag, row) => +(4 * flag + a[row] > 2.5));
      return { k, y_pred, y_true: mapped(y_pred, (code) => (uniform() < 0.2 ? 1 - code : code)) };
    },
  };
  for (const [title, make] of Object.entries(lookalikes))
    it(`is not ${title}`, () => {
      for (const own of seeds.map(world))
        assert.ok(resolve({ ...own.features, ...make(own) }, { unit: ['none'] }).roles.features.includes('k'));
    });
});
