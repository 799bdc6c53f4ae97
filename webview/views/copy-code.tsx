import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Condition } from '../../src/model/condition';
import type { CodeDialect, HostApi } from '../../src/model/panel-api';
import { LinkButton } from '../controls/button';
import { usePanel } from '../state/panel-context';

const dialects: [CodeDialect, string][] = [
  ['pandas', 'pandas'],
  ['polars', 'polars'],
  ['sql', 'SQL'],
  ['postgresql', 'PostgreSQL'],
  ['spark', 'Spark SQL'],
  ['pyspark', 'PySpark'],
  ['r', 'R'],
];

interface Props {
  conditions: Condition[];
  from: Parameters<HostApi['copyCode']>[2];
  /** The filters that a report holds. */
  embedded?: Record<CodeDialect, string>;
  /** Other actions for the same line. */
  children?: ComponentChildren;
}

export function CopyCode({ conditions, from, embedded, children }: Props): VNode | null {
  const { isLive, act } = usePanel();
  const [shown, setShown] = useState<{ code: string; isCopied: boolean }>();
  const copy = async (dialect: CodeDialect): Promise<void> => {
    if (!embedded)
      return act(async (host) => setShown({ code: await host.copyCode(conditions, dialect, from), isCopied: true }));
    const code = embedded[dialect];
    setShown({ code, isCopied: false });
    // A browser may withhold the clipboard. The code is on the page either way.
    await navigator.clipboard?.writeText(code).then(
      () => setShown({ code, isCopied: true }),
      () => {},
    );
  };
  if (!isLive && !embedded) return null;
  return (
    <>
      <div class="toolbar spread">
        {children}
        <span class="toolbar" role="group" aria-label="Copy the filter as code">
          <span class="note">Copy as</span>
          {dialects.map(([dialect, name]) => (
            <LinkButton onClick={() => void copy(dialect)}>{name}</LinkButton>
          ))}
        </span>
      </div>
      {shown && (
        <div class="inset" role="status">
          <p class="note">{shown.isCopied ? 'Copied to the clipboard' : 'Select and copy'}</p>
          <pre>{shown.code}</pre>
        </div>
      )}
    </>
  );
}
