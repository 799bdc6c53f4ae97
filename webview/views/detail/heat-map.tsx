import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Audit } from '../../../src/model/audit';
import type { Condition } from '../../../src/model/condition';
import type { HeatMap } from '../../../src/model/explanation';
import { allRowsOf } from '../../../src/present/extent';
import { HeatGrid } from '../../charts/heat-grid';
import { Dropdown, namedChoices } from '../../controls/dropdown';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';
import { conditionsKey } from '../../state/terms';
import { auditKey, useRemote } from '../../state/use-remote';
import { Loaded } from '../placeholder';

interface Props {
  suggested: HeatMap;
  conditions: Condition[];
  audit: Audit;
}

export function HeatMapSection({ suggested, conditions, audit }: Props): VNode {
  const { host } = usePanel().connection;
  const [wanted, setWanted] = useState<[x: string, y: string]>();
  const chosen = wanted?.every((name) => audit.roles.features.includes(name)) ? wanted : undefined;
  const [x, y] = chosen ?? [suggested.x.feature, suggested.y.feature];
  const remote = useRemote(
    JSON.stringify([auditKey(audit), conditionsKey(conditions), chosen]),
    () => chosen && host?.heatMap(conditions, chosen),
  );
  const choices = namedChoices(audit.roles.features);
  return (
    <Section id="heat-map" title="Heat map" aside={`the subgroup among ${allRowsOf(audit)}`}>
      {host && (
        <div class="toolbar halves">
          <Dropdown
            label="Rows of the heat map"
            value={y}
            choices={choices}
            onChange={(name) => setWanted([name === x ? y : x, name])}
          />
          <span class="note">by</span>
          <Dropdown
            label="Columns of the heat map"
            value={x}
            choices={choices}
            onChange={(name) => setWanted([name, name === y ? x : y])}
          />
        </div>
      )}
      <Loaded
        remote={chosen ? { ...remote, value: remote.value ?? suggested } : { value: suggested, isLoading: false }}
      >
        {(map) => <HeatGrid map={map} audit={audit} />}
      </Loaded>
    </Section>
  );
}
