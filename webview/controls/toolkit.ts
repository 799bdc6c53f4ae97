import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodePanels,
  vsCodePanelTab,
  vsCodePanelView,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import type { HTMLAttributes } from 'preact';

type Custom<Own = unknown> = HTMLAttributes<HTMLElement> & Partial<Own>;

declare module 'preact' {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- JSX elements can be declared in no other way.
  namespace JSX {
    interface IntrinsicElements {
      'vscode-button': Custom<{ appearance: string; disabled: boolean }>;
      'vscode-checkbox': Custom<{ checked: boolean; disabled: boolean }>;
      'vscode-dropdown': Custom;
      'vscode-option': Custom<{ value: string; selected: boolean }>;
      'vscode-panels': Custom<{ activeid: string }>;
      'vscode-panel-tab': Custom;
      'vscode-panel-view': Custom;
      'vscode-text-field': Custom<{ value: string; placeholder: string }>;
    }
  }
}

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodePanels(),
  vsCodePanelTab(),
  vsCodePanelView(),
  vsCodeTextField(),
);
