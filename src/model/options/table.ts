import { isAddress } from '../database';
import { failingKinds } from '../fault';
import { option, type OptionsOf } from './option';

/** Defaults that the table cannot hold, because giving the same value means something else. */
export const usualLimits = { support: 0.01, minRows: 30, maxConditions: 4, topShare: 0.1, sampleRows: 200_000 };
export const defaultThreshold = 0.5;

export const databaseOptions = {
  table: option('text', 'In a database: the table or view, such as analytics.scores.'),
  sql: option('text', 'In a database: a query that gives the rows, in place of a table.', { argument: 'QUERY' }),
  sample: option(
    'count',
    `In a database: about how many rows to fetch and search. Default: ${usualLimits.sampleRows}, or fewer where they are wide.`,
    { label: 'Sample rows' },
  ),
  timeout: option('count', 'In a database: the seconds after which a query is stopped.', {
    argument: 'SECONDS',
    label: 'Time-out',
    byDefault: 3600,
  }),
};

export const fileOptions = {
  encoding: option('text', 'Text encoding of the file, such as windows-1252.'),
  decimal: option(['point', 'comma'], 'The decimal mark, where numbers such as 1,234 leave doubt.'),
  dateOrder: option(
    ['day-first', 'month-first'],
    'The order of dates such as 01/02/2024, where the values leave doubt.',
  ),
  numeric: option('columns', 'Columns of numbers that are not to be read as dates.', { label: 'Read as numbers' }),
  sheet: option('text', 'Which of several tables: a sheet of a workbook, a file in a zip archive, or a JSON key.'),
  join: option('path', 'A second file that holds the truth or the features.', { label: 'Second file' }),
  on: option('column', 'The key column of the join. Default: a shared id, else position.', { label: 'Key column' }),
  test: option('path', 'A file of test rows; the main file then holds the training rows.', { label: 'Test file' }),
  baselineFile: option('path', 'Compare with the model whose predictions for the same rows are in this file.', {
    label: 'Compare',
  }),
  reference: option('path', "Compare with the other rows in this file, such as last month's.", {
    label: 'Reference file',
  }),
};

export const readingOptions = { ...fileOptions, ...databaseOptions };

const roleOptions = {
  truth: option('column', 'The column of true values; none, to mine rules without one.', { label: 'Truth' }),
  prediction: option('column', "The column of the model's predictions.", { label: 'Prediction' }),
  score: option('column', "The column of the model's score for the positive class, or none.", {
    label: 'Score',
    argument: 'COL|none',
  }),
  model: option(
    'text',
    'Which of several models: a value of the column of model names, or what its columns are named after. With none, that column is a feature.',
    { label: 'Model', argument: 'NAME|none' },
  ),
  positive: option('text', 'The positive class; with many classes or labels, the one set against the rest.', {
    argument: 'LABEL',
    label: 'Positive class',
  }),
  labels: option(
    'text',
    'Which true label each predicted label stands for, where they are spelled differently: 0=cat,1=dog.',
    { argument: 'A=B,C=D' },
  ),
  unlabelled: option('text', 'The value of the truth that marks a row with no label, such as -1; or none.', {
    label: 'No label',
    argument: 'VALUE|none',
  }),
  task: option(['classification', 'regression', 'ranking'], 'The kind of model, where the values leave doubt.', {
    label: 'Task',
  }),
  threshold: option(
    'number',
    'The score from which a row is predicted positive, where the file has no predicted label.',
    { label: 'Threshold', byDefault: defaultThreshold },
  ),
  columns: option('columns', 'The features, even those that would be set aside.'),
  include: option('columns', 'Columns to put back among the features.', { label: 'Features' }),
  ignore: option('columns', 'Columns to leave out of the features.', { label: 'Features' }),
  categorical: option('columns', 'Numeric columns whose values are categories.'),
  split: option('column', 'The column that tells training rows from test rows, or none.', {
    label: 'Split',
    argument: 'COL|none',
  }),
  unit: option(
    'columns',
    'The columns whose rows belong together, such as a patient and a day; or none. Default: found in the table.',
    { label: 'Unit', argument: 'A,B|none' },
  ),
  weight: option(
    'column',
    'The column of sample weights, or none. Default: one that is named so, such as sample_weight.',
    { label: 'Weight', argument: 'COL|none' },
  ),
  where: option('filter', 'Use only a cohort, such as "age > 30 and region = EU".', { label: 'Only rows where' }),
};

/** The stages of an audit in order. An option invalidates its stage and every later one; see also `worker/engine.ts`. */
export const optionsByStage = {
  reading: readingOptions,
  roles: {
    ...roleOptions,
    outcome: option(
      'column',
      'Audit this numeric or yes/no column, with no prediction. Default: the one score of an evaluation log.',
      { label: 'Outcome' },
    ),
    baseline: option(
      'column',
      'Compare with the model whose predictions or outcomes are in this column, or that has this name.',
      { label: 'Compare', argument: 'COL|NAME' },
    ),
    referenceWhere: option('filter', 'Compare the other rows with these, such as "date < 2024-12-01".', {
      label: 'Reference rows',
    }),
    rows: option(['test', 'train', 'all'], 'Which rows of a split to audit.', {
      label: 'Rows to audit',
      byDefault: 'test',
    }),
    query: option(
      'column',
      'The column whose rows are ranked together, or none. Default: one that is named so, such as query_id.',
      { label: 'Query', argument: 'COL|none' },
    ),
    lower: option(
      'column',
      'The lower end of the prediction interval, or none. Default: one that is named so, such as yhat_lower or q10.',
      { label: 'Lower bound' },
    ),
    upper: option('column', 'The upper end of the prediction interval.', { label: 'Upper bound' }),
    quantile: option(
      'level',
      'The quantile that the prediction aims at, for the pinball loss. Default: by its name, else 0.5.',
      { label: 'Quantile' },
    ),
    protected: option('columns', 'Columns whose groups and intersections are always shown.'),
  },
  features: {
    taxonomy: option(
      'path',
      'Category hierarchies: JSON {column: {child: parent}}, or a CSV with a column per level.',
      { label: 'Taxonomy' },
    ),
    cuts: option('cuts', "A numeric column's own cuts, in place of its tree."),
    published: option('switch', "Use only the paper's conditions: numeric trees, plain values and your taxonomies."),
  },
  measure: {
    metric: option('text', 'What to measure. Default: error for classes, mae for numbers, ndcg for queries.', {
      label: 'Metric',
    }),
    topK: option(
      'count',
      'The k of the top-k metric, by default a tenth of a ranking; or the ranks that count in ndcg and mrr.',
      { label: 'Top k' },
    ),
    higherIsBetter: option(
      'switch',
      'Take a higher outcome, or being selected, as better. Default: for selections, and for names such as score, accuracy or passed.',
      { label: 'Better is' },
    ),
    effectFloor: option(
      'ratio',
      "How large a gap must be to count: at 1.2, a loss 20% above the other rows', or another number 0.2 standard deviations away.",
      { label: 'Effect floor', byDefault: 1.2 },
    ),
  },
  trees: {
    direction: option(['worse', 'better'], 'Look for subgroups where the model does worse, or better.', {
      label: 'Look for',
      byDefault: 'worse',
    }),
    support: option(
      'share',
      `The least share of rows in a subgroup. Default: ${usualLimits.support} and ${usualLimits.minRows} rows in the ranked list, and ten rows in a finding.`,
      { label: 'Support' },
    ),
    treeSupport: option('share', "The least share of rows in a node of a numeric column's tree.", { byDefault: 0.1 }),
    criterion: option(['divergence', 'entropy'], 'How a tree chooses its cuts. Entropy needs a yes/no outcome.', {
      byDefault: 'divergence',
    }),
  },
  search: {
    search: option(
      ['hierarchical', 'leaves', 'polarity'],
      'Which nodes the ranked list combines: all, the leaves, or those that diverge in the wanted direction.',
      { byDefault: 'hierarchical' },
    ),
    maxConditions: option(
      'countOrAll',
      `The most conditions in a subgroup. Default: ${usualLimits.maxConditions}, within a work budget that giving this lifts.`,
      { label: 'Most conditions' },
    ),
    top: option('countOrAll', 'How many distinct subgroups to rank; all lists every frequent one.', { byDefault: 20 }),
    redundancy: option(
      'size',
      'Drop a ranked subgroup where leaving out one condition moves its divergence by at most this.',
      { argument: 'EPSILON', label: 'Prune redundant' },
    ),
    contributions: option('switch', "Add each leaf condition's global contribution."),
    findings: option('switch', 'Look for findings: subgroups that beat chance and the effect floor.', {
      byDefault: true,
    }),
    referenceGroup: option('text', 'The group that named groups are set against. Default: the largest.', {
      argument: 'COL=VALUE',
      label: 'Reference group',
    }),
    seed: option('seed', "Seeds the shuffles, and the sample of a database's table.", { byDefault: 1 }),
  },
  gate: {
    failOn: option('kinds', 'Which kinds of finding fail the gate, of fault, unexplained and hard.', {
      label: 'Fail on',
      byDefault: failingKinds,
    }),
  },
};

/** In `blindspot.json` these go under `rules`. */
export const miningOptions = {
  bins: option('bins', 'Bins for each numeric feature and for a numeric target.', { label: 'Bins', byDefault: 5 }),
  support: option('share', 'The least share of rows that match both sides of a rule.', {
    label: 'Support',
    byDefault: 0.01,
  }),
  confidence: option('share', "The least share of a rule's rows that lie in its bin.", {
    label: 'Confidence',
    byDefault: 0.75,
  }),
  maxCorrelation: option('share', 'Drop the later of two numeric features that correlate more than this.', {
    argument: 'R',
    label: 'Most correlation',
    byDefault: 0.8,
  }),
  maxConditions: option(
    'countOrAll',
    'The most conditions in a rule. Default: any number, within a work budget that giving this lifts.',
    { label: 'Most conditions' },
  ),
  classify: option(['default', 'zscore'], "How rules are classified; zscore is the paper's literal reading.", {
    byDefault: 'default',
  }),
};

const { roles, features, measure, trees, search, gate } = optionsByStage;
export const inputOptions = { ...roleOptions, ...readingOptions };
export const auditOptions = { ...inputOptions, ...roles, ...measure, ...features, ...trees, ...search, ...gate };
export const rulesOptions = { ...inputOptions, ...miningOptions };
/** Beside its name, these decide what a metric means. */
export const meaningOptions = {
  positive: roles.positive,
  outcome: roles.outcome,
  quantile: roles.quantile,
  topK: measure.topK,
  higherIsBetter: measure.higherIsBetter,
};
export const allOptions = { ...miningOptions, ...auditOptions };

export type ReadingOptions = OptionsOf<typeof readingOptions>;
export type RoleOptions = OptionsOf<typeof roles & typeof features>;
export type MiningOptions = OptionsOf<typeof miningOptions>;
export type AuditOptions = OptionsOf<typeof auditOptions>;
export type RulesOptions = OptionsOf<typeof rulesOptions>;
export type OptionKey = keyof typeof allOptions;

/** `blindspot.json` holds these relative to itself; the engine gets them absolute. */
export const pathOptions = (Object.keys(auditOptions) as (keyof AuditOptions)[]).filter(
  (key) => auditOptions[key].takes === 'path',
);

/** Every file that a request reads. */
export function inputPaths(file: string, options: AuditOptions): string[] {
  return [isAddress(file) ? undefined : file, ...pathOptions.map((key) => options[key])].filter(
    (path) => typeof path === 'string',
  );
}
