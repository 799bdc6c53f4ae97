import { runAudit, withOnsets } from '../../src/engine/audit';
import { chooseMeasure, purposeOf } from '../../src/engine/measures/choose-measure';
import { withChange } from '../../src/engine/periods/compare-periods';
import { provenanceOf } from '../../src/engine/roles/provenance';
import { resolveDataset } from '../../src/engine/roles/resolve';
import { growForest } from '../../src/engine/search/forest';
import { studyOf } from '../../src/engine/search/study';
import { readInput } from '../../src/io/read-input';
import { auditReport } from '../../src/present/json-reports';
import { axesOf } from '../../src/engine/features/axes';

const report = () => {};

export async function tableOfFile(file) {
  return (await readInput(file, {}, report)).table;
}

export function studyTable(table, options = {}, view?) {
  const input = { table, files: [], notices: [] };
  const dataset = resolveDataset(input, options, purposeOf(options.metric), view);
  const { measure, metric, notices } = chooseMeasure(dataset, options);
  const study = studyOf(dataset, axesOf(dataset, options, undefined, report).axes, measure, options);
  return {
    study,
    trees: growForest(study, report),
    about: { metric, ...provenanceOf(input, dataset, options, notices) },
  };
}

/** The worker's audit of a table in memory, worded as its JSON report is. */
export function auditTable(table, options = {}) {
  const { study, trees, about } = studyTable(table, options);
  const alone = runAudit(about, study, trees, { report });
  if (!study.dataset.reference) return auditReport(withOnsets(alone, study));
  const both = studyTable(table, options, 'periods').study;
  return auditReport(withOnsets(withChange(alone, study, both, report), both));
}
