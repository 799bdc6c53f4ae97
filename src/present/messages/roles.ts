import { datePartValues, type Condition, type DatePart } from '../../model/condition';
import type { Message, Spelled } from '../../model/message';
import type { ValueType } from '../../model/notation';
import { describeConditions } from '../../model/notation';
import type { PartSize } from '../../model/roles';
import { listOf, quote, quoteAll } from '../lists';
import { formatCount, formatNumber, formatRows } from '../numbers';
import type { Doubt, Voice } from '../say';

const truthPrompt = 'Which column holds the true values?';
const predictionPrompt = "Which column holds the model's predictions?";

interface Labelled {
  column: string;
  labels: string[];
}

const describeMismatch = (output: Labelled, truth: Labelled): string =>
  `The labels of "${output.column}" (${quoteAll(output.labels)}) do not match those of "${truth.column}" (${quoteAll(truth.labels)}).`;

const describePart = ({ rows, condition }: PartSize, part: string): string =>
  `${formatRows(rows)} ${condition ? `where ${describeConditions([condition])}` : `of the ${part === 'train' ? 'main' : 'test'} file`}`;

const lacksTruth = (output: string): string =>
  `The file has predictions ("${output}") but no truth to check them against`;

const valueExamples: Record<ValueType, string> = {
  number: '2.5',
  date: '2024-03-31 or 2024-03-31 14:30',
  time: '14:30',
  duration: '2 days or 1 h 30 min',
  month: '2024-03',
  quarter: '2024Q1',
  year: '2024',
};

/** What the engine has to say of columns, their roles and the rows that it uses. */
export const roleMessages = (spell: Voice, say: (inner: Message) => string) => ({
  findingRoles: 'Working out the roles',
  noRows: 'The file has no rows. Choose a file with a row for each prediction.',
  quotedLines: 'The file has only one column, since each line is in quotes as a whole. Save it without those quotes.',
  noColumn: (name: string, columns: string[]) => `There is no column "${name}". Use one of: ${listOf(columns, 30)}.`,
  noRanges: (column: string) =>
    `"${column}" does not hold numbers or dates, so it has no ranges. Name its values instead, or for a text or list its length.`,
  noTerms: (column: string, isList: boolean) =>
    `"${column}" does not hold ${isList ? 'lists, so it has no items' : 'text, so it has no words'}. Name its values instead.`,
  noWord: (text: string) => `"${text}" cannot be looked for, since a word starts and ends with a letter or a digit.`,
  noLength: (column: string) => `"${column}" holds neither text nor lists, so it has no length.`,
  pastTextLimit: (limit: 'words' | 'vocabulary', most: number, column: string, option: Spelled) =>
    `"${column}" holds more than ${formatCount(most)} ${limit === 'words' ? '' : 'different '}words or items, which is the most that is searched. Audit fewer rows, or leave it out with ${option}.`,
  noDateParts: (column: string, part: string) =>
    `"${column}" does not hold dates, so it has no ${part}. Name its values instead.`,

  filterSyntax: (wanted: Message, rest: string, option: Spelled) =>
    `${option} needs ${say(wanted)} ${rest === '' ? 'at its end' : `at "${rest.slice(0, 30)}"`}. Write conditions such as: age >= 30 and region in {EU, US} and income is missing.`,
  aToken: quote,
  aComparison: 'a column and a comparison',
  anOperator: 'one of =, !=, <, <=, >, >=, in, contains, lacks and is missing',
  aValue: 'a value',
  aList: 'a list in braces',
  filterWithOr: (option: Spelled) =>
    `${option} joins conditions with "and" only. For one of several values, write: region in {EU, US}.`,
  filterOrdersPart: (part: string, option: Spelled) => `In ${option}, a ${part} takes =, != or in {A, B}.`,
  filterOrdersText: (column: string, sign: string, option: Spelled) =>
    `"${column}" does not hold numbers or dates, so ${sign} in ${option} cannot apply. Use =, != or in {A, B}.`,
  filterListsDates: (column: string, option: Spelled) =>
    `"${column}" holds dates, which ${option} compares with =, <, <=, > and >=. Use one of those.`,
  filterListsLengths: (option: Spelled) => `In ${option}, a length takes =, <, <=, > or >=.`,
  filterValue: (text: string, column: string, type: ValueType, option: Spelled) =>
    `"${text}" in ${option} is not a ${type} such as ${valueExamples[type]}, which "${column}" holds.`,
  filterLevel: (text: string, column: string, levels: string[], option: Spelled) =>
    `"${column}" has no value "${text}". In ${option}, use one of: ${quoteAll(levels)}.`,
  filterPart: (text: string, part: DatePart, option: Spelled) =>
    `"${text}" in ${option} is no ${part}. Use one of: ${datePartValues[part].join(', ')}.`,

  truthInDoubt: (): Doubt => ({ cause: 'The values leave doubt about the truth.', prompt: truthPrompt }),
  noTruth: (output: string): Doubt => ({
    cause: `${lacksTruth(output)}. If it is in another file, add that with ${spell('join', 'FILE')}; rules can be mined without it.`,
    prompt: truthPrompt,
  }),
  noTruthOrFeatures: (output: string) =>
    `${lacksTruth(output)}, and no features. Add both from the data that the model was given, with ${spell('join', 'FILE')}.`,
  followsOutput: (output: string, agreement: number) =>
    `follows ${output} ${agreement >= 0.7 ? 'closely' : agreement >= 0.35 ? 'well' : 'loosely'}`,
  withoutTruth: 'the file has no true values',
  truthByValues: (truth: string, option: Spelled) =>
    `"${truth}" was taken as the truth because the predictions follow it; ${option} names another column.`,
  emptyTruth: (truth: string) =>
    `"${truth}" is empty, so there is no truth to audit against. Add it with ${spell('join', 'FILE')} and ${spell('truth')}.`,
  truthIsOutput: (column: string) => `"${column}" cannot be both the truth and the model's output. Name two columns.`,
  noPrediction: (mayBeOutcome: boolean): Doubt => ({
    cause: `No column looks like a prediction or a score.${mayBeOutcome ? ` (To audit a column with no model, use ${spell('outcome')}.)` : ''}`,
    prompt: predictionPrompt,
  }),

  severalTargets: (): Doubt => ({
    cause: 'The file holds predictions of several things.',
    prompt: 'Which are to be examined?',
  }),
  severalModels: (): Doubt => ({
    cause: `The file holds several models' predictions; ${spell('baseline')} compares two.`,
    prompt: 'Which one is to be examined?',
  }),
  otherModels: (columns: string[], option: Spelled) =>
    `The file also holds ${quoteAll(columns)}, from another model; ${option} compares the two.`,
  emptyOutput: (output: string, option: Spelled) =>
    `"${output}" is empty. Name the model's output with ${option} or ${spell('score')}.`,
  noRegression: (column: string, stray: string | null) =>
    `"${column}" ${stray === null ? 'does not hold numbers' : `holds text such as "${stray}" among its numbers`}, so it cannot be part of a regression. Correct the file, or check ${spell('truth')} and ${spell('prediction')}.`,
  otherScale: (output: string, truth: string) =>
    `No value of "${output}" lies within the range of "${truth}". Is one of them a logarithm, or scaled?`,

  baselineHasRole: (column: string, option: Spelled) =>
    `"${column}" cannot be the baseline as well. Name another model's column with ${option}.`,
  whichBaseline: (): Doubt => ({
    cause: "The baseline's file has other column names.",
    prompt: 'Which of them holds its predictions?',
  }),
  otherTruth: (truth: string, option: Spelled) =>
    `"${truth}" differs between the two files, so their rows are not the same ones. Save both in one order, or name a shared id with ${option}.`,
  noOutcome: (column: string, option: Spelled) =>
    `"${column}" holds neither numbers nor yes and no. Name another column with ${option}.`,
  whichValue: (column: string, given: string | null): Doubt => ({
    cause:
      given === null ? `"${column}" holds neither numbers nor yes and no.` : `"${column}" has no value "${given}".`,
    prompt: 'Which value is to be counted?',
  }),
  whichOrder: (): Doubt => ({ cause: 'A ranking needs a score.', prompt: 'Which column orders the rows?' }),
  ordersNothing: (column: string) => `"${column}" does not hold numbers, so it orders nothing. Name another column.`,
  readAsPlace: (column: string) => `"${column}" was read as a place in the ranking: the lowest is the top.`,

  tooManyClasses: (column: string, most: number, option: Spelled) =>
    `"${column}" has more than ${formatCount(most)} classes. Name another column with ${option}.`,
  noClass: (label: string): Doubt => ({
    cause: `There is no class "${label}".`,
    prompt: 'Which class is the positive one?',
  }),
  mayBeUnlabelled: (truth: string, mark: string): Doubt => ({
    cause: `"${truth}" holds ${mark}, which the model never predicts. It may be a class, or mark rows with no label.`,
    prompt: 'Which value means that a row has no label?',
  }),
  skipsUnlabelled: 'those rows are left out',
  keepsAsClass: 'every value is a class',
  positiveTaken: (label: string, option: Spelled) =>
    `"${label}" was taken as the positive class; ${option} changes that.`,
  labelsMerged: (spellings: string[][]) =>
    `These labels were read as the same: ${listOf(
      spellings.map((same) => same.map(quote).join(' = ')),
      4,
      '; ',
    )}.`,
  badPairing: (pair: string, truth: Labelled, option: Spelled) =>
    `"${pair}" in ${option} is not PREDICTED=TRUE with a label of "${truth.column}". It has: ${quoteAll(truth.labels)}.`,
  labelsMismatch: (output: Labelled, truth: Labelled) =>
    `${describeMismatch(output, truth)} Check ${spell('truth')} and ${spell('prediction')}, or pair the labels with ${spell('labels', 'PREDICTED=TRUE')}.`,
  whichLabel: (output: Labelled, truth: Labelled, label: string | null): Doubt => ({
    cause: describeMismatch(output, truth),
    prompt:
      label === null ? 'Which true label does each predicted one stand for?' : `Which label does "${label}" stand for?`,
  }),
  moreRowsRight: 'makes more rows right',
  noScore: (column: string, option: Spelled) =>
    `"${column}" does not hold a score. Name a column of numbers with ${option}.`,
  scoreChoosesNoClass: (score: string, classes: number | null, option: Spelled) =>
    `"${score}" ${classes ? `is one score, which cannot choose among ${classes} classes` : 'does not hold numbers'}. Name the predicted labels with ${option}.`,
  unmatchedSet: (columns: string[], option: Spelled) =>
    `${quoteAll(columns)} look like the probabilities of classes, but not of the truth's. Put each class in its column's name, or name the predicted labels with ${option}.`,
  noClassesToSkip: (option: Spelled) => `${option} is for classes. To leave out some amounts, use ${spell('where')}.`,
  otherTargets: (columns: string[], option: Spelled) =>
    `Set aside as other targets and their predictions: ${quoteAll(columns)}. ${option} puts a column back.`,
  scoreOfWhichClass: (score: string, label: string): Doubt => ({
    cause: `"${score}" is higher on the rows whose truth is "${label}".`,
    prompt: 'Which class is it the score of?',
  }),
  scoreAgainstName: (score: string, label: string) =>
    `"${score}" is named for class ${label}, but that class is predicted where it is low. Save the other class's probability, or leave it out with ${spell('score', 'none')}.`,
  scoreOfNo: (score: string, label: string) =>
    `"${score}" was read as the score of class ${label}, since that class is predicted where it is high.`,
  readAsConfidence: (score: string) => `"${score}" was read as the confidence in the predicted class.`,
  whichThreshold: (score: string, least: number, most: number): Doubt => ({
    cause: `"${score}" runs from ${formatNumber(least)} to ${formatNumber(most)}, so it is no probability, and there is no predicted label.`,
    prompt: 'From which score on is a row predicted positive?',
  }),
  matchingThreshold: 'selects about as many rows as are positive',
  middleThreshold: 'the middle of its range',
  thresholdUsed: (label: string, score: string, threshold: number, option: Spelled) =>
    `A row is predicted "${label}" where "${score}" is at least ${threshold}; ${option} changes that.`,

  whichSplit: (): Doubt => ({ cause: 'Several columns name training and test rows.', prompt: 'Which is the split?' }),
  noReferenceRows: (lacking: string[], option: Spelled) =>
    lacking.length > 0
      ? `${option} gives no row with a value in ${quoteAll(lacking)}. If the reference has it under another name, rename it.`
      : `${option} gives no row. Check it, and any ${spell('where')}.`,
  renamedTruth: (truth: string, other: string) =>
    `The reference has its truth in "${truth}", and the audited rows seem to have theirs in "${other}". Give both one name, or leave "${other}" out with ${spell('ignore')}.`,
  onlyReferenceRows: (option: Spelled) => `${option} takes every row, and leaves none to compare with them.`,
  noTruthYet: 'The audited rows have no truth yet, so performance is unknown.',

  noSplit: (column: string, levels: string[], option: Spelled) =>
    `"${column}" does not tell training rows from test rows${levels.length > 0 ? ` (it holds ${quoteAll(levels)})` : ''}. Name a column of "train" and "test" with ${option}, or select rows with ${spell('where')}.`,
  fewerAreTest: (column: string, level: string) =>
    `The rows where "${column}" is "${level}", the fewer, were taken as the test rows.`,
  minedAndChecked: (train: PartSize, test: PartSize) =>
    `Rules are mined on the ${describePart(train, 'train')} and checked on the ${describePart(test, 'test')}.`,
  onlyPartAudited: (size: PartSize, part: string) =>
    `Only the ${describePart(size, part)} are audited; ${spell('rows', 'all')} takes every row.`,
  noRowsOfPart: (part: string) =>
    `There are no ${part} rows to audit. Use ${spell('rows', 'all')}, or check ${spell('split')} and ${spell('where')}.`,
  onlyTrainingRows: 'No test row can be audited, so these are training rows, on which a model looks better than it is.',
  emptyCohort: (cohort: readonly Condition[], option: Spelled) =>
    `No row meets "${describeConditions(cohort)}". Loosen ${option}.`,
  everyRowLacks: (columns: string[]) =>
    `Every row lacks a value in ${quoteAll(columns)}. Check ${spell('truth')}, ${spell('prediction')} and ${spell('where')}.`,
  rowsSkipped: (skipped: number, kept: number, columns: string[]) =>
    `${formatCount(skipped)} of ${formatRows(kept + skipped)} ${skipped === 1 ? 'was' : 'were'} skipped for lack of a value in ${quoteAll(columns)}.`,
  inSeconds: (column: string) => `"${column}" holds durations, so its values and errors are in seconds.`,
  weightsUnused: (columns: string[], option: Spelled) =>
    `The weights in ${quoteAll(columns)} are not applied, as they may be no sample weights. ${option} applies them.`,
  weightsApplied: (column: string) =>
    `Every value is weighted by "${column}"; ${spell('weight', 'none')} counts each row once.`,
  whichWeight: (): Doubt => ({ cause: 'Several columns look like sample weights.', prompt: 'Which is to be applied?' }),
  badWeight: (column: string, cell: string | null, row: number | null) =>
    `"${column}" ${cell === null ? 'holds no number' : `holds "${cell}"`} in ${row === null ? 'a row' : `row ${formatCount(row)}`}, and a weight must be a number from 0 upwards. Correct it, or count every row once with ${spell('weight', 'none')}.`,
  zeroWeights: (column: string) =>
    `Every weight in "${column}" is 0, so no row would count. Correct them, or count every row once with ${spell('weight', 'none')}.`,
  tooFewUnits: (columns: string[], count: number, least: number, option: Spelled) =>
    `The rows have only ${formatCount(count)} of ${quoteAll(columns)}, and chance cannot be judged from under ${least} units. Name another column with ${option}.`,
  halfAnInterval: () => `An interval needs both ${spell('lower')} and ${spell('upper')}.`,
  noBound: (column: string, option: Spelled) =>
    `"${column}" does not hold numbers, so it bounds nothing. Name another column with ${option}.`,
  boundsCross: (lower: string, upper: string) =>
    `"${lower}" does not lie under "${upper}". Check ${spell('lower')} and ${spell('upper')}.`,
  noRelevance: (column: string, option: Spelled) =>
    `"${column}" holds neither grades from 0 upwards nor yes and no, so it is no relevance. Name another column with ${option}.`,
  splitsQueries: (column: string) =>
    `"${column}" differs between the rows of a query, and this metric has one value for each query. Use a column that a query's rows share.`,
  leaksSetAside: (columns: string[], option: Spelled) =>
    `Set aside for restating the truth or the model's output: ${quoteAll(columns)}. ${option} puts a column back.`,

  // Why a column is no feature.
  theTruth: 'the truth',
  thePrediction: 'the prediction',
  theScore: 'the score',
  theSpread: 'the spread of the prediction',
  theError: 'the error',
  theOutcome: 'the outcome',
  anotherTarget: 'another target or model, its prediction or its error',
  leak: (of: Message) => `a leak: it restates ${say(of)}`,
  ownScore: "the model's score",
  ownOutput: "the model's output in another form",
  baselineOutput: "the baseline's output",
  rivalOutput: "another model's output",
  someOutput: "a model's output",
  explanation: "an explanation of the model's output",
  madeFromOutput: "a part, spread or error of a model's output",
  otherTarget: 'the truth of another prediction',
  otherTargetOutput: 'a prediction of something else',
  theSplit: 'the split',
  theUnit: 'it names the units whose rows belong together',
  theQuery: 'the query',
  variesInQuery: 'it differs between the rows of a query',
  ownBound: "a bound of the model's prediction",
  fold: 'a cross-validation fold',
  joinKey: 'the key of the join',
  weight: 'a sample weight',
  empty: 'empty',
  constant: 'constant',
  vectors: 'vectors',
  freeText: 'free text',
  id: 'an id',
  uniqueNumbers: 'an id: no number occurs twice',
  uniqueValues: 'an id or free text: hardly a value occurs twice',
  rowCounter: 'a row counter',
  rowIndex: 'a row index',
  sameAs: (feature: string) => `the same as "${feature}"`,
  ignored: (option: Spelled) => `left out by ${option}`,
  unlisted: (option: Spelled) => `not among ${option}`,
});
