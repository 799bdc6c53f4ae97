export interface Progress {
  /** Shown as it is, such as "Reading the file". */
  stage: string;
  /** From 0 to 1 within the stage, where that is known. */
  fraction?: number;
}

/** Cheap to call. It throws `Cancelled` once the run is cancelled, so long loops call it every few milliseconds. */
export type ReportProgress = (progress: Progress) => void;
