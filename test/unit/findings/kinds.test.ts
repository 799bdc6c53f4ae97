import assert from 'node:assert/strict';
import { Draws } from '../../../bench/draws';
import { binomial } from '../../../src/engine/measures/expectation/distributions';
import { matchRows } from '../../../src/engine/table/match-rows';
import { describeConditions } from '../../../src/model/notation';
import { auditTable } from '../../support/audit-table';
import { generated } from '../../support/generated';
import { tableOf } from '../../support/tables';
import { assertClose } from '../roles/fixtures';

const chanceOf = (logit) => 1 / (1 + Math.exp(-logit));
const isPlanted = ({ plan, age }) => plan === 'b' && age > 55;
const planted = 'plan = b and age > 55';
const sorted = (conditions) => conditions.toSorted((left, right) => right.column.localeCompare(left.column));
const failing = ({ findings }) =>
  findings
    .filter(({ kind }) => kind !== 'hard')
    .map(({ kind, conditions }) => `${kind}: ${describeConditions(sorted(conditions))}`);

/** The model says `said(logit)`, and the truth follows `real(logit, row)`. */
const scorer =
  ({ base = -1, said = chanceOf, real = (logit) => logit } = {}) =>
  (row, draws) => {
    const logit = base + 1.5 * row.noise;
    return {
      y_true: Number(draws.chance(chanceOf(real(logit, row)))),
      y_pred: Number(logit > 0),
      y_score: said(logit),
    };
  };
const shifted = (by) => (logit, row) => logit + (isPlanted(row) ? by : 0);

const pricer =
  (factorOf, spreadOf = () => 0.15) =>
  (row, draws) => {
    const price = 3 * row.income;
    return { y_true: price * factorOf(row) * Math.exp(draws.normal(0, spreadOf(row))), y_pred: price };
  };

function poissonDraw(draws, mean) {
  let count = 0;
  for (let product = draws.uniform(); product > Math.exp(-mean); product *= draws.uniform()) count++;
  return count;
}

/** Four classes; `weights` distort what the model says, and `boostOf` adds to the true logit of the last. */
const classes =
  (boostOf, weights = [1, 1, 1, 1]) =>
  (row, draws) => {
    const odds = [row.noise, -row.noise, (row.income - 55_000) / 25_000, 0].map((logit) => Math.exp(1.3 * logit));
    const said = odds.map((own, code) => own * weights[code]);
    const truth = draws.weighted(
      Object.fromEntries(odds.map((own, code) => [`k${code}`, own * Math.exp(code === 3 ? boostOf(row) : 0)])),
    );
    const total = said.reduce((sum, own) => sum + own);
    return {
      y_true: truth,
      y_pred: `k${said.indexOf(Math.max(...said))}`,
      ...Object.fromEntries(said.map((own, code) => [`prob_k${code}`, own / total])),
    };
  };

describe('faults', () => {
  it('come before hard rows, with what was predicted, what happened and what a correction saves', () => {
    const table = generated(20_000, scorer({ real: shifted(1.3) }));
    const audit = auditTable(table);
    assert.deepEqual(failing(audit), [`fault: ${planted}`]);
    const [{ fault, conditions, rows, sentence, advice }, hard] = audit.findings;
    const [truth, , score] = table.columns.slice(-3).map(({ values }) => values);
    const inside = matchRows(table, conditions);
    assert.equal(fault.rows, rows);
    assertClose(fault.predicted, inside.tally(score).sum / rows);
    assertClose(fault.observed, inside.tally(truth).sum / rows);
    const gainOf = (said) => binomial.divergence(chanceOf(binomial.link(said) + 1.3), said);
    assertClose(fault.saving / inside.tally(score.map(gainOf)).sum, 1, 0.25);
    assert.match(sentence, /^The model under-predicts y_true = 1 where .*: it predicts \d\d% and \d\d% occur; /);
    assert.match(advice, /training labels/);
    assert.deepEqual([hard.kind, hard.conditions[0].column], ['hard', 'noise']);
    assertClose(hard.expected / hard.value, 1, 0.1);
  });

  it('are found in either direction, in a rare event, and in a score that is no probability', () => {
    const models = [
      scorer({ real: shifted(-1.3) }),
      scorer({ base: -5, real: shifted(1.3) }),
      scorer({ real: shifted(1.3), said: (logit) => Math.max(1, Math.min(10, Math.round(6 + 1.5 * logit))) }),
    ];
    const faults = models.map((model) => {
      const audit = auditTable(generated(40_000, model), { score: 'y_score' });
      assert.deepEqual(failing(audit), [`fault: ${planted}`]);
      return audit.findings[0].fault;
    });
    assert.deepEqual(
      faults.map(({ shape, isImplied = false }) => [shape, isImplied]),
      [
        ['high', false],
        ['low', false],
        ['low', true],
      ],
    );
  });

  it('are found where the scores are right on average but mean nothing', () => {
    const model = scorer({ base: 0, real: (logit, row) => (isPlanted(row) ? 0 : logit) });
    const audit = auditTable(generated(20_000, model));
    assert.deepEqual(failing(audit), [`fault: ${planted}`]);
    const { shape, halves } = audit.findings[0].fault;
    assert.equal(shape, 'extreme');
    assert.ok(
      halves[0].predicted < 0.3 &&
        halves[1].predicted > 0.7 &&
        halves.every(({ observed }) => Math.abs(observed - 0.5) < 0.06),
    );
  });

  it('are found in prices, counts and many classes', () => {
    const counts = (row, draws) => {
      const mean = 0.1 * Math.exp(0.5 * row.noise);
      return { y_true: poissonDraw(draws, mean * (isPlanted(row) ? 2 : 1)), y_pred: mean };
    };
    const faults = [
      pricer((row) => (isPlanted(row) ? 0.8 : 1)),
      counts,
      classes((row) => (isPlanted(row) ? 1.3 : 0)),
    ].map((model) => {
      const audit = auditTable(generated(25_000, model), model === counts ? { task: 'regression' } : {});
      assert.deepEqual(failing(audit), [`fault: ${planted}`]);
      const { of, label, shape, loss } = audit.findings[0].fault;
      return [label ?? of, shape, loss];
    });
    assert.deepEqual(faults, [
      ['number', 'high', 'squared error'],
      ['count', 'low', 'Poisson deviance'],
      ['k3', 'low', 'log loss'],
    ]);
  });

  it('are not hidden by class weights, by a wild prediction or by a larger fault', () => {
    const weighted = scorer({ said: (logit) => chanceOf(logit + 1.3), real: shifted(1.3) });
    assert.deepEqual(failing(auditTable(generated(20_000, weighted))), [`fault: ${planted}`]);
    const wild = generated(
      8000,
      pricer((row) => (isPlanted(row) ? 0.8 : 1)),
    );
    wild.columns.at(-1).values[0] = 1e9;
    assert.deepEqual(failing(auditTable(wild)), [`fault: ${planted}`]);
    const two = generated(
      8000,
      pricer((row) => (row.plan === 'a' ? 2 : isPlanted(row) ? 1.1 : 1)),
    );
    assert.deepEqual(failing(auditTable(two)), ['fault: plan = a', `fault: ${planted}`]);
  });

  it('are found in a group whose predictions are unlike all others', () => {
    const risky = (row, draws) => {
      const score = (row.plan === 'b' && row.age > 55 ? 0.45 : 0.05) * (0.8 + 0.4 * draws.uniform());
      return { y_true: Number(draws.chance(isPlanted(row) ? 0.9 : score)), y_score: score };
    };
    const fallback = (row, draws) => ({ ...pricer(() => 1)(row, draws), ...(isPlanted(row) && { y_pred: 0 }) });
    for (const model of [risky, fallback]) {
      const audit = auditTable(generated(10_000, model));
      assert.deepEqual([failing(audit), audit.remarks], [[`fault: ${planted}`], []]);
    }
  });

  it('are found where every score is the same, and scores that run against the truth are not believed', () => {
    const constant = (row, draws) => ({
      y_true: Number(draws.chance(isPlanted(row) ? 0.8 : 0.4)),
      y_pred: 0,
      y_score: 0.4,
    });
    assert.deepEqual(failing(auditTable(generated(8000, constant), { score: 'y_score' })), [`fault: ${planted}`]);
    const inverted = auditTable(generated(8000, scorer({ base: 0, real: (logit) => -logit })));
    assert.match(inverted.remarks[0], /does not rise with the model's scores/);
    assert.ok(failing(inverted).length > 0);
  });

  it('keep their figures beside one wild value', () => {
    const savingWith = (column) => {
      const table = generated(
        8000,
        pricer((row) => (isPlanted(row) ? 0.8 : 1)),
      );
      if (column)
        table.columns.at(column).values[matchRows(table, [{ column: 'plan', in: ['b'] }]).indices()[0]] = 1e10;
      const audit = auditTable(table);
      assert.deepEqual(failing(audit), [`fault: ${planted}`]);
      return audit.findings[0].fault.savingShare;
    };
    for (const column of [-1, -2]) assertClose(savingWith(column), savingWith(), 0.01);
  });

  it('blame the many where the few are right', () => {
    const table = generated(10_000, scorer({ real: (logit, { age }) => logit + (age > 35 ? 1.5 : 0) }));
    assert.deepEqual(failing(auditTable(table)), ['fault: age > 35']);
    const offset = generated(8000, ({ plan, noise }, draws) => ({
      y_true: draws.normal(100 + 20 * noise, 5),
      y_pred: 100 + 20 * noise + (plan === 'a' ? 0 : 15),
    }));
    assert.deepEqual(failing(auditTable(offset)), ['fault: plan ≠ a']);
  });
});

describe('a model that cannot be improved in any subgroup', () => {
  it('fails the gate in few audits', () => {
    const models = [
      scorer(),
      scorer({ base: -4 }),
      scorer({ said: (logit) => chanceOf(logit + 2) }),
      pricer(() => 1),
      classes(() => 0, [1, 5, 1, 3]),
    ];
    const audits = Array.from({ length: 100 }, (_, seed) =>
      auditTable(generated(1500, models[seed % 5], seed), { top: 1 }),
    );
    assert.ok(audits.filter((audit) => failing(audit).length > 0).length <= 5);
    assert.ok(audits.filter(({ findings }) => findings.length > 0).length > 60);
  });

  it('is told once that it is off overall, or bent', () => {
    const remarksOn = (model) => {
      const audit = auditTable(generated(30_000, model, 2));
      assert.deepEqual(failing(audit), []);
      return audit.remarks.join('\n');
    };
    assert.equal(remarksOn(scorer()), '');
    assert.match(
      remarksOn(scorer({ said: (logit) => chanceOf(logit + 2) })),
      /^The model over-predicts y_true = 1 overall[^\n]*$/,
    );
    assert.match(remarksOn(pricer(() => 1.3)), /^The model under-predicts y_true overall[^\n]*$/);
    const bent = (row, draws) => {
      const logit = -1 + row.noise + (row.age - 48) / 15;
      return {
        y_true: Number(draws.chance(0.08 + 0.92 * chanceOf(logit + (logit > 0 ? logit : 0)))),
        y_score: chanceOf(logit),
      };
    };
    assert.match(remarksOn(bent), /off on all rows alike/);
  });

  it('leads with the figures of a rare class, and says that it never predicts it', () => {
    const table = generated(
      1500,
      scorer({ base: -7, said: (logit) => Number(chanceOf(logit).toPrecision(1)), real: (logit) => logit + 3 }),
    );
    const { rareEvents, remarks } = auditTable(table);
    const [truth, , score] = table.columns.slice(-3).map(({ values }) => [...values]);
    const [events, others] = [1, 0].map((label) => score.filter((_, row) => truth[row] === label));
    const meanOver = (values, term) => values.reduce((sum, value) => sum + term(value), 0) / values.length;
    assertClose(
      rareEvents.auc,
      meanOver(events, (own) => meanOver(others, (other) => (own > other ? 1 : own === other ? 0.5 : 0))),
    );
    assertClose(
      rareEvents.prAuc,
      meanOver(
        events,
        (own) => events.filter((other) => other >= own).length / score.filter((other) => other >= own).length,
      ),
    );
    assert.deepEqual([rareEvents.recall, rareEvents.precision], [0, null]);
    assert.match(remarks[0], /predicts 0 for every row/);
  });
});

describe('a few rows that are predicted as 0', () => {
  it('are a fault, though they fill the lowest band of predictions', () => {
    const isBroken = ({ income }) => income > 50_000 && income <= 50_500;
    const table = generated(3000, (row, draws) => {
      const level = 200 + 4 * row.age + 40 * row.noise;
      return { y_true: level * (1 + draws.normal(0, 0.07)), y_pred: isBroken(row) ? 0 : level };
    });
    const [{ kind, rows, fault }] = auditTable(table, { top: 1 }).findings;
    assert.deepEqual([kind, fault.predicted, rows < 20], ['fault', 0, true]);
  });
});

describe('unexplained findings', () => {
  it('are rows that are noisier than their predictions say, or any finding on labels alone', () => {
    const noisy = auditTable(
      generated(
        8000,
        pricer(
          () => 1,
          (row) => (isPlanted(row) ? 0.15 : 0.05),
        ),
      ),
    );
    assert.deepEqual(failing(noisy), [`unexplained: ${planted}`]);
    assert.ok(noisy.findings[0].value > 2 * noisy.findings[0].expected);
    const labels = auditTable(
      generated(8000, (row, draws) => ({
        y_true: Number(draws.chance(isPlanted(row) ? 0.1 : 0.5)),
        y_pred: Number(draws.chance(0.9)),
      })),
    );
    assert.deepEqual(failing(labels), [`unexplained: ${planted}`]);
    assert.match(labels.findings[0].advice, /Save the model's probabilities/);
  });
});

describe('hard rows', () => {
  it('are not set against the other rows less a worse group that is no finding', () => {
    const draws = new Draws(106);
    const site = Array.from({ length: 300 }, (_, row) => 'abcdef'[row % 6]);
    const y_pred = site.map((own) => (({ a: 150, c: 120 })[own] ?? 100) + draws.normal(0, 8));
    const y_true = y_pred.map(
      (said, row) => said + draws.normal(0, { a: 2.5, b: 4, c: 7 }[site[row]] ?? 1) * (draws.chance(0.2) ? 4 : 1),
    );
    const { findings } = auditTable(tableOf({ site, y_pred, y_true }));
    const unfounded = findings.filter(({ value, rest, apart }) => !apart && value < rest.value);
    assert.deepEqual(unfounded, []);
  });
});

describe('nothing large hides:', () => {
  const labelled = (errorRateOf) => (row, draws) => {
    const truth = Number(draws.chance(0.5));
    return { y_true: truth, y_pred: draws.chance(errorRateOf(row)) ? 1 - truth : truth };
  };

  it('a group of 0.2% that is nearly always wrong is found with its own bounds, unless a support is given', () => {
    for (const rowCount of [30_000, 300_000]) {
      const table = generated(
        rowCount,
        labelled(({ income }) => (income > 61_230 && income <= 61_410 ? 0.95 : 0.1)),
      );
      const inside = matchRows(table, [{ column: 'income', gt: 61_230, le: 61_410 }]);
      const { findings } = auditTable(table);
      assert.equal(findings.length, 1);
      assert.ok(matchRows(table, findings[0].conditions).jaccard(inside) > 0.9, findings[0].sentence);
      assert.ok(auditTable(table, { support: 0.01 }).findings.every(({ rows }) => rows >= rowCount / 100));
    }
  });

  it('a tall table shows a large fault in its sample, and a small one on all its rows', () => {
    const isSmall = ({ income }) => income > 99_950;
    const table = generated(200_000, (row, draws) => {
      const own = scorer({ real: shifted(1.3) })(row, draws);
      return isSmall(row) && !isPlanted(row) ? { ...own, y_true: +draws.chance(0.75) } : own;
    });
    assert.deepEqual(
      failing(auditTable(table, { top: 1 })).map((said) => said.replace(/99,9\d\d/, '99,950')),
      [`fault: ${planted}`, 'fault: income > 99,950'],
    );
  });

  it('a small group whose labels overrule their scores is found beside hard rows', () => {
    const overruled = (row, draws) => {
      const own = scorer()({ noise: 0.7 * row.noise + (row.age - 48) / 25 + (row.plan === 'a') }, draws);
      return row.income > 99_800 ? { ...own, y_pred: 1 - own.y_true } : own;
    };
    assert.deepEqual(failing(auditTable(generated(30_000, overruled))), ['unexplained: income > 99,800']);
  });

  it("the model's only input stays a feature, and so does one that decides every error", () => {
    const ofIncome = (row, draws) => ({
      y_true: row.income + (row.income > 80_000 ? 30_000 : 0) + draws.normal(0, 5000),
      y_pred: row.income,
    });
    const [{ kind, conditions }] = auditTable(generated(5000, ofIncome)).findings;
    assert.deepEqual([kind, describeConditions(conditions)], ['fault', 'income > 80,000']);
    const mobile = (row, draws) => {
      const season_pass = Number(draws.chance(0.2));
      return { season_pass, ...labelled(() => season_pass)(row, draws) };
    };
    assert.deepEqual(failing(auditTable(generated(2000, mobile))), ['unexplained: season_pass = 1']);
  });

  it('two columns that matter only together are found in a wide table, which is said to be searched coarsely', () => {
    const draws = new Draws(5);
    const cells = Object.fromEntries(
      Array.from({ length: 200 }, (_, index) => [`x${index}`, Array.from({ length: 20_000 }, () => draws.uniform())]),
    );
    const y_true = cells.x0.map(() => Number(draws.chance(0.5)));
    const y_pred = y_true.map((truth, row) =>
      draws.chance(cells.x17[row] > 0.5 === cells.x140[row] > 0.5 ? 0.16 : 0.08) ? 1 - truth : truth,
    );
    const { findings, summary } = auditTable(tableOf({ ...cells, y_true, y_pred }), { top: 1 });
    assert.deepEqual(
      findings.map(({ conditions }) => conditions.map(({ column }) => column).sort()),
      [
        ['x140', 'x17'],
        ['x140', 'x17'],
      ],
    );
    assert.match(summary.sentence, /complete up to 1 condition, covered every pair of columns .* greedy beyond/);
  });
});

describe('a model that is off alike on all rows, with noise in its predictions', () => {
  it('has no fault in a range of its main input', () => {
    for (const seed of [2, 3, 4, 6, 9]) {
      const draws = new Draws(seed);
      const age = Array.from({ length: 20_000 }, () => 18 + draws.index(67));
      const means = age.map((years) => 70 + 0.75 * years + draws.normal(0, 11.4));
      const y_true = means.map((mean) => mean + draws.normal(0, 5));
      const y_pred = means.map((mean) => mean + 10 * draws.chance(0.16));
      assert.deepEqual(failing(auditTable(tableOf({ age, y_true, y_pred }), { top: 1 })), [], `seed ${seed}`);
    }
  });
});
