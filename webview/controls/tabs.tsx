import type { ComponentChildren, VNode } from 'preact';
import './toolkit';

interface Props<Name extends string> {
  tabs: readonly { name: Name; title: string; count?: string }[];
  active: Name;
  onChange(name: Name): void;
  /** The content of the active tab. */
  children: ComponentChildren;
}

/** The toolkit copies a tab's text into its label once, and the copy goes stale when the count changes. */
const nameByContent = (tab: HTMLElement | null): void => tab?.removeAttribute('aria-label');

export function Tabs<Name extends string>({ tabs, active, onChange, children }: Props<Name>): VNode {
  const follow = (event: Event): void => {
    // Changes of the fields inside a tab bubble up to here too.
    if (event.target !== event.currentTarget) return;
    const { activeid } = event.currentTarget as HTMLElement & { activeid: string };
    const tab = tabs.find(({ name }) => `tab-${name}` === activeid);
    if (tab && tab.name !== active) onChange(tab.name);
  };
  return (
    <vscode-panels activeid={`tab-${active}`} onChange={follow}>
      {tabs.map(({ name, title, count }) => (
        <vscode-panel-tab key={name} id={`tab-${name}`} ref={nameByContent}>
          {title}
          {count !== undefined && <span class="count">{count}</span>}
        </vscode-panel-tab>
      ))}
      {tabs.map(({ name }) => (
        <vscode-panel-view key={`view-${name}`} id={`view-${name}`} role="tabpanel">
          {name === active && children}
        </vscode-panel-view>
      ))}
    </vscode-panels>
  );
}
