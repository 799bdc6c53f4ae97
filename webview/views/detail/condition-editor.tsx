import type { VNode } from 'preact';
import type { Audit } from '../../../src/model/audit';
import { featureOf, isRange, termsOf, type Condition, type RangeCondition } from '../../../src/model/condition';
import type { Explanation } from '../../../src/model/explanation';
import { describeRange, describeTerm, valueNotations, valueTypeOf, type ValueType } from '../../../src/model/notation';
import { formatGap } from '../../../src/present/numbers';
import { Bar, domainOf } from '../../charts/bars';
import { termLetter } from '../../charts/lattice';
import { toneOf } from '../../charts/tone';
import { IconButton } from '../../controls/button';
import { Slider } from '../../controls/fields';
import { isSameSubgroup } from '../../state/terms';
import { Wording } from '../subgroup-link';

interface BoundsProps {
  range: RangeCondition;
  stops: number[];
  type: ValueType;
  onMove(range: RangeCondition): void;
}

function Bounds({ range: { column, part, gt, le }, stops, type, onMove }: BoundsProps): VNode {
  const { format } = valueNotations[type];
  const move = (bounds: Pick<RangeCondition, 'gt' | 'le'>): void =>
    onMove({ column, part, ...bounds, label: type === 'number' ? undefined : describeRange(column, bounds, format) });
  return (
    <div class="bounds">
      {gt !== undefined && (
        <Slider
          label={`Lower bound of ${column}`}
          value={gt}
          stops={stops.filter((stop) => stop < (le ?? Infinity))}
          format={format}
          onChange={(moved) => move({ gt: moved, le })}
        />
      )}
      {le !== undefined && (
        <Slider
          label={`Upper bound of ${column}`}
          value={le}
          stops={stops.filter((stop) => stop > (gt ?? -Infinity))}
          format={format}
          onChange={(moved) => move({ gt, le: moved })}
        />
      )}
    </div>
  );
}

interface Props {
  conditions: Condition[];
  /** It may lag behind `conditions` while the user drags a bound. */
  explanation: Explanation;
  audit: Audit;
  onEdit?(conditions: Condition[]): void;
}

export function ConditionEditor({ conditions, explanation: { shapley, stops }, audit, onEdit }: Props): VNode {
  const terms = termsOf(conditions);
  const domain = domainOf(shapley.map(({ value }) => value));
  const replace = (index: number, term: Condition[]): void => onEdit?.(terms.with(index, term).flat());
  return (
    <table class="table conditions" aria-label="Conditions">
      <tbody>
        {terms.map((term, index) => {
          const [first] = term;
          const share =
            shapley.find((each) => isSameSubgroup(each.conditions, term)) ??
            shapley.find((each) => featureOf(each.conditions[0]) === featureOf(first));
          const value = share?.value ?? null;
          const columnStops = stops.find(({ column }) => column === first.column)?.values;
          const column = audit.columns.find(({ name }) => name === first.column);
          return (
            <tr>
              <td class="figure">
                <span class="letter">{termLetter(index)}</span>
              </td>
              <td>
                <Wording conditions={term} />
                {onEdit && columnStops && isRange(first) && first.of === undefined && (
                  <Bounds
                    range={first}
                    stops={columnStops}
                    type={column ? valueTypeOf(column) : 'number'}
                    onMove={(moved) => replace(index, [moved])}
                  />
                )}
              </td>
              <td class="bar-cell">
                <Bar value={value} domain={domain} kind={toneOf(value, Math.abs(value ?? 0), audit)} />
              </td>
              <td class="figure share">{formatGap(value, audit.metric)}</td>
              {onEdit && (
                <td class="figure">
                  <IconButton icon="close" label={`Remove ${describeTerm(term)}`} onClick={() => replace(index, [])} />
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
