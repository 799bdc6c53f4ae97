import type { EmbeddedReport } from '../model/panel-api';
import type { GateFailure } from '../model/project';

/** A line of a file, counted from 1. The path is relative to the repository's root and has forward slashes. */
export interface ReportLocation {
  path: string;
  line: number;
}

export interface ReportContent extends Omit<EmbeddedReport, 'details'> {
  /** Where the audit was put through the gate. */
  failures?: GateFailure[];
  /** The code that names the file. Default: the file's header line. */
  location?: ReportLocation;
}
