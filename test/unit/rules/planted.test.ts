import assert from 'node:assert/strict';
import { describeConditions } from '../../../src/model/notation';
import { isUnreal, mine, names, shareOf, simulate } from './datasets';

const isIncorrect = (rule) => rule.learned === 'incorrectly';
const inRegion = (rule) => names(rule, 'region', 'r0');

/** The truth is 100 times the level, plus noise. */
function regression(predict, { levels = 5, noise = 5, rows = 6000 } = {}) {
  return simulate(rows, (draw, row) => {
    const [level, region] = [draw.below(levels), `r${draw.below(8)}`];
    const truth = 100 * level + noise * draw.normal();
    const isTest = row % 4 === 0;
    return {
      level,
      region,
      other: draw.uniform(),
      truth,
      isTest,
      predicted: predict({ level, region, truth, isTest }, draw),
    };
  });
}

describe('rules of a regression', () => {
  it('calls no rule of a perfect model unreal, incorrect or overfit, and finds nothing missed', () => {
    const { rules, missed } = mine(regression(({ truth }) => truth, { noise: 30 }));
    assert.ok(rules.length >= 5);
    assert.deepEqual(
      rules.filter((rule) => isUnreal(rule) || isIncorrect(rule) || rule.overfit),
      [],
    );
    assert.deepEqual(missed, []);
  });

  it('flags one spurious region as unreal and shifted, and leaves the other rules real', () => {
    const { rules } = mine(regression(({ level, region }) => (region === 'r0' ? 400 : 100 * level)));
    const unreal = rules.filter(isUnreal);
    assert.deepEqual(
      unreal.map((rule) => [describeConditions(rule.conditions), rule.cause, rule.learned]),
      [['region = r0', 'shifted', 'incorrectly']],
    );
    assert.ok(rules.length > 20);
  });

  it('blames scatter where the model is right on average', () => {
    const { rules } = mine(regression(({ level }) => 100 * level, { noise: 150 }));
    assert.deepEqual(rules.map(({ cause }) => cause).sort(), ['scatter', 'scatter', 'scatter', undefined, undefined]);
  });

  it('flags a model that is wrong everywhere, which the z-score reading cannot', () => {
    const data = regression(({ level }) => 100 * ((level + 2) % 5));
    assert.equal(
      shareOf(mine(data).rules, (rule) => rule.cause === 'shifted' && isIncorrect(rule)),
      1,
    );
    assert.equal(shareOf(mine(data, { classify: 'zscore' }).rules, isUnreal), 0);
  });

  it('classifies two rules, or one, rightly', () => {
    const verdicts = (predict, options) =>
      mine(regression(predict, { levels: 2 }), { bins: 2, ...options }).rules.map(
        ({ pattern, learned }) => `${pattern} ${learned}`,
      );
    assert.deepEqual(
      verdicts(({ level }) => 100 * level),
      ['real correctly', 'real correctly'],
    );
    assert.deepEqual(
      verdicts(({ level }) => 100 - 100 * level),
      ['unreal incorrectly', 'unreal incorrectly'],
    );
    const single = (truthOf) => {
      const data = simulate(1000, (_, row) => ({
        flag: row % 4 ? null : 'on',
        predicted: row % 4 ? 0 : 9,
        truth: truthOf(row),
      }));
      return mine(data).rules.map(({ pattern, learned }) => `${pattern} ${learned}`);
    };
    assert.deepEqual(
      single((row) => (row % 4 ? 0 : 9)),
      ['real correctly'],
    );
    assert.deepEqual(
      single((row) => (row % 4 ? 1 : 0)),
      ['unreal incorrectly'],
    );
  });

  it('lists the pattern that the model missed', () => {
    const { missed } = mine(regression(({ level }, draw) => 100 * (level === 2 ? draw.below(5) : level)));
    assert.deepEqual(
      missed.map(({ conditions, bin }) => [describeConditions(conditions), bin]),
      [['level = 2', 2]],
    );
  });

  it('marks only the rule whose test error is higher', () => {
    const { rules } = mine(
      regression(({ level, truth, isTest }, draw) => truth + draw.normal() * (isTest && level === 3 ? 6 : 2)),
    );
    assert.deepEqual(
      rules.filter(({ overfit }) => overfit).map(({ conditions }) => describeConditions(conditions)),
      ['level = 3'],
    );
  });
});

/** A row's class is that of its group with probability `rightIn(region)`, and else any other. */
function classification(classes, rightIn, predict = ({ group }) => group, rows = 20_000) {
  const data = simulate(rows, (draw) => {
    const [group, region] = [draw.below(classes), `r${draw.below(4)}`];
    const truth = draw.uniform() < rightIn(region) ? group : (group + 1 + draw.below(classes - 1)) % classes;
    return { group: `g${group}`, region, truth, predicted: predict({ group, region }, draw) };
  });
  return mine({ ...data, classes }, { support: 0.1 / classes });
}

describe('rules of a classifier', () => {
  for (const [classes, accuracy] of [
    [2, 0.52],
    [3, 0.4],
    [10, 0.15],
    [10, 0.3],
    [200, 0.1],
  ]) {
    it(`accuses no honest model that gets ${accuracy} of ${classes} classes right`, () => {
      const { rules, missed } = classification(classes, () => accuracy);
      assert.equal(rules.length, classes);
      assert.deepEqual([rules.filter(isUnreal), rules.filter(isIncorrect), missed], [[], [], []]);
    });
  }

  for (const [classes, accuracy] of [
    [2, 0.6],
    [3, 0.5],
    [10, 0.4],
    [10, 0.95],
  ]) {
    it(`accuses such a model (${accuracy} of ${classes}) just where it picks the wrong class`, () => {
      const predict = ({ group, region }) => (region === 'r0' ? (group + 1) % classes : group);
      const { rules } = classification(classes, () => accuracy, predict);
      assert.equal(shareOf(rules.filter(inRegion), isUnreal), 1);
      assert.equal(
        shareOf(
          rules.filter((rule) => !inRegion(rule)),
          isUnreal,
        ),
        0,
      );
    });
  }

  it('accuses a fixed answer in a region where every class occurs', () => {
    const { rules } = classification(
      10,
      () => 0.9,
      ({ group, region }) => (region === 'r0' ? 3 : group),
    );
    assert.deepEqual(
      rules.filter(isUnreal).map(({ conditions, cause }) => [describeConditions(conditions), cause]),
      [['region = r0', 'shifted']],
    );
  });

  it('takes the best guess in a hard region of an easy task as real, though incorrectly learned', () => {
    const data = simulate(20_000, (draw) => {
      const group = draw.below(10);
      const isHard = draw.uniform() < 0.1;
      const truth = isHard ? (draw.uniform() < 0.2 ? 0 : draw.below(10)) : group;
      return { group: isHard ? 'hard' : `g${group}`, truth, predicted: isHard ? 0 : group };
    });
    const { rules } = mine({ ...data, classes: 10 });
    assert.deepEqual(rules.filter(isUnreal), []);
    assert.deepEqual(
      rules.filter(isIncorrect).map(({ conditions }) => describeConditions(conditions)),
      ['group = hard'],
    );
  });

  it('tells an alert for a rare class that is right one time in four from one that is no better than chance', () => {
    const data = simulate(40_000, (draw) => {
      const group = draw.below(20);
      return { group: `g${group}`, truth: +(draw.uniform() < (group < 2 ? 0.25 : 0.02)), predicted: +(group < 3) };
    });
    const { rules } = mine({ ...data, classes: 2 });
    assert.deepEqual(
      rules.filter(isUnreal).map(({ conditions }) => describeConditions(conditions)),
      ['group = g2'],
    );
  });

  it('flags a model that is wrong everywhere', () => {
    for (const classes of [2, 5, 20]) {
      const { rules } = classification(
        classes,
        () => 0.9,
        ({ group }) => (group + 1) % classes,
      );
      assert.equal(
        shareOf(rules, (rule) => isUnreal(rule) && isIncorrect(rule)),
        1,
      );
    }
  });

  it('reports no missed pattern where the truth is noise', () => {
    const data = simulate(800, (draw) => {
      const features = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`x${index}`, draw.below(3)]));
      return { ...features, truth: draw.below(2), predicted: +(features.x0 === 0) };
    });
    assert.deepEqual(mine({ ...data, classes: 2 }).missed, []);
  });
});

describe('suspect rules', () => {
  it('are unreal where the test rows contradict them, and come first', () => {
    const { rules, covering } = mine({
      classes: 2,
      ...simulate(4000, (draw, row) => {
        const [region, isTest] = [`r${draw.below(4)}`, row % 2 === 0];
        const predicted = +(region < 'r2');
        return {
          region,
          predicted,
          isTest,
          truth: predicted ^ +(draw.uniform() < (isTest && region === 'r0' ? 0.96 : 0.04)),
        };
      }),
    });
    assert.deepEqual(
      rules.map((rule) => [inRegion(rule), rule.pattern, rule.unrealOn]),
      [[true, 'unreal', 'test'], ...Array(3).fill([false, 'real', undefined])],
    );
    for (const { rule, addedShare } of covering) assert.equal(addedShare, rules[rule].rows / 2000);
  });

  it('are unreal where the truth lies outside their range on average, though often in it', () => {
    const { rules } = mine(
      simulate(6000, (draw) => {
        const region = `r${draw.below(5)}`;
        const predicted = 100 * region[1];
        return { region, predicted, truth: predicted + (region === 'r0' && draw.uniform() < 0.3 ? 250 : 0) };
      }),
    );
    assert.deepEqual(
      rules.filter(isUnreal).map((rule) => [inRegion(rule), rule.cause, rule.train.confidence.truth > 0.6]),
      [[true, 'shifted', true]],
    );
  });

  it('say whether a large error is a fault or hard rows', () => {
    const { rules } = mine(
      simulate(12_000, (draw) => {
        const level = draw.below(5);
        const predicted = 100 * level + 10 * draw.uniform();
        return { level, predicted, truth: predicted + (level === 2 ? 40 : 0) + (level === 4 ? 50 : 5) * draw.normal() };
      }),
    );
    assert.deepEqual(
      rules.filter(isIncorrect).map(({ bin, errorKind }) => [bin, errorKind]),
      [
        [2, 'fault'],
        [4, 'hard'],
      ],
    );
  });
});
