import type { VNode } from 'preact';
import { isSuspect, type Rule, type Rules } from '../../../src/model/rules';
import { formatCount } from '../../../src/present/numbers';
import {
  areOfAnswers,
  confidenceTitle,
  hasTruth,
  describeCorrelated,
  errorTitle,
  figuresSource,
  flawMeanings,
  formatError,
} from '../../../src/present/rules';
import { say } from '../../../src/present/say';
import { Chip } from '../../controls/button';
import { Dropdown } from '../../controls/dropdown';
import { SearchField } from '../../controls/fields';
import { Section } from '../../controls/section';
import { matchesSearch } from '../../state/figures';
import { usePanel } from '../../state/panel-context';
import type { RuleSet } from '../../state/view-state';
import { Placeholder } from '../placeholder';
import { MiningSettings } from './mining-settings';
import { ConfidencePlot, TargetCoverage } from './rule-charts';
import { ClassGrid, classOf, ruleClasses } from './rule-classes';
import { RuleTable, searchTextOf } from './rule-table';

const ruleSets: Record<RuleSet, { title: string; about: string; pick(rules: Rules): Rule[] }> = {
  suspect: { title: 'Rules to distrust', about: flawMeanings.suspect, pick: ({ rules }) => rules.filter(isSuspect) },
  covering: {
    title: 'Covering set',
    about: 'A few rules, with little overlap, that cover nearly as many rows as all do.',
    pick: ({ covering, rules }) => covering.map(({ rule }) => rules[rule]),
  },
  all: { title: 'All rules', about: 'Every rule that the predictions follow.', pick: ({ rules }) => rules },
  overfit: {
    title: 'Overfit',
    about: flawMeanings.overfit,
    pick: ({ rules }) => rules.filter(({ overfit }) => overfit),
  },
  missed: {
    title: 'Missed patterns',
    about: flawMeanings.missed,
    pick: ({ missed }) => missed,
  },
};

function RuleList({ rules }: { rules: Rules }): VNode {
  const { view, changeView } = usePanel();
  const offered = (Object.keys(ruleSets) as RuleSet[])
    .map((name) => ({ name, members: ruleSets[name].pick(rules) }))
    .filter(({ members }) => members.length > 0);
  const { name, members } = offered.find((each) => each.name === view.ruleSet) ?? offered[0];
  const ruleClass = name === 'all' ? view.ruleClass : undefined;
  const listed = members.filter(
    (rule) =>
      (!ruleClass || classOf(rule) === ruleClass) &&
      (view.ruleSearch === '' || matchesSearch(searchTextOf(rule, rules), view.ruleSearch)),
  );
  return (
    <>
      <div class="toolbar">
        <Dropdown
          label="Rules to list"
          value={name}
          choices={offered.map((each) => ({
            value: each.name,
            label: `${ruleSets[each.name].title} (${formatCount(each.members.length)})`,
          }))}
          onChange={(ruleSet) =>
            changeView({ ruleSet, ruleClass: undefined, ruleSort: { by: 'rank', descending: false } })
          }
        />
        <SearchField
          label="Search rules"
          value={view.ruleSearch}
          onChange={(ruleSearch) => changeView({ ruleSearch })}
        />
        {ruleClass && <Chip text={ruleClasses[ruleClass].name} onRemove={() => changeView({ ruleClass: undefined })} />}
      </div>
      <p class="note">
        {ruleSets[name].about} {confidenceTitle(rules)}
        {hasTruth(rules)
          ? ' and Truth say how often each follows'
          : areOfAnswers(rules)
            ? ' says how often they follow'
            : ' says how often it follows'}{' '}
        the rule. {figuresSource(rules)}{' '}
      </p>
      {listed.length > 0 ? (
        <RuleTable listed={listed} rules={rules} set={name} />
      ) : (
        <p role="status">No rule matches.</p>
      )}
    </>
  );
}

function factsOf(rules: Rules): string {
  const { trainRows, testRows, error, budgetReached, exactUpTo } = rules;
  const errors = [error.train, error.test].flatMap((each) => (each === null ? [] : [formatError(each, rules)]));
  return [
    testRows > 0
      ? `${formatCount(trainRows)} training and ${formatCount(testRows)} test rows`
      : `Mined on all ${formatCount(trainRows)} rows`,
    errors.length > 0 &&
      `${errorTitle(rules).toLowerCase()} ${errors.map((text, part) => (testRows > 0 ? `${text} on ${['training', 'test'][part]} rows` : text)).join(', ')}`,
    rules.roles.truth === null && 'unclassified, as the file has no truth',
    budgetReached && `complete up to ${exactUpTo} conditions`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function RulesView({ rules }: { rules: Rules }): VNode {
  const { isLive, voice, changeView } = usePanel();
  const hasRules = rules.rules.length > 0;
  const isClassified = rules.rules.some(classOf);
  const { length: missed } = rules.missed;
  return (
    <div class="pane rules">
      <div class="stack rules-overview">
        {hasRules ? (
          <p>{say(rules.summary, voice)}</p>
        ) : (
          <Placeholder title="No rules" text={say(rules.summary, voice)} />
        )}
        <p class="note">
          {factsOf(rules)}
          {hasRules && missed > 0 && (
            <>
              {' · '}
              <button
                type="button"
                class="link"
                onClick={() => changeView({ ruleSet: 'missed', ruleClass: undefined })}
              >
                {formatCount(missed)} missed {missed === 1 ? 'pattern' : 'patterns'}
              </button>
            </>
          )}
        </p>
        {isClassified && <ClassGrid rules={rules.rules} />}
      </div>
      <div class="stack rules-list">{(hasRules || missed > 0) && <RuleList rules={rules} />}</div>
      <div class="stack rules-charts">
        {isClassified && (
          <Section id="confidence" title="Predicted against true confidence">
            <ConfidencePlot rules={rules.rules} />
          </Section>
        )}
        {hasRules && (
          <Section id="target" title="What the rules cover">
            <TargetCoverage rules={rules} />
          </Section>
        )}
        {rules.dropped.length > 0 && (
          <Section id="dropped" title="Features left out" aside={formatCount(rules.dropped.length)} startsClosed>
            <p class="note">Correlated with an earlier feature: {rules.dropped.map(describeCorrelated).join(', ')}.</p>
          </Section>
        )}
        {isLive && (
          <Section id="mining" title="Thresholds" startsClosed={hasRules}>
            <MiningSettings />
          </Section>
        )}
      </div>
    </div>
  );
}
