import type { Provenance } from '../../model/audit';
import type { ReportProgress } from '../../model/engine-api';
import { message, type Message, type PlainCode } from '../../model/message';
import { withDefaults } from '../../model/options/option';
import { miningOptions, type MiningOptions } from '../../model/options/table';
import type { Rules } from '../../model/rules';
import type { Dataset } from '../roles/dataset';
import { RowSet } from '../table/row-set';
import { rowsForShare } from '../table/statistics';
import { assess, missedRules, mostMissed } from './assess';
import { beyondChance } from './beyond-chance';
import { binTarget, type BinnedColumn } from './binned-target';
import { buildItems, type RuleItems } from './items';
import { ruleSample } from './measure-rule';
import { mineBins, type Mined, type MiningLimits } from './mine-bins';
import { withTerms } from './term-features';
import { chanceLevels } from './verdicts';

export type MinedRules = Omit<Rules, keyof Provenance | 'options'> & { notices: Message[] };

/** For each of the prediction and the truth, in the search's counted words. */
const workBudget = 8e9;
const mostRules = 50_000;
/** With `maxConditions`. Far more would not fit in one JSON text. */
const mostRulesWhenLifted = 250_000;
/** Under this many rows, a rule is easily chance. */
const fewRows = 5;

function splitRows({ table, target, testRows = new RowSet(table.rowCount) }: Dataset): [train: RowSet, test: RowSet] {
  const judged = target.kind === 'outcome' ? RowSet.between(target.values, 0, 1) : RowSet.all(table.rowCount);
  const [train, test] = [judged.without(testRows), judged.and(testRows)];
  return train.size > 0 ? [train, test] : [test, train];
}

function limitNotice(of: 'rules' | 'missed', { budgetReached, isFull, exactUpTo }: Mined): Message | false {
  return budgetReached && message('miningCutShort', [of, isFull, exactUpTo], isFull ? 'support' : 'maxConditions');
}

/** Lowers the support tenfold until some condition makes a bin more likely, then the confidence to what that reaches. */
function findRemedy(
  first: Mined,
  support: number,
  confidence: number,
  rowCount: number,
  mineAt: (support: number) => Mined,
): Pick<MiningOptions, 'support' | 'confidence'> | undefined {
  let [mined, lowered] = [first, support];
  while (mined.nearest === 0) {
    if (lowered * rowCount <= fewRows) return undefined;
    lowered = Number((lowered / 10).toPrecision(1));
    mined = mineAt(lowered);
  }
  const steps = mined.nearest >= 0.1 ? 20 : 10_000;
  return {
    ...(lowered < support && { support: lowered }),
    ...(mined.nearest < confidence && { confidence: Math.floor(mined.nearest * steps) / steps }),
  };
}

export function mineRules(dataset: Dataset, given: MiningOptions, report: ReportProgress): MinedRules {
  const options = withDefaults(miningOptions, given);
  const { maxConditions, support, confidence } = options;
  const [train, testRows] = splitRows(dataset);
  const trainRows = train.indices();

  const limits: MiningLimits = {
    leastRows: rowsForShare(support, trainRows.length),
    confidence,
    maxLength: typeof maxConditions === 'number' ? maxConditions : Infinity,
    budget: maxConditions === undefined ? workBudget : Infinity,
    capacity: maxConditions === undefined ? mostRules : mostRulesWhenLifted,
  };
  const target = binTarget(dataset, trainRows, options.bins);
  const itemsFor = (leastRows: number): RuleItems =>
    buildItems(
      withTerms(dataset.features, target.predicted, trainRows, leastRows),
      trainRows,
      { ...options, leastRows },
      report,
    );
  const mine = (stage: PlainCode, { trees }: RuleItems, column: BinnedColumn, within = limits): Mined =>
    mineBins(trees, column, trainRows, within, (fraction) => report({ stage, fraction }));

  const items = itemsFor(limits.leastRows);
  const learned = mine('miningPredictions', items, target.predicted);
  const truthLimits = { ...limits, leastEvidence: chanceLevels(items.terms.length, items.trees.length) };
  const real = target.truth && mine('miningTruth', items, target.truth, truthLimits);
  const sample = ruleSample(
    { rows: train, items, target, design: dataset.design },
    learned.rules.concat(real?.rules ?? []),
  );
  const missed = missedRules(real?.rules ?? [], sample, truthLimits);
  const areAnswers = dataset.roles.task === 'answers';
  const kept = areAnswers ? beyondChance(learned.rules, sample) : learned.rules;
  const assessed = assess(dataset, kept, missed, sample, testRows, options.classify, report);

  const mineAt = (lowered: number): Mined => {
    const leastRows = rowsForShare(lowered, trainRows.length);
    const within = { ...limits, leastRows, budget: workBudget / 8, capacity: 1000 };
    return mine('loweringSupport', itemsFor(leastRows), target.predicted, within);
  };
  const summarise = (): Message => {
    if (kept.length > 0)
      return message('rulesCover', [assessed.rules.length, assessed.coverage, assessed.covering, testRows.size > 0]);
    if (dataset.features.length === 0) return message('noRulesWithoutFeatures', [], 'join');
    if (target.predicted.counts.includes(train.size))
      return message(areAnswers ? 'noRulesOfEvenAnswers' : 'noRulesOfConstant');
    if (areAnswers) return message('noRulesBeyondChance', [confidence], 'confidence');
    const remedy = findRemedy(learned, support, confidence, train.size, mineAt);
    return message('noRuleReaches', [confidence, limits.leastRows, remedy]);
  };

  const notices = [
    dataset.design.weights !== undefined && message('rulesMinedByRows'),
    testRows.size === 0 && !areAnswers && message('rulesUntested', [], 'split'),
    !target.truth && !areAnswers && message('rulesUnclassified', [dataset.roles.task === 'ranking']),
    items.dropped.length > 0 && message('correlatedLeftOut', [items.dropped], 'maxCorrelation'),
    limits.leastRows < fewRows && kept.length > 0 && message('rulesOfFewRows', [limits.leastRows], 'support'),
    limitNotice('rules', learned),
    real !== undefined && !learned.budgetReached && limitNotice('missed', real),
    missed.length === mostMissed && message('someMissedListed', [mostMissed]),
  ];
  return {
    summary: summarise(),
    trainRows: trainRows.length,
    testRows: testRows.size,
    edges: items.edges,
    dropped: items.dropped,
    ...assessed,
    exactUpTo: learned.exactUpTo,
    budgetReached: learned.budgetReached,
    notices: notices.filter((notice) => notice !== false),
  };
}
