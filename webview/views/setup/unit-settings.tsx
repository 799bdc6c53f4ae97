import type { VNode } from 'preact';
import { auditOptions } from '../../../src/model/options/table';
import type { Roles } from '../../../src/model/roles';
import { describeUnits } from '../../../src/present/units';
import { Chip } from '../../controls/button';
import { Dropdown, namedChoices } from '../../controls/dropdown';
import { FormRow } from '../../controls/fields';
import { usePanel } from '../../state/panel-context';

export function UnitSettings({ roles }: { roles?: Roles }): VNode | null {
  const { state, isLive, changeSettings } = usePanel();
  const { label } = auditOptions.unit;
  const found = roles && describeUnits(roles);
  if (!isLive) return found ? <FormRow label={label}>{found}</FormRow> : null;
  const { unit: given } = state.settings;
  const chosen = given?.filter((name) => name !== 'none') ?? [];
  const choose = (unit: string[]): void => changeSettings({ unit: unit.length > 0 ? unit : null });
  const offered = state.columns.map(({ name }) => name).filter((name) => !chosen.includes(name));
  const current = !given ? `${found || 'none'} (automatic)` : chosen.length > 0 ? 'Add a column…' : 'none';
  return (
    <FormRow
      label={label}
      hint="Rows that belong together, such as one patient's. The chance test and every interval allow for them."
    >
      {given?.map((name) => (
        <Chip text={name} onRemove={() => choose(given.filter((other) => other !== name))} />
      ))}
      <Dropdown<string | null>
        label={label}
        value={null}
        choices={[{ value: null, label: current }, ...namedChoices(given ? offered : ['none', ...offered])]}
        onChange={(name) => name !== null && choose([...chosen, name])}
      />
    </FormRow>
  );
}
