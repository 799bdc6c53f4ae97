import type { AuditRequest, EngineApi } from '../model/engine-api';
import type { CodeDialect, EmbeddedReport } from '../model/panel-api';
import type { ReportContent } from './content';
import { filterCode } from './filter-code';

export interface DetailSource {
  engine: Pick<EngineApi, 'explain' | 'rows'>;
  /** The request that gave the audit. */
  request: AuditRequest;
  /** Adds each finding's worst rows. */
  withRows?: boolean;
}

const embeddedRowCount = 100;

export async function embeddedReport(
  { fileName, audit, rules, dismissed }: ReportContent,
  { engine, request, withRows }: DetailSource,
): Promise<EmbeddedReport & Pick<ReportContent, 'dismissed'>> {
  const details: EmbeddedReport['details'] = [];
  if (!audit) return { fileName, rules, details };
  for (const { conditions } of [...audit.findings, ...(audit.comparison?.improvements ?? [])]) {
    const code = (dialect: CodeDialect): string => filterCode(conditions, dialect, audit);
    details.push({
      conditions,
      // The stops are values from the file, and serve only a control that a report does not have.
      explanation: { ...(await engine.explain(request, conditions)), stops: [] },
      code: { pandas: code('pandas'), polars: code('polars'), sql: code('sql'), r: code('r') },
      rows: withRows ? await engine.rows(request, conditions, { offset: 0, limit: embeddedRowCount }) : undefined,
    });
  }
  return { fileName, audit, rules, dismissed, details };
}
