import type { VNode } from 'preact';
import type { Rule } from '../../../src/model/rules';
import { formatCount } from '../../../src/present/numbers';
import { Swatch, type Shape } from '../../charts/plot';
import { usePanel } from '../../state/panel-context';
import type { RuleClass } from '../../state/view-state';

export const ruleClasses: Record<RuleClass, { name: string; meaning: string; shape: Shape; kind: string }> = {
  'real-correctly': {
    name: 'Real, correctly learned',
    meaning: 'The truth follows it at least in good part; errors are ordinary.',
    shape: 'circle',
    kind: 'cool',
  },
  'real-incorrectly': {
    name: 'Real, incorrectly learned',
    meaning: 'The truth follows it at least in good part, but errors are large.',
    shape: 'square',
    kind: 'warm',
  },
  'unreal-correctly': {
    name: 'Unreal, correctly learned',
    meaning: 'The truth follows it far less than the model does; errors are ordinary.',
    shape: 'diamond',
    kind: 'warm',
  },
  'unreal-incorrectly': {
    name: 'Unreal, incorrectly learned',
    meaning: 'The truth follows it far less than the model does, and errors are large.',
    shape: 'triangle',
    kind: 'warm',
  },
};

export const causes = { shifted: 'shifted: the truth lies elsewhere', scatter: 'scatter: the truth spreads wider' };

export function classOf({ pattern, learned }: Rule): RuleClass | undefined {
  return pattern && learned ? `${pattern}-${learned}` : undefined;
}

export function ClassGrid({ rules }: { rules: Rule[] }): VNode {
  const { view, changeView } = usePanel();
  const cell = (name: RuleClass): VNode => {
    const { meaning, shape, kind } = ruleClasses[name];
    const count = formatCount(rules.filter((rule) => classOf(rule) === name).length);
    const isChosen = view.ruleClass === name;
    return (
      <td>
        <button
          type="button"
          data-class={name}
          aria-pressed={isChosen}
          onClick={() => changeView({ ruleClass: isChosen ? undefined : name, ruleSet: 'all' })}
        >
          <strong>
            <Swatch shape={shape} kind={kind} /> {count}
          </strong>
          <span class="note">{meaning}</span>
        </button>
      </td>
    );
  };
  return (
    <table class="rule-classes" aria-label="Rules by class">
      <tbody>
        <tr>
          <td />
          <th scope="col">Correctly learned</th>
          <th scope="col">Incorrectly learned</th>
        </tr>
        <tr>
          <th scope="row">Real pattern</th>
          {cell('real-correctly')}
          {cell('real-incorrectly')}
        </tr>
        <tr>
          <th scope="row">Unreal pattern</th>
          {cell('unreal-correctly')}
          {cell('unreal-incorrectly')}
        </tr>
      </tbody>
    </table>
  );
}
