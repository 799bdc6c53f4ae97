import type { VNode } from 'preact';
import type { Audit } from '../../../src/model/audit';
import { ContrastFigures } from '../contrast-figures';
import { Advice, Sentence } from '../finding-list';
import { Actions } from './actions';

/** Rows with no prediction are in none of the audit's charts. */
export function MissingDetail({ audit, finding }: { audit: Audit; finding: number }): VNode {
  const found = audit.findings[finding];
  return (
    <div class="stack">
      <p class="sentence">
        <Sentence finding={found} audit={audit} />
      </p>
      <ContrastFigures contrast={found} audit={audit} />
      <Advice finding={found} audit={audit} />
      <Actions audit={audit} conditions={found.conditions} finding={finding} />
    </div>
  );
}
