import assert from 'node:assert/strict';
import { asked, mean, randomSource, reasonOf, resolve, round } from './fixtures';

const seeds = Array.from({ length: Number(process.env.RUNS ?? 3) }, (_, at) => at + Number(process.env.SEED ?? 1));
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
    "another model's probability": ({ classes, score, signal, noisy }) => ({ ...classes, y_score: score, k: noisy(signal, 0.6).map(sigmoid) }),
    'the same, of the other class and beside labels alone': ({ classes, signal, noisy }) => ({ ...classes, k: noisy(signal, 0.5).map((logit) => sigmoid(-logit)) }),
  };
  for (const [title, make] of Object.entries(leaks))
    it(`is a leak: ${title}`, () => {
      for (const seed of seeds) {
        const own = world(seed);
        const dataset = resolve({ ...own.features, ...make(own) }, { unit: ['none'] });
        assert.match(reasonOf(dataset, 'k') ?? `a feature with seed ${seed}`, /restates/);
        assert.deepEqual(dataset.roles.features.slice(0, 3), ['a', 'b', 'site']);
      }
    });

  // prettier-ignore
  const inputs = {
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
    "whose product with a group's rate the truth is": ({ cells, uniform, site }) => {
      const k = cells(() => 30 + 100 * uniform());
      const y_true = mapped(k, (area, row) => area * (20 + 3 * site[row]));
      return { k, y_true, y_pred: mapped(y_true, (price, row) => price * (k[row] > 100 ? 1.2 : 0.95 + 0.1 * uniform())) };
    },
  };
  for (const [title, make] of Object.entries(inputs))
    it(`is not an input ${title}`, () => {
      for (const seed of seeds) {
        const own = world(seed);
        assert.deepEqual(
          resolve({ ...own.features, ...make(own) }).roles.features,
          ['a', 'b', 'site', 'k'],
          `seed ${seed}`,
        );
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
      for (const seed of seeds)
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
