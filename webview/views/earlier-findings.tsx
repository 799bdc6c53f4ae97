import type { VNode } from 'preact';
import { auditOf, type Audit } from '../../src/model/audit';
import type { UnlistedFinding } from '../../src/model/panel-api';
import { describeValue } from '../../src/present/findings';
import { Section } from '../controls/section';
import { usePanel } from '../state/panel-context';
import { Sentence } from './finding-list';

function standingOf({ finding, now }: UnlistedFinding, audit: Audit): string {
  if (!now) return 'The file no longer has the columns that select these rows, so they may still fail.';
  return `${describeValue(now, auditOf(finding, audit), 'is now')}.`;
}

/** The findings that the audit had before the file changed, and has no more. */
export function EarlierFindings({ audit }: { audit: Audit }): VNode | null {
  const { gone = [], unlisted = [] } = usePanel().state.changes ?? {};
  if (gone.length + unlisted.length === 0) return null;
  return (
    <Section id="gone" title="Findings before the file changed" aside={String(gone.length + unlisted.length)}>
      {unlisted.map((each) => (
        <div>
          <p>
            <span class="tag attention">{each.now ? 'Not mended' : 'Cannot be checked'}</span>{' '}
            <Sentence finding={each.finding} audit={audit} />
          </p>
          <p class="note">{standingOf(each, audit)}</p>
        </div>
      ))}
      {gone.map((finding) => (
        <p>
          <span class="tag">Gone</span> <Sentence finding={finding} audit={audit} />
        </p>
      ))}
    </Section>
  );
}
