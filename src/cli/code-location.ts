import { relative, sep } from 'node:path';
import type { ReportLocation } from '../report/content';

/** The file's header line. */
export async function locate(root: string, file: string): Promise<ReportLocation> {
  return { path: relative(root, file).replaceAll(sep, '/'), line: 1 };
}
