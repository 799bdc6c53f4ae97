import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon';
import './toolkit';

interface Action {
  onClick(): void;
  title?: string;
  children: ComponentChildren;
}

export function Button({ isPrimary, ...action }: Action & { isPrimary?: boolean }): VNode {
  return <vscode-button appearance={isPrimary ? 'primary' : 'secondary'} {...action} />;
}

interface IconAction {
  icon: IconName;
  label: string;
  showsLabel?: boolean;
  isDisabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, showsLabel, isDisabled = false, onClick }: IconAction): VNode {
  return (
    <vscode-button
      appearance="icon"
      aria-label={label}
      title={label}
      disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      <Icon name={icon} />
      <span class={showsLabel ? 'icon-label' : 'unseen'}>{label}</span>
    </vscode-button>
  );
}

/** An action that sits inside running text. */
export function LinkButton(action: Action): VNode {
  return <button type="button" class="link" {...action} />;
}

/** A filter or choice that is in force, with the means to lift it. */
export function Chip({ text, onRemove }: { text: string; onRemove(): void }): VNode {
  return (
    <span class="chip">
      <span>{text}</span>
      <IconButton icon="close" label={`Remove ${text}`} onClick={onRemove} />
    </span>
  );
}
