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
  type TableColumn,
} from './blocks';
import { budgetNote, roleFacts } from './provenance-blocks';

const listedRules = 10;

const share = (value: number | null): string => (value === null ? '' : formatShare(value));

export function describePrediction({ consequent, bin }: Rule, { target, roles }: Rules): string {
  const { label } = target.bins[bin];
  return 'in' in consequent ? `${roles.prediction ?? 'prediction'} = ${label}` : label;
}

export function describeRule(rule: Rule, rules: Rules): string {
  return `${describeConditions(rule.conditions)} → ${describePrediction(rule, rules)}`;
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

function ruleTable(listed: readonly Rule[], rules: Rules, first: TableColumn<Rule> | false = false): Block {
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
      ['Real', 'The true values bear the rule out, at least in part.'],
      ['Unreal', 'The true values follow the rule under half as often as the predictions do.'],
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
      `A short set that covers most rows. Adds: the rows that a rule newly covers. Model: the share of its rows that are predicted as it says.${rules.roles.truth === null ? '' : ' Truth: the share that truly are.'}`,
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
  const listed = broadest(all, listedRules);
  const part = all.length > listed.length ? ` The broadest ${listed.length} of ${formatCount(all.length)}.` : '';
  return [heading(title), note(meaning + part), ruleTable(listed, rules)];
}

/** Largest first, without the rules that only narrow an earlier one. It stops early, as there may be very many. */
function broadest(all: readonly Rule[], count: number): Rule[] {
  const kept: Rule[] = [];
  for (const rule of all.toSorted((left, right) => right.rows - left.rows)) {
    const own = new Set(rule.conditions.map((condition) => JSON.stringify(condition)));
    const narrows = ({ bin, conditions }: Rule): boolean =>
      bin === rule.bin && conditions.every((condition) => own.has(JSON.stringify(condition)));
    if (!kept.some(narrows)) kept.push(rule);
    if (kept.length === count) break;
  }
  return kept;
}

/** Where the model is really wrong. A rule that only scatters is no fault of the model. */
const isSuspect = ({ pattern, cause, learned }: Rule): boolean =>
  (pattern === 'unreal' && cause !== 'scatter') || learned === 'incorrectly';

export function suspectRules({ rules }: Rules, count: number): Rule[] {
  return broadest(rules.filter(isSuspect), count);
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
  const overfit = rules.rules.filter((rule) => rule.overfit);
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
    ...shortList('Rules to distrust', 'Shifted or incorrectly learned.', rules.rules.filter(isSuspect), rules),
    ...shortList('Overfit rules', 'Much worse on test rows than on training rows.', overfit, rules),
    ...shortList('Missed patterns', 'Rules of the truth that the predictions do not follow.', rules.missed, rules),
    ...(rules.budgetReached ? [budgetNote('Mining', rules.exactUpTo)] : []),
    ...(rules.rules.length > rules.covering.length
      ? [note(`The CSV, JSON and HTML reports list all ${counted(rules.rules.length, 'rule')}.`)]
      : []),
  ];
}
