import type { VNode } from 'preact';
import { Chip } from '../../controls/button';
import { Section } from '../../controls/section';
import { usePanel } from '../../state/panel-context';

/** Every option in force. Lifting one here is the way out where a saved choice no longer fits the file. */
export function SavedSettings(): VNode | null {
  const { state, isLive, changeSettings } = usePanel();
  const options = Object.entries(state.settings).filter(([key]) => !['pins', 'dismissed', 'restored'].includes(key));
  if (options.length === 0) return null;
  return (
    <Section id="saved" title={isLive ? 'Saved in blindspot.json' : 'Settings'}>
      <div class="toolbar">
        {options.map(([key, value]) => {
          const text = `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
          return isLive ? (
            <Chip text={text} onRemove={() => changeSettings({ [key]: null })} />
          ) : (
            <span class="tag">{text}</span>
          );
        })}
      </div>
    </Section>
  );
}
