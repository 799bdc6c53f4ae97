import { formatCount, formatNumber, formatRows, formatShare } from '../model/number-format';
import type { Rule, Rules } from '../model/rules';
import { describeConditions } from '../model/wording';
import {
  counted,
  facts,
  figures,
  heading,
  listOf,
  note,
  paragraph,
  table,
  words,
  type Block,
  type Column,
} from './blocks';
import { budgetNote, roleFacts } from './provenance-blocks';

const listedRules = 10;

const share = (value: number | null): string => (value === null ? '' : formatShare(value));

export function describeRule({ conditions, bin }: Rule, { target }: Rules): string {
  return `${describeConditions(conditions)} → ${target.bins[bin].label}`;
}

/** A missed pattern is about the truth, where a bin's label names the prediction. */
export function describeTruth({ consequent }: Rule, { roles }: Rules): string {
  return describeConditions([{ column: roles.truth ?? 'truth', ...consequent }]);
}

function wordingOf(rule: Rule, rules: Rules): string {
  if (rules.missed.includes(rule)) return `${describeConditions(rule.conditions)} → ${describeTruth(rule, rules)}`;
  const flaws = flawsOf(rule);
  return describeRule(rule, rules) + (flaws.length > 0 ? ` [${flaws.join(', ')}]` : '');
}

/** Empty for a real rule that was learned correctly. */
export function flawsOf({ pattern, cause, learned, overfit }: Rule): string[] {
  return [
    pattern === 'unreal' && (cause ? `unreal (${cause})` : 'unreal'),
    learned === 'incorrectly' && 'incorrectly learned',
    overfit && 'overfit',
  ].filter((flaw) => flaw !== false);
}

function formatError(error: number | null | undefined, { roles }: Rules): string {
  if (error === null || error === undefined) return '';
  return roles.task === 'binary' || roles.task === 'multiclass' ? formatShare(error) : formatNumber(error);
}

function ruleTable(listed: readonly Rule[], rules: Rules, first: Column<Rule> | false = false): Block {
  const hasTruth = rules.roles.truth !== null;
  return table(listed, [
    first,
    figures('Rows', ({ rows }) => formatCount(rows)),
    figures('Model', ({ train }) => share(train.confidence.prediction)),
    hasTruth && figures('Truth', ({ train }) => share(train.confidence.truth)),
    hasTruth && figures('Error', ({ train }) => formatError(train.error, rules)),
    hasTruth && rules.testRows > 0 && figures('On test', ({ test }) => formatError(test?.error, rules)),
    words('Rule', (rule) => wordingOf(rule, rules)),
  ]);
}

function classBlocks({ rules }: Rules): Block[] {
  if (!rules.some(({ pattern }) => pattern !== null)) return [];
  const count = (pattern: Rule['pattern'], learned: Rule['learned']): string =>
    formatCount(rules.filter((rule) => rule.pattern === pattern && rule.learned === learned).length);
  return [
    heading('The four classes'),
    table(['real', 'unreal'] as const, [
      words('Pattern', (pattern) => pattern),
      figures('Correctly learned', (pattern) => count(pattern, 'correctly')),
      figures('Incorrectly learned', (pattern) => count(pattern, 'incorrectly')),
    ]),
    facts([
      ['Real', 'The true values follow the rule too.'],
      ['Unreal', 'The predictions follow the rule, but the true values mostly do not.'],
      [
        'Shifted',
        rules.some(({ cause }) => cause === 'shifted') && 'Unreal because the model is wrong on average there.',
      ],
      [
        'Scatter',
        rules.some(({ cause }) => cause === 'scatter') &&
          'Unreal, yet right on average: the true values spread wider than the predictions.',
      ],
      ['Incorrectly learned', "The model's error on the rule's rows is clearly above its usual error."],
      [
        'Overfit',
        rules.some(({ overfit }) => overfit) && 'The error on test rows is well above that on training rows.',
      ],
    ]),
  ];
}

function coveringBlocks(rules: Rules): Block[] {
  const { covering } = rules;
  if (covering.length === 0) return [];
  return [
    heading('The main rules'),
    note(
      "A short set that covers most rows. Adds: the rows that a rule newly covers. Model and Truth: how many of its rows' predictions and true values are as it says.",
    ),
    ruleTable(
      covering.map(({ rule }) => rules.rules[rule]),
      rules,
      figures('Adds', (_, index) => formatShare(covering[index].addedShare)),
    ),
  ];
}

function shortList(title: string, meaning: string, all: readonly Rule[], rules: Rules): Block[] {
  if (all.length === 0) return [];
  const part = all.length > listedRules ? ` The first ${listedRules} of ${formatCount(all.length)}.` : '';
  return [heading(title), note(meaning + part), ruleTable(all.slice(0, listedRules), rules)];
}

/** Where the model is really wrong, most rows first. A rule that only scatters is no fault of the model. */
export function suspectRules({ rules }: Rules): Rule[] {
  return rules
    .filter(({ pattern, cause, learned }) => (pattern === 'unreal' && cause !== 'scatter') || learned === 'incorrectly')
    .sort((left, right) => right.rows - left.rows);
}

function describeErrors(rules: Rules): string | false {
  const { train, test } = rules.error;
  const onTest = test === null ? '' : ` on training rows, ${formatError(test, rules)} on test rows`;
  const name = rules.roles.task === 'regression' ? 'Mean absolute error' : 'Error rate';
  return train !== null && `${name} is ${formatError(train, rules)}${onTest}`;
}

export function ruleBlocks(fileName: string, rules: Rules): Block[] {
  const dropped = rules.dropped.map(
    ({ column, correlatedWith, correlation }) => `${column} (r = ${correlation.toFixed(2)} with ${correlatedWith})`,
  );
  const overfit = rules.rules.filter((rule) => rule.overfit).sort((left, right) => right.rows - left.rows);
  return [
    { kind: 'title', text: `Rules learned in ${fileName}` },
    facts([
      ...roleFacts(rules),
      ['Correlated', listOf(dropped, 8)],
      [
        'Mined on',
        rules.testRows > 0 && `${formatRows(rules.trainRows)}, and tested on ${formatCount(rules.testRows)}`,
      ],
      ['Overall', describeErrors(rules)],
    ]),
    paragraph(rules.summary),
    ...coveringBlocks(rules),
    ...classBlocks(rules),
    ...shortList('Rules to distrust', 'Shifted or incorrectly learned, largest first.', suspectRules(rules), rules),
    ...shortList('Overfit rules', 'Much worse on test rows, largest first.', overfit, rules),
    ...shortList('Missed patterns', 'Rules of the truth that the predictions do not follow.', rules.missed, rules),
    ...(rules.budgetReached ? [budgetNote('Mining', rules.exactUpTo)] : []),
    ...(rules.rules.length > rules.covering.length
      ? [note(`The CSV, JSON and HTML reports list all ${counted(rules.rules.length, 'rule')}.`)]
      : []),
  ];
}
