import { findingKinds } from '../model/fault';
import { describeConditions } from '../model/notation';
import { isSuspect, type Rule, type Rules } from '../model/rules';
import { facts, figures, heading, note, paragraph, table, words, type Block, type TableColumn } from './blocks';
import { kindTitles } from './faults';
import { listOf } from './lists';
import { counted, formatCount, formatRows, formatShare } from './numbers';
import { budgetNote, roleFacts } from './provenance-blocks';
import {
  areOfAnswers,
  broadest,
  confidenceMeaning,
  confidenceTitle,
  describeConsequent,
  describeCorrelated,
  errorKindMeanings,
  errorTitle,
  figuresSource,
  flawMeanings,
  flawsOf,
  formatError,
  hasTruth,
} from './rules';
import { say } from './say';

const listedRules = 10;

const share = (value: number | null): string => (value === null ? '' : formatShare(value));

function wordingOf(rule: Rule, rules: Rules): string {
  const isMissed = rules.missed.includes(rule);
  const flaws = isMissed ? [] : flawsOf(rule);
  const wording = `${describeConditions(rule.conditions)} → ${describeConsequent(rule, rules, isMissed)}`;
  return flaws.length > 0 ? `${wording} [${flaws.join(', ')}]` : wording;
}

function ruleTable(listed: readonly Rule[], rules: Rules, first: TableColumn<Rule> | false = false): Block {
  const isChecked = hasTruth(rules);
  return table(listed, [
    first,
    figures('Rows', ({ rows }) => formatCount(rows)),
    figures(confidenceTitle(rules), ({ train }) => share(train.confidence.prediction)),
    areOfAnswers(rules) &&
      rules.testRows > 0 &&
      figures('Test answers', ({ test }) => share(test?.confidence.prediction ?? null)),
    isChecked && figures('Truth', ({ train }) => share(train.confidence.truth)),
    isChecked && figures('Error', ({ train }) => formatError(train.error, rules)),
    isChecked && rules.testRows > 0 && figures('Test truth', ({ test }) => share(test?.confidence.truth ?? null)),
    isChecked && rules.testRows > 0 && figures('Test error', ({ test }) => formatError(test?.error ?? null, rules)),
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
      [
        'Unreal',
        'On training or test rows, the true values follow the rule under half as often as the predictions do, or lie outside its range on average.',
      ],
      ['Shifted', rules.some(({ cause }) => cause === 'shifted') && flawMeanings.shifted],
      ['Scatter', rules.some(({ cause }) => cause === 'scatter') && flawMeanings.scatter],
      ['Incorrectly learned', "The model's error on the rule's rows is clearly above its usual error."],
      ...findingKinds.map((kind): [string, string | false] => [
        kindTitles[kind],
        rules.some(({ errorKind }) => errorKind === kind) && errorKindMeanings[kind],
      ]),
      ['Overfit', rules.some(({ overfit }) => overfit) && flawMeanings.overfit],
    ]),
  ];
}

function coveringBlocks(rules: Rules): Block[] {
  const { covering } = rules;
  if (covering.length === 0) return [];
  return [
    heading('The main rules'),
    note('A short set that covers most rows. Adds: the rows that a rule newly covers.'),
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

function describeErrors(rules: Rules): string | false {
  const { train, test } = rules.error;
  const onTest = test === null ? '' : ` on training rows, ${formatError(test, rules)} on test rows`;

  return train !== null && `${errorTitle(rules)} is ${formatError(train, rules)}${onTest}`;
}

export function ruleBlocks(fileName: string, rules: Rules): Block[] {
  const overfit = rules.rules.filter((rule) => rule.overfit);
  return [
    { kind: 'title', text: `Rules learned in ${fileName}` },
    facts([
      ...roleFacts(rules),
      ['Correlated', listOf(rules.dropped.map(describeCorrelated), 8)],
      [
        'Mined on',
        rules.testRows > 0 && `${formatRows(rules.trainRows)}, and tested on ${formatCount(rules.testRows)}`,
      ],
      ['Overall', describeErrors(rules)],
    ]),
    paragraph(say(rules.summary)),
    ...(rules.rules.length > 0
      ? [
          note(
            `${confidenceTitle(rules)}: ${confidenceMeaning(rules)}.${hasTruth(rules) ? ' Truth: the share that truly are.' : ''} ${figuresSource(rules)}`,
          ),
        ]
      : []),
    ...shortList('Rules to distrust', flawMeanings.suspect, rules.rules.filter(isSuspect), rules),
    ...coveringBlocks(rules),
    ...classBlocks(rules),
    ...shortList('Overfit rules', flawMeanings.overfit, overfit, rules),
    ...shortList('Missed patterns', flawMeanings.missed, rules.missed, rules),
    ...(rules.budgetReached ? [budgetNote('Mining', rules.exactUpTo)] : []),
    ...(rules.rules.length > rules.covering.length
      ? [note(`The CSV, JSON and HTML reports list all ${counted(rules.rules.length, 'rule')}.`)]
      : []),
  ];
}
