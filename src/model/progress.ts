import type { PlainCode } from './message';

export interface Progress {
  stage: PlainCode;
  /** From 0 to 1 within the stage, where that is known. */
  fraction?: number;
}

/** Cheap to call. It throws `Cancelled` once the run is cancelled, so long loops call it every few milliseconds. */
export type ReportProgress = (progress: Progress) => void;
