import type { Spelled } from '../../model/message';
import type { MetricInfo, Need } from '../../model/metric';
import type { MiningOptions, OptionKey } from '../../model/options/table';
import type { Task } from '../../model/roles';
import type { Rules } from '../../model/rules';
import { listOf } from '../lists';
import { counted, formatCount, formatNumber, formatRows, formatShare, formatValue } from '../numbers';
import { describeCorrelated } from '../rules';
import type { Doubt, Voice } from '../say';

const mostNamedColumns = 5;

const describeMisfit = ({ column, isMissing }: { column: string; isMissing: boolean }): string =>
  isMissing ? `there is no column "${column}"` : `it lists no value of "${column}"`;

function describeNeed(need: Need, spell: Voice): string {
  return {
    classes: 'true and predicted classes',
    positiveClass: 'true and predicted classes, one of them positive',
    selections: 'predicted classes, one of them positive',
    probabilities: `true classes and probabilities between 0 and 1 (${spell('score')})`,
    numbers: 'true and predicted numbers',
    order: `a score that orders the rows (${spell('score')})`,
    column: `a column to audit (${spell('outcome')})`,
    scores: `true classes, and a score for the positive one (${spell('score')})`,
    interval: `true numbers and a prediction interval (${spell('lower')} and ${spell('upper')})`,
    queries: `a query (${spell('query')}), a score and each row's true relevance`,
  }[need];
}

const offerMetrics = (fitting: string[], spell: Voice): string =>
  fitting.length > 0
    ? `Use ${spell('metric')} with one of: ${fitting.join(', ')}.`
    : `Other metrics need a truth: add it with ${spell('truth')} or ${spell('join')}.`;

/** What the engine has to say of features, metrics, findings and rules. */
export const resultMessages = (spell: Voice) => ({
  preparingColumns: 'Preparing the columns',
  growingTrees: 'Growing the hierarchies',
  ranking: 'Ranking subgroups',
  addingContributions: 'Adding up contributions',
  testingChance: 'Testing against chance',
  findingCorrelations: 'Looking for correlated features',
  binningFeatures: 'Binning the features',
  miningPredictions: "Mining the model's rules",
  miningTruth: "Mining the truth's rules",
  loweringSupport: 'Trying a lower support',
  measuringRules: 'Measuring the rules',

  cutsOfNoNumber: (column: string, numeric: string[], option: Spelled) =>
    `${option} names "${column}", which is not a numeric feature. Those are: ${numeric.join(', ') || 'none'}.`,
  taxonomyOfNoFeature: (column: string) =>
    `The taxonomy of "${column}" was not used, because that column is not among the features.`,
  taxonomyMoved: (column: string, feature: string) =>
    `The taxonomy of "${column}" was applied to "${feature}", whose values it lists.`,
  taxonomyPartUnused: (misfit: Parameters<typeof describeMisfit>[0]) =>
    `A part of the taxonomy was not used: ${describeMisfit(misfit)}.`,
  taxonomyUnfit: (misfits: Parameters<typeof describeMisfit>[0][], features: string[]) =>
    `The taxonomy does not fit this file: ${listOf(misfits.map(describeMisfit), 10, '; ')}. Name a feature (${listOf(features, 10)}) and spell its values as the file does.`,
  noGroups: (column: string) =>
    `"${column}" holds ids or free text, so it has no groups. Name a column of categories or numbers.`,
  tooManyProtected: (count: number, most: number) =>
    `${count} protected columns have too many intersections to show. Name at most ${most}.`,
  tooManyGroups: (columns: string[], most: number) =>
    `There are more than ${formatCount(most)} groups of "${columns.join('" and "')}". Protect fewer columns, or ones with fewer values.`,
  tooManySubgroups: (most: number, option: Spelled) =>
    `There are over ${formatCount(most)} frequent subgroups. Raise ${option} or lower ${spell('maxConditions')}.`,
  tooManyTerms: (most: number) => `A subgroup of over ${most} conditions cannot be explained. Remove some.`,
  tooManyBits: `The table has too many rows times conditions to search: over 2 GB of bits. Name fewer features with ${spell('columns')}, raise ${spell('support')}, or audit a random sample of the rows.`,

  noMetric: (name: string, fitting: string[]) => `There is no metric "${name}". ${offerMetrics(fitting, spell)}`,
  metricUnfit: (name: string, need: Need, task: Task, hint: 'amounts' | 'both' | false, fitting: string[]) => {
    const aside =
      hint === 'amounts' ? ` (${spell('task', 'regression')} reads the classes so)` : hint ? ', for both models' : '';
    return `"${name}" does not fit this ${task} task: it needs ${describeNeed(need, spell)}${aside}. ${offerMetrics(fitting, spell)}`;
  },
  metricOfOneClass: (name: string, classes: readonly string[], fitting: string[], option: Spelled): Doubt => ({
    cause: `"${name}" sets one class against the rest.`,
    prompt: 'Which class is set against the rest?',
    advice: `Name it with ${option} (${listOf(classes, 20)}), or take another metric. ${offerMetrics(fitting, spell)}`,
  }),

  entropyOfAmounts: (name: string) =>
    `The entropy criterion needs a yes/no outcome with no weights, and "${name}" is not one here. Use ${spell('criterion', 'divergence')}.`,
  redundancyOfRatio: (name: string, option: Spelled) =>
    `${option} needs a metric that is a plain mean of its rows, with no weights, and "${name}" is not one here. Leave it out.`,
  topIs: (rows: number | null, isByQuery: boolean, option: Spelled) =>
    `The top is the ${rows === null ? 'tenth' : formatRows(rows)} ${isByQuery ? 'of each query ' : ''}with the highest score; ${option} changes that.`,
  directionTaken: (outcome: string, isBetter: boolean, option: Spelled) =>
    `A higher "${outcome}" was taken as ${isBetter ? 'better' : 'worse'}; ${isBetter ? spell('higherIsBetter', false) : option} changes that.`,
  pinballAt: (levels: number[], option: Spelled) =>
    levels.length > 1
      ? `The pinball loss is the mean over the quantiles ${levels.join(', ')}.`
      : `The prediction is taken as the quantile ${levels[0]}; ${option} changes that.`,
  badReference: (text: string, columns: string[], option: Spelled) =>
    `"${text}" in ${option} is not COL=VALUE with a protected column: ${listOf(columns, 6)}.`,
  referenceAlone: (option: Spelled) =>
    `${option} names a group of a protected column. Name that column with ${spell('protected')}.`,
  noReference: (column: string, value: string, option: Spelled) =>
    `No row has "${value}" in "${column}". Give ${option} a value as the file spells it.`,
  undefinedAtZero: (rows: number) => `The percentage error is undefined on the ${formatRows(rows)} whose truth is 0.`,
  oneAgainstRest: (label: string) => `The class "${label}" is set against the rest.`,
  outcomeTooLarge: (title: string, size: number, option: Spelled) =>
    `${title} reaches ${formatNumber(size)} on one row, which is too large to test. Correct that row, leave it out with ${option}, or use a larger unit.`,
  outcomeTooSmall: (title: string, size: number) =>
    `${title} is at most ${formatNumber(size)} on any row, which is too small to test. Use a smaller unit or a logarithm.`,
  outcomeTooFlat: (name: string, centre: number) =>
    `"${name}" varies too little beside its size to be compared reliably. Subtract ${formatCount(centre)} from it first.`,
  outlierSwamps: (title: string, value: number | null, row: number, option: Spelled) =>
    `${title} is ${value === null ? 'extreme' : formatNumber(value)} in row ${formatCount(row)}, so large that the other rows are lost beside it. If it stands for a missing value, empty that cell, or leave such rows out with ${option}.`,
  farthestOutlier: (value: number, row: number) =>
    `The farthest outlier is ${formatNumber(value)}, in row ${formatCount(row)}.`,
  outliers: (rows: number) =>
    `Outliers: ${formatRows(rows)}. They count in the overall value and in their own subgroups, but not in the other rows that a subgroup is set against.`,

  undefinedEverywhere: (title: string) => `${title} is undefined on every row, so there is nothing to compare.`,
  undefinedOverall: (title: string) =>
    `${title} is undefined here, as the rows are all of one class, or a model predicts none of it.`,
  noFeatures: 'There are no feature columns, so there are no subgroups to look at.',
  modelsAgree: 'The two models do equally well on every row, so no subgroup differs.',
  constantValue: (metric: MetricInfo, value: number) =>
    `${metric.title} is ${formatValue(value, metric, 1)} on every row, so no subgroup differs.`,
  tooFewRows: (rows: number, least: number) =>
    `With ${formatRows(rows)} there is too little data: a subgroup needs ${formatCount(least)}, and other rows to compare with.`,
  tooFewDefined: (title: string, rows: number, least: number) =>
    `${title} is defined on only ${formatRows(rows)}: a finding needs ${formatCount(least)}, and others to compare with.`,

  rulesNeedModel: (option: Spelled) => `Rules explain a model's predictions. Name them with ${option}.`,
  rulesCover: (count: number, coverage: number, covering: Rules['covering'], hasSplit: boolean) => {
    const whole = `${count === 1 ? '1 rule covers' : `${formatCount(count)} rules cover`} ${formatShare(coverage)} of the ${hasSplit ? 'training ' : ''}rows.`;
    const share = Math.min(
      coverage,
      Number(covering.reduce((total, { addedShare }) => total + addedShare, 0).toFixed(12)),
    );
    const short = covering.length === 1 ? 'One of them covers' : `${covering.length} of them cover`;
    return covering.length === count ? whole : `${whole} ${short} ${formatShare(share)}.`;
  },
  noRulesWithoutFeatures: (option: Spelled) => `There are no rules, as there are no features. Add them with ${option}.`,
  noRulesOfConstant: 'There are no rules, as the model predicts the same for every row.',
  noRuleReaches: (confidence: number, rows: number, remedy: MiningOptions | undefined) => {
    const none = `No rule reaches a confidence of ${formatShare(confidence, 3)} with at least ${formatRows(rows)}.`;
    if (!remedy) return `${none} No condition on these features makes any prediction more likely.`;
    return `${none} There would be some with ${Object.entries(remedy)
      .map(([key, value]) => spell(key as OptionKey, value))
      .join(' ')}.`;
  },
  rulesMinedByRows: 'Rules are mined by counting rows. Their confidences, errors and verdicts apply the weights.',
  rulesUntested: (option: Spelled) =>
    `No rows are set apart as training and test rows, so the rules come from all rows. Give ${option} or ${spell('test')} to see which rules overfit.`,
  rulesUnclassified: (isRanking: boolean) =>
    `${isRanking ? "A ranking's scores are not on the truth's scale" : 'There is no truth'}, so the rules are not classified.`,
  correlatedLeftOut: (dropped: Rules['dropped']) =>
    `Left out as correlated with an earlier feature: ${listOf(dropped.map(describeCorrelated), mostNamedColumns)}. ${spell('maxCorrelation', 1)} keeps all.`,
  rulesOfFewRows: (rows: number, option: Spelled) =>
    `A rule needs only ${formatRows(rows)} here, so many may be chance. Raise ${option} for firmer ones.`,
  someMissedListed: (most: number) => `Only the ${most} largest missed patterns are listed.`,
  miningCutShort: (of: 'rules' | 'missed', isFull: boolean, exactUpTo: number, option: Spelled) => {
    const cause = isFull ? 'There are too many rules to keep' : 'The work budget was reached';
    const extent =
      exactUpTo === 0
        ? 'is not complete'
        : `is complete up to ${counted(exactUpTo, 'condition')}, and has only some longer ones`;
    const remedy = isFull ? `Raise ${option} or ${spell('confidence')}` : `Give ${option} to lift the budget`;
    return `${cause}: the search for ${of === 'rules' ? of : 'missed patterns'} ${extent}. ${remedy}, or name fewer features with ${spell('columns')}.`;
  },
});
