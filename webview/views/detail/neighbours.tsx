import type { VNode } from 'preact';
import type { Audit } from '../../../src/model/audit';
import type { Condition } from '../../../src/model/condition';
import type { Explanation } from '../../../src/model/explanation';
import type { Finding } from '../../../src/model/subgroup';
import { formatFigure } from '../../../src/present/findings';
import { formatRows, formatShare } from '../../../src/present/numbers';
import { Section } from '../../controls/section';
import { SubgroupLink, Wording } from '../subgroup-link';

interface Props {
  explanation: Explanation;
  audit: Audit;
  onEdit?(conditions: Condition[]): void;
}

export function Correctives({ explanation: { corrective, subgroup }, audit, onEdit }: Props): VNode | null {
  if (corrective.length === 0) return null;
  return (
    <Section id="corrective" title="Corrective conditions" aside={`from ${formatFigure(subgroup.value, audit)}`}>
      <table class="table" aria-label="Corrective conditions">
        <tbody>
          {corrective.map(({ conditions, rows, value }) => (
            <tr>
              <td>
                <span class="joiner">and </span>
                {onEdit ? (
                  <button type="button" class="opener" onClick={() => onEdit([...subgroup.conditions, ...conditions])}>
                    <Wording conditions={conditions} />
                  </button>
                ) : (
                  <Wording conditions={conditions} />
                )}
              </td>
              <td class="figure note">{formatRows(rows)}</td>
              <td class="figure">to {formatFigure(value, audit)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

export function Alternatives({ finding }: { finding: Finding }): VNode {
  return (
    <Section id="alternatives" title="Other wordings" aside="of nearly the same rows">
      <table class="table" aria-label="Other wordings">
        <tbody>
          {finding.alternatives.map(({ conditions, rows, overlap }) => (
            <tr>
              <td>
                <SubgroupLink conditions={conditions} />
              </td>
              <td class="figure note">{formatRows(rows)}</td>
              <td class="figure">{formatShare(overlap)} overlap</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
