import type { VNode } from 'preact';
import { describeConditions } from '../../src/model/notation';
import { IconButton, LinkButton } from '../controls/button';
import { usePanel } from '../state/panel-context';

/** The way from all rows to the subgroup that is audited. Each earlier step leads back to it. */
export function ScopeTrail(): VNode | null {
  const { state, act } = usePanel();
  const { length } = state.scopes;
  if (length === 0) return null;
  const steps = ['All rows', ...state.scopes.map(describeConditions)];
  const returnTo = (depth: number) => (): void => act((host) => host.returnTo(depth));
  return (
    <nav aria-label="Auditing inside">
      <ol class="trail">
        {steps.slice(0, -1).map((step, depth) => (
          <li>
            <LinkButton onClick={returnTo(depth)}>
              <bdi>{step}</bdi>
            </LinkButton>
          </li>
        ))}
        <li aria-current="location">
          <bdi>{steps[length]}</bdi>
          <IconButton icon="close" label="Leave this subgroup" onClick={returnTo(length - 1)} />
        </li>
      </ol>
    </nav>
  );
}
