import { runAudit } from '../../src/engine/audit/audit';
import { treesOf } from '../../src/engine/audit/conditions';
import { axesOf, studyOf } from '../../src/engine/audit/study';
import { resolveDataset } from '../../src/engine/roles/resolve';
import { readInput } from '../../src/io/read-input';

const report = () => {};

export async function tableOfFile(file) {
  return (await readInput(file, {}, report)).table;
}

export function studyTable(table, options = {}) {
  const dataset = resolveDataset({ table, files: [], notices: [] }, options, 'audit');
  const study = studyOf(dataset, axesOf(dataset, options, undefined, report), options);
  return { study, trees: treesOf(study, report) };
}

/** The worker's audit, on a table in memory. */
export function auditTable(table, options = {}) {
  const { study, trees } = studyTable(table, options);
  return runAudit({ files: [], notices: [] }, study, trees, { report });
}
