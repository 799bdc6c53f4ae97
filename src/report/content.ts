import type { Audit } from '../model/audit';
import type { FileCheck } from '../model/project';
import type { Rules } from '../model/rules';

/** A line of a file, counted from 1. The path is relative to the repository's root and has forward slashes. */
export interface ReportLocation {
  path: string;
  line: number;
}

export interface ReportContent {
  fileName: string;
  audit?: Audit;
  rules?: Rules;
  /** Indices of the audit's findings that are dismissed. */
  dismissed?: number[];
  /** Where the audit was put through the gate. */
  gate?: Pick<FileCheck, 'failures' | 'pins'>;
  /** The code that names the file. Default: the file's header line. */
  location?: ReportLocation;
}
