import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeConditions } from '../../../src/model/notation';
import type { Rule, RuleFigures, Rules } from '../../../src/model/rules';
import { formatCount, formatShare } from '../../../src/present/numbers';
import {
  areOfAnswers,
  confidenceMeaning,
  confidenceTitle,
  hasTruth,
  errorKindMeanings,
  errorKinds,
  errorTitle,
  flawMeanings,
  formatError,
} from '../../../src/present/rules';
import { Swatch } from '../../charts/plot';
import { moveAmongItems } from '../../controls/arrow-keys';
import { usePage } from '../../controls/pager';
import { sortedBy, SortHeader } from '../../controls/sort-header';
import { usePanel } from '../../state/panel-context';
import type { RuleColumn, RuleSet } from '../../state/view-state';
import { CopyCode } from '../copy-code';
import { Wording } from '../subgroup-link';
import { causes, classOf, ruleClasses } from './rule-classes';

const shareOrUndefined = (share: number | null): string => (share === null ? 'undefined' : formatShare(share));

export function searchTextOf(rule: Rule, { target }: Rules): string {
  return `${describeConditions(rule.conditions)} ${target.bins[rule.bin].label}`;
}

function consequentOf({ bin, consequent }: Rule, { target }: Rules, isMissed: boolean): string {
  const label = target.bins[bin][isMissed ? 'trueLabel' : 'label'];
  return 'in' in consequent && /^\d+$/.test(label) ? `class ${label}` : label;
}

function RuleDetail({ rule, rules, isMissed }: { rule: Rule; rules: Rules; isMissed: boolean }): VNode {
  const name = isMissed ? undefined : classOf(rule);
  const isChecked = hasTruth(rules);
  const subject = areOfAnswers(rules) ? 'answers' : 'predictions';
  const lines: [string, boolean, (figures: RuleFigures) => string][] = [
    ['Rows that match', true, ({ rows }) => formatCount(rows)],
    [`Confidence on the ${subject}`, true, ({ confidence }) => shareOrUndefined(confidence.prediction)],
    ['Confidence on the truth', isChecked, ({ confidence }) => shareOrUndefined(confidence.truth)],
    [`Support on the ${subject}`, true, ({ support }) => formatShare(support.prediction)],
    ['Support on the truth', isChecked, ({ support }) => shareOrUndefined(support.truth)],
    [errorTitle(rules), isChecked, ({ error }) => formatError(error, rules)],
    ['Root mean squared error', rule.train.rmse !== null, ({ rmse }) => formatError(rmse, rules)],
  ];
  return (
    <div class="inset stack">
      {name && (
        <p>
          {ruleClasses[name].meaning} {rule.cause && flawMeanings[rule.cause]}
        </p>
      )}
      {rule.errorKind && <p>{errorKindMeanings[rule.errorKind]}</p>}
      {rule.overfit && <p>Overfit. {flawMeanings.overfit}</p>}
      <table class="table compact">
        <thead>
          <tr>
            <td />
            <th scope="col" class="figure">
              {rule.test ? 'Training' : 'All rows'}
            </th>
            {rule.test && (
              <th scope="col" class="figure">
                Test
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {lines
            .filter(([, applies]) => applies)
            .map(([label, , figureOf]) => (
              <tr>
                <td>{label}</td>
                <td class="figure">{figureOf(rule.train)}</td>
                {rule.test && <td class="figure">{figureOf(rule.test)}</td>}
              </tr>
            ))}
        </tbody>
      </table>
      <CopyCode conditions={rule.conditions} from="rules" />
    </div>
  );
}

const sortValues: Record<Exclude<RuleColumn, 'rank'>, (rule: Rule) => number | null> = {
  rows: ({ rows }) => rows,
  predicted: ({ train }) => train.confidence.prediction,
  true: ({ train }) => train.confidence.truth,
  error: ({ train }) => train.error,
};

export function RuleTable({ listed, rules, set }: { listed: Rule[]; rules: Rules; set: RuleSet }): VNode {
  const isMissed = set === 'missed';
  const { view, changeView } = usePanel();
  const [opened, setOpened] = useState<string>();
  const sort = view.ruleSort;
  const sorted = sort.by === 'rank' ? listed : sortedBy(listed, sortValues[sort.by], sort.descending);
  const { shown, pager } = usePage(
    sorted,
    15,
    'rules',
    JSON.stringify([sort, view.ruleSet, view.ruleClass, view.ruleSearch]),
  );
  const added = new Map(rules.covering.map(({ rule, addedShare }) => [rules.rules[rule], addedShare]));
  const sorting = { sort, onSort: (ruleSort: typeof sort) => changeView({ ruleSort }) };
  const isChecked = hasTruth(rules);

  const line = (rule: Rule): VNode => {
    const key = searchTextOf(rule, rules);
    const name = isMissed ? undefined : classOf(rule);
    const addedShare = set === 'covering' ? added.get(rule) : undefined;
    return (
      <Fragment key={key}>
        <tr class={opened === key ? 'selected' : ''}>
          <td>
            <button
              type="button"
              class="opener"
              data-item
              aria-expanded={opened === key}
              onClick={() => setOpened(opened === key ? undefined : key)}
            >
              <span class="joiner">If </span>
              <Wording conditions={rule.conditions} end="," />
              <span class="joiner">
                {' '}
                {isMissed ? 'the truth is' : areOfAnswers(rules) ? 'the answer is' : 'the model predicts'}{' '}
              </span>
              <b class="term">{consequentOf(rule, rules, isMissed)}</b>
            </button>
            <div class="toolbar note rule-marks">
              {name && (
                <span class="legend-item">
                  <Swatch shape={ruleClasses[name].shape} kind={ruleClasses[name].kind} /> {ruleClasses[name].name}
                </span>
              )}
              {name && rule.cause && <span class="tag">{causes[rule.cause]}</span>}
              {rule.unrealOn === 'test' && <span class="tag attention">contradicted by test rows</span>}
              {rule.errorKind && <span class="tag">large error: {errorKinds[rule.errorKind]}</span>}
              {rule.overfit && <span class="tag attention">overfit</span>}
              {addedShare !== undefined && <span>adds {formatShare(addedShare)} of rows</span>}
            </div>
          </td>
          <td class="figure">{formatCount(rule.rows)}</td>
          <td class="figure">{shareOrUndefined(rule.train.confidence.prediction)}</td>
          {isChecked && (
            <td class="figure">
              {shareOrUndefined(rule.train.confidence.truth)}
              {rule.test && <div class="note">test {shareOrUndefined(rule.test.confidence.truth)}</div>}
            </td>
          )}
          {isChecked && <td class="figure optional">{formatError(rule.train.error, rules)}</td>}
        </tr>
        {opened === key && (
          <tr>
            <td colSpan={isChecked ? 5 : 3}>
              <RuleDetail rule={rule} rules={rules} isMissed={isMissed} />
            </td>
          </tr>
        )}
      </Fragment>
    );
  };
  return (
    <>
      <table class="table" aria-label="Rules" onKeyDown={moveAmongItems}>
        <thead>
          <tr>
            <th scope="col">Rule</th>
            <SortHeader {...sorting} by="rows" label="Rows" />
            <SortHeader
              {...sorting}
              by="predicted"
              label={confidenceTitle(rules)}
              title={`${confidenceTitle(rules)}: ${confidenceMeaning(rules)}`}
            />
            {isChecked && (
              <SortHeader
                {...sorting}
                by="true"
                label="Truth"
                title="The share of its rows whose true value follows the rule"
              />
            )}
            {isChecked && (
              <SortHeader {...sorting} by="error" label="Error" title={errorTitle(rules)} class="optional" />
            )}
          </tr>
        </thead>
        <tbody>{shown.map(line)}</tbody>
      </table>
      {pager}
    </>
  );
}
