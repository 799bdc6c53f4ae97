import { Fragment, type VNode } from 'preact';
import type { Audit } from '../../../src/model/audit';
import { aspectOf, featureOf, isRange, termsOf, type Condition } from '../../../src/model/condition';
import type { Explanation } from '../../../src/model/explanation';
import { describeTerm, valueTypeOf } from '../../../src/model/notation';
import { figureTitle, formatFigure, formatPath } from '../../../src/present/findings';
import { formatRows } from '../../../src/present/numbers';
import { Bar, domainOf } from '../../charts/bars';
import { termLetter } from '../../charts/lattice';
import { toneOf } from '../../charts/tone';
import { IconButton } from '../../controls/button';
import { isSameSubgroup } from '../../state/terms';
import { Wording } from '../subgroup-link';
import { Bounds } from './bounds';

interface Props {
  conditions: Condition[];
  /** It may lag behind `conditions` while the user drags a bound. */
  explanation: Explanation;
  audit: Audit;
  onEdit?(conditions: Condition[]): void;
}

/** Leads from the value of all rows to the subgroup's, by a step for each condition. */
export function ConditionEditor({ conditions, explanation, audit, onEdit }: Props): VNode {
  const { shapley, stops, subgroup } = explanation;
  const terms = termsOf(conditions);
  const steps = shapley.map(({ value }) => value);
  const { overall } = audit.metric;
  const path =
    overall !== null && subgroup.value !== null ? formatPath([overall, subgroup.value], steps, audit) : undefined;
  const domain = domainOf(steps);
  const replace = (index: number, term: Condition[]): void => onEdit?.(terms.with(index, term).flat());
  const end = (title: string, value = 'undefined'): VNode => (
    <tr class="end">
      <th scope="row" colSpan={3}>
        {title}
      </th>
      <td class="figure">
        <b>{value}</b>
      </td>
      {onEdit && <td />}
    </tr>
  );
  return (
    <table class="table conditions" aria-label="Conditions">
      <tbody>
        {end(`${figureTitle(audit)} on all ${formatRows(audit.rows)}`, path?.from ?? formatFigure(overall, audit))}
        {terms.map((term, index) => {
          const [first] = term;
          const same = shapley.findIndex((each) => isSameSubgroup(each.conditions, term));
          const step =
            same >= 0 ? same : shapley.findIndex((each) => featureOf(each.conditions[0]) === featureOf(first));
          const value = steps[step] ?? null;
          const columnStops = stops.find(({ column }) => column === first.column)?.values;
          const column = audit.columns.find(({ name }) => name === first.column);
          return (
            // Keyed, so that a draft in a field does not pass to the next condition when one is removed.
            <Fragment key={[featureOf(first), aspectOf(first)].join()}>
              <tr>
                <td class="figure">
                  <span class="letter">{termLetter(index)}</span>
                </td>
                <td>
                  <Wording conditions={term} />
                </td>
                <td class="bar-cell">
                  <Bar value={value} domain={domain} kind={toneOf(value, Math.abs(value ?? 0), audit)} />
                </td>
                <td class="figure share">{path?.steps[step]}</td>
                {onEdit && (
                  <td class="figure">
                    <IconButton
                      icon="close"
                      label={`Remove ${describeTerm(term)}`}
                      onClick={() => replace(index, [])}
                    />
                  </td>
                )}
              </tr>
              {onEdit && columnStops && isRange(first) && first.of === undefined && (
                <tr class="with-bounds">
                  <td />
                  <td colSpan={4}>
                    <Bounds
                      range={first}
                      stops={columnStops}
                      type={column ? valueTypeOf(column) : 'number'}
                      onMove={(moved) => replace(index, [moved])}
                      onRemove={() => replace(index, [])}
                    />
                  </td>
                </tr>
              )}
            </Fragment>
          );
        })}
        {end(`On this subgroup's ${formatRows(subgroup.rows)}`, path?.to)}
      </tbody>
    </table>
  );
}
