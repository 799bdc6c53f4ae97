import type { Provenance } from '../../model/audit';
import { rulesDefaults } from '../../model/defaults';
import { formatRows } from '../../model/number-format';
import type { MiningOptions } from '../../model/options/mining';
import type { ReportProgress } from '../../model/progress';
import type { Rules } from '../../model/rules';
import { UserError } from '../../model/user-error';
import type { Dataset } from '../roles/dataset';
import { rowsForShare } from '../table/statistics';
import { allRows, rowsOfMask } from '../table/take-rows';
import { assess, mostMissed } from './assess';
import { binTarget, type BinnedColumn } from './binned-target';
import { buildItems, type RuleItems } from './items';
import { mineBins, type Mined, type MiningLimits } from './mine-bins';
import { coverageSummary, droppedNotices, limitNotices, noRuleSummary, type Remedy } from './summary';
import { chanceLevels } from './verdicts';

export type MinedRules = Omit<Rules, keyof Provenance | 'options'> & { notices: string[] };

/** For each of the prediction and the truth, in the search's counted words. */
const workBudget = 8e9;
const mostRules = 50_000;
/** With `maxConditions`. Far more would not fit in one JSON text. */
const mostRulesWhenLifted = 250_000;
/** Under this many rows, a rule is easily chance. */
const fewRows = 5;

function splitRows({ table, isTest }: Dataset): [train: Uint32Array, test: Uint32Array] {
  if (!isTest) return [allRows(table.rowCount), new Uint32Array()];
  const [train, test] = [rowsOfMask(isTest.map((flag) => 1 - flag)), rowsOfMask(isTest)];
  return train.length > 0 ? [train, test] : [test, train];
}

/** Lowers the support tenfold until some condition makes a bin more likely, then the confidence to what that reaches. */
function findRemedy(
  first: Mined,
  support: number,
  confidence: number,
  rowCount: number,
  mineAt: (support: number) => Mined,
): Remedy | undefined {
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

export function mineRules(dataset: Dataset, options: MiningOptions, report: ReportProgress): MinedRules {
  const { bins = rulesDefaults.bins, maxCorrelation = rulesDefaults.maxCorrelation, maxConditions } = options;
  const { support = rulesDefaults.support, confidence = rulesDefaults.confidence } = options;
  const [trainRows, testRows] = splitRows(dataset);
  if (trainRows.length === 0)
    throw new UserError('There are no rows to mine rules from. Give a file with predictions.');
  const limits: MiningLimits = {
    leastRows: rowsForShare(support, trainRows.length),
    confidence,
    maxLength: typeof maxConditions === 'number' ? maxConditions : Infinity,
    budget: maxConditions === undefined ? workBudget : Infinity,
    capacity: maxConditions === undefined ? mostRules : mostRulesWhenLifted,
  };
  const itemsFor = (leastRows: number): RuleItems =>
    buildItems(dataset.features, trainRows, { bins, maxCorrelation, leastRows }, report);
  const mine = (stage: string, { trees }: RuleItems, side: BinnedColumn, within = limits): Mined =>
    mineBins(trees, side, trainRows, within, (fraction) => report({ stage, fraction }));

  const target = binTarget(dataset, trainRows, bins);
  const items = itemsFor(limits.leastRows);
  const learned = mine("Mining the model's rules", items, target.predicted);
  const leastEvidence = chanceLevels(items.terms.length, items.trees.length);
  const real = target.truth && mine("Mining the truth's rules", items, target.truth, { ...limits, leastEvidence });
  const assessment = {
    items,
    target,
    trainRows,
    testRows,
    confidence,
    method: options.classify,
    report,
    chanceLevels: leastEvidence,
  };
  const assessed = assess(learned.rules, real?.rules ?? [], assessment);

  const mineAt = (lowered: number): Mined => {
    const leastRows = rowsForShare(lowered, trainRows.length);
    const within = { ...limits, leastRows, budget: workBudget / 8, capacity: 1000 };
    return mine('Trying a lower support', itemsFor(leastRows), target.predicted, within);
  };
  const summarise = (): string => {
    if (learned.rules.length > 0) return coverageSummary(assessed, testRows.length > 0);
    if (dataset.features.length === 0) return 'There are no rules, as there are no features. Add them with --join.';
    if (target.predicted.counts.includes(trainRows.length))
      return 'There are no rules, as the model predicts the same for every row.';
    return noRuleSummary(
      confidence,
      limits.leastRows,
      findRemedy(learned, support, confidence, trainRows.length, mineAt),
    );
  };

  const noTruth =
    dataset.roles.task === 'ranking' ? "A ranking's scores are not on the truth's scale" : 'There is no truth';
  const notices = [
    testRows.length === 0 &&
      'No rows are set apart as training and test rows, so the rules come from all rows. Give --split or --test to see which rules overfit.',
    !target.truth && `${noTruth}, so the rules are not classified.`,
    ...droppedNotices(items.dropped),
    limits.leastRows < fewRows &&
      learned.rules.length > 0 &&
      `A rule needs only ${formatRows(limits.leastRows)} here, so many may be chance. Raise --support for firmer ones.`,
    ...limitNotices('rules', learned),
    ...(real && !learned.budgetReached ? limitNotices('missed patterns', real) : []),
    assessed.missed.length === mostMissed && `Only the ${mostMissed} largest missed patterns are listed.`,
  ];
  return {
    summary: summarise(),
    trainRows: trainRows.length,
    testRows: testRows.length,
    edges: items.edges,
    dropped: items.dropped,
    ...assessed,
    exactUpTo: learned.exactUpTo,
    budgetReached: learned.budgetReached,
    notices: notices.filter((notice) => notice !== false),
  };
}
