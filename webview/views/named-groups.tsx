import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { isTerm, type Condition } from '../../src/model/condition';
import { describeConditions } from '../../src/model/notation';
import { auditOptions } from '../../src/model/options/table';
import { isWithheld, type NamedGroup } from '../../src/model/subgroup';
import { allRowsOf } from '../../src/present/extent';
import { figureTitle, formatFigure, formatInterval } from '../../src/present/findings';
import { countUnits } from '../../src/present/units';
import { formatCount, formatValue } from '../../src/present/numbers';
import { describeReference, groupVerdict, referenceOf, tooFewCaveat, trailedGroup } from '../../src/present/verdicts';
import { Bar, domainOf } from '../charts/bars';
import { moveAmongItems } from '../controls/arrow-keys';
import { Chip } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { usePage } from '../controls/pager';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { Placeholder } from './placeholder';
import { SubgroupLink } from './subgroup-link';

const mostReferences = 20;

const verdicts: Record<NamedGroup['verdict'], { bar: string; tag: string }> = {
  reference: { bar: 'neutral', tag: 'note' },
  better: { bar: 'cool', tag: 'note' },
  similar: { bar: 'neutral', tag: 'note' },
  worse: { bar: 'warm', tag: 'tag attention' },
  'too-few': { bar: 'band', tag: 'tag unsure' },
};

/** A group is named by one of its values. */
function referenceChoice(conditions: Condition[]): { value: string; label: string }[] {
  const [condition] = conditions;
  if (conditions.length > 1 || condition.of !== undefined || 'missing' in condition || isTerm(condition)) return [];
  const value =
    'in' in condition ? condition.in[0] : (condition.le ?? Number(condition.gt) + Math.abs(Number(condition.gt)) + 1);
  return [{ value: `${condition.column}=${value}`, label: describeConditions(conditions) }];
}

function GroupTable({ groups, audit }: { groups: NamedGroup[]; audit: Audit }): VNode {
  const { shown, pager } = usePage(groups, 30, 'groups');
  const reference = referenceOf(groups);
  const judged = groups.filter(({ verdict }) => verdict !== 'too-few');
  const domain = domainOf([
    audit.metric.overall,
    ...groups.map(({ value }) => value),
    ...judged.flatMap(({ interval }) => interval ?? []),
  ]);
  return (
    <>
      <table class="table groups" onKeyDown={moveAmongItems}>
        <thead>
          <tr>
            <th scope="col">Group</th>
            <th scope="col" class="figure">
              Rows
            </th>
            <th scope="col" colSpan={2}>
              {figureTitle(audit)}
            </th>
            <th scope="col" class="figure">
              {audit.comparison ? 'Against the baseline' : 'Against the reference'}
            </th>
          </tr>
        </thead>
        <tbody>
          {shown.map((group) => {
            const { conditions, rows, defined, units, value, interval, ratio, verdict, sides, isReference } = group;
            return (
              <tr>
                <td>
                  <SubgroupLink conditions={conditions} />
                </td>
                <td class="figure">
                  <span data-unit={rows === 1 ? 'row' : 'rows'}>{formatCount(rows)}</span>
                  {defined < rows && !audit.metric.isPerQuery && (
                    <small class="note">defined on {formatCount(defined)}</small>
                  )}
                  {countUnits({ units, defined }, audit).map((count) => (
                    <small class="note">{count}</small>
                  ))}
                </td>
                <td class="bar-cell">
                  <Bar
                    value={value}
                    interval={interval}
                    domain={domain}
                    kind={verdicts[verdict].bar}
                    reference={audit.metric.overall}
                  />
                </td>
                <td class="figure">
                  <b>{isWithheld({ defined, value }) ? 'withheld' : formatFigure(value, audit)}</b>
                  <small class="note">{formatInterval(interval, audit)}</small>
                  {sides && (
                    <small class="note">
                      {formatValue(sides.model, audit.metric)} against {formatValue(sides.baseline, audit.metric)}
                    </small>
                  )}
                </td>
                <td class="figure verdict">
                  {ratio !== null && !isReference && <div>{ratio.toFixed(2)}×</div>}
                  {isReference && verdict !== 'reference' && <div class="note">reference</div>}
                  <span class={verdicts[verdict].tag}>{groupVerdict(group, reference)}</span>
                  {group.trails && <small class="note">{trailedGroup(group)}</small>}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {pager}
    </>
  );
}

export function NamedGroupsView({ audit }: { audit: Audit }): VNode {
  const { state, isLive, changeSettings } = usePanel();
  const { roles, groups } = audit;
  const chosen = state.settings.protected ?? [];
  const { referenceGroup } = state.settings;
  const choose = (columns: string[]): void =>
    changeSettings({
      protected: columns.length > 0 ? columns : null,
      // It may name the column that has gone.
      ...(columns.length < chosen.length && { referenceGroup: null }),
    });
  const references = groups
    .filter(({ columns }) => columns.length === 1)
    .flatMap(({ groups: members }) =>
      members.toSorted((left, right) => right.rows - left.rows).slice(0, mostReferences),
    )
    .flatMap(({ conditions }) => referenceChoice(conditions));
  const isOffered = referenceGroup === undefined || references.some(({ value }) => value === referenceGroup);
  const taken = [roles.truth, roles.prediction, roles.score, ...chosen];
  const offered = [...new Set([...roles.features, ...roles.excluded.map(({ column }) => column)])].filter(
    (name) => !taken.includes(name),
  );
  const picker = isLive && (
    <div class="toolbar">
      {chosen.map((name) => (
        <Chip text={name} onRemove={() => choose(chosen.filter((other) => other !== name))} />
      ))}
      <Dropdown<string | undefined>
        label="Add a protected column"
        value={undefined}
        choices={[{ value: undefined, label: 'Add a column…' }, ...namedChoices(offered)]}
        onChange={(name) => name !== undefined && choose([...chosen, name])}
      />
      {references.length > 0 && !audit.comparison && (
        <Dropdown<string | null>
          label={auditOptions.referenceGroup.label}
          value={referenceGroup ?? null}
          choices={[
            { value: null, label: 'Against the largest' },
            ...[...references, ...(isOffered ? [] : namedChoices([referenceGroup]))].map(({ value, label }) => ({
              value,
              label: `Against ${label}`,
            })),
          ]}
          onChange={(value) => changeSettings({ referenceGroup: value })}
        />
      )}
    </div>
  );
  const hasTooFew = groups.some((named) => named.groups.some(({ verdict }) => verdict === 'too-few'));
  if (groups.length === 0) {
    return (
      <Placeholder
        title="Watch the groups that you must answer for"
        text="Choose protected columns, such as sex or region. Every one of their groups and intersections is then shown with its interval and its ratio to the largest group, whether or not it is a finding."
      >
        {picker}
      </Placeholder>
    );
  }
  return (
    <>
      {picker}
      <p class="note">
        Brackets hold 95% intervals, and the dashed line is the value on {allRowsOf(audit)}. {hasTooFew && tooFewCaveat}
      </p>
      {groups.map((named) => {
        const { columns, groups: members } = named;
        const title = columns.join(' × ');
        return (
          <Section key={title} id={`groups ${title}`} title={title} aside={`${formatCount(members.length)} groups`}>
            <p class="note">{describeReference(named, audit)}</p>
            <GroupTable groups={members} audit={audit} />
          </Section>
        );
      })}
    </>
  );
}
