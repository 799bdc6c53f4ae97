import type { VNode } from 'preact';
import type { Audit } from '../../src/model/audit';
import { isAddress } from '../../src/model/database';
import { describeConditions } from '../../src/model/notation';
import { auditOptions } from '../../src/model/options/table';
import { Button } from '../controls/button';
import { Dropdown, namedChoices } from '../controls/dropdown';
import { TextField } from '../controls/fields';
import { usePanel } from '../state/panel-context';
import { Placeholder } from './placeholder';

function ChooseBaseline({ audit: { roles } }: { audit: Audit }): VNode {
  const { state, changeSettings, act } = usePanel();
  const { otherModels = [] } = roles;
  const likely = otherModels.slice(0, 6);
  const others = [...new Set([...otherModels, ...(state.candidates?.baseline ?? [])])].slice(likely.length);
  return (
    <Placeholder
      title="Compare with another model"
      text="See where this model is worse than a baseline, and where it is better, row by row. A weakness that both share does not count. Choose the baseline:"
    >
      <div class="toolbar">
        {likely.map((baseline, rank) => (
          <Button isPrimary={rank === 0} onClick={() => changeSettings({ baseline })}>
            {baseline}
          </Button>
        ))}
        {others.length > 0 && (
          <Dropdown<string | undefined>
            label="Baseline column"
            value={undefined}
            choices={[
              { value: undefined, label: likely.length > 0 ? 'Another column…' : 'A column…' },
              ...namedChoices(others),
            ]}
            onChange={(baseline) => changeSettings({ baseline })}
          />
        )}
        {!isAddress(state.file.id) && (
          <Button onClick={() => act((host) => host.chooseBaselineFile())}>Another file…</Button>
        )}
      </div>
    </Placeholder>
  );
}

function ChooseReference({ audit: { earlierRows } }: { audit: Audit }): VNode {
  const { state, changeSettings, act } = usePanel();
  return (
    <Placeholder
      title="Compare with other rows"
      text="See which subgroups got worse since an earlier period, and whether the model changed or the traffic did. Choose the rows to compare with:"
    >
      <div class="toolbar">
        {earlierRows && (
          <Button onClick={() => changeSettings({ referenceWhere: earlierRows })}>
            {describeConditions(earlierRows)}
          </Button>
        )}
        <TextField
          label={auditOptions.referenceWhere.label}
          value=""
          placeholder="A filter, such as site = A"
          onChange={(text) => text && changeSettings({ referenceWhere: text })}
        />
        {state.settings.test === undefined && !isAddress(state.file.id) && (
          <Button onClick={() => act((host) => host.chooseReference())}>A file…</Button>
        )}
      </div>
    </Placeholder>
  );
}

export function ChooseComparison({ audit }: { audit: Audit }): VNode {
  return (
    <>
      <ChooseBaseline audit={audit} />
      {!audit.sample && <ChooseReference audit={audit} />}
    </>
  );
}
