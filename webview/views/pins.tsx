import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { describeConditions } from '../../src/model/notation';
import { pinnedValue, pinPasses } from '../../src/model/project';
import { formatFigure } from '../../src/present/findings';
import { formatRows, formatValue } from '../../src/present/numbers';
import { pinVerdicts } from '../../src/present/verdicts';
import { moveAmongItems } from '../controls/arrow-keys';
import { IconButton } from '../controls/button';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { SubgroupLink } from './subgroup-link';

export function Pins({ audit }: { audit: Audit }): VNode | null {
  const { state, act } = usePanel();
  const { pins = [] } = state.settings;
  if (pins.length === 0) return null;
  return (
    <Section id="pins" title="Pinned" aside={String(pins.length)}>
      <table class="table" onKeyDown={moveAmongItems}>
        <thead>
          <tr>
            <th scope="col">Subgroup</th>
            <th scope="col" class="figure">
              Here
            </th>
            <th scope="col" class="figure">
              Elsewhere
            </th>
            <td />
          </tr>
        </thead>
        <tbody>
          {pins.map((pin, index) => {
            const { conditions, name, limit } = pin;
            const measured = state.pinned[index];
            const judged = measured?.judged;
            const isMeasuring = state.audit.status === 'running';
            const failing = judged
              ? !pinPasses(judged) && pinVerdicts[judged.verdict]
              : !isMeasuring && 'cannot be judged';
            const remarks = [
              name,
              measured && formatRows(measured.rows),
              judged &&
                judged.metric.name !== audit.metric.name &&
                `${judged.metric.title} ${formatValue(pinnedValue(judged.measured), judged.metric, 1)}`,
              limit !== undefined && `limit ${judged ? formatValue(limit, judged.metric, 1) : limit}`,
            ];
            return (
              <tr>
                <td>
                  <SubgroupLink conditions={conditions} />
                  <div class="note">
                    {remarks.filter(Boolean).join(' · ')} {failing && <span class="tag attention">{failing}</span>}
                  </div>
                </td>
                <td class="figure">{measured && <b>{formatFigure(measured.value, audit)}</b>}</td>
                <td class="figure">{measured && formatFigure(measured.rest.value, audit)}</td>
                <td class="figure">
                  <IconButton
                    icon="close"
                    label={`Unpin ${describeConditions(conditions)}`}
                    onClick={() => act((host) => host.setPinned(conditions, false))}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Section>
  );
}
