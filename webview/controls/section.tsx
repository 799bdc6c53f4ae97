import type { ComponentChildren, VNode } from 'preact';
import { usePanel } from '../state/panel-context';
import { Icon } from './icon';

interface Props {
  /** The key under which the user's choice is saved. */
  id: string;
  title: string;
  aside?: string;
  startsClosed?: boolean;
  children: ComponentChildren;
}

/** A closed section draws nothing, so its content asks the worker for nothing. */
export function Section({ id, title, aside, startsClosed = false, children }: Props): VNode {
  const { view, changeView } = usePanel();
  const isOpen = view.sections[id] ?? !startsClosed;
  const toggle = (): void => changeView({ sections: { ...view.sections, [id]: !isOpen } });
  return (
    <section class="section" data-section={id}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={toggle}>
          <Icon name={isOpen ? 'down' : 'next'} />
          <span class="section-title">{title}</span>
          {aside && <span class="note">{aside}</span>}
        </button>
      </h2>
      {isOpen && <div class="stack">{children}</div>}
    </section>
  );
}
