import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Public data with reference answers. It is not part of the project, so whatever needs it must cope without. */
export const referenceFolder = process.env.BLINDSPOT_DATA ?? resolve(import.meta.dirname, '../../../shared/data');
export const hasReferenceData = existsSync(referenceFolder);

export const referencePath = (name) => join(referenceFolder, name);

export function describeWithReferenceData(title, suite) {
  if (hasReferenceData) describe(title, suite);
  else describe.skip(`${title} (skipped: no reference data; set BLINDSPOT_DATA)`, suite);
}
