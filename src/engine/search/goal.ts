/** The subgroup that a walk has reached. It is valid only during the call that receives it. */
export interface Candidate {
  readonly length: number;
  readonly rows: number;
  readonly defined: number;
  /** With each outcome at the highest of its word. */
  readonly upperSum: number;
  /** Exact. For an outcome that is not yes/no, this and `squares` cost one pass over the subgroup's rows. */
  sum(): number;
  squares(): number;
  /** Ascending. */
  items(): number[];
  /** Equal for equal sets of rows. It costs one pass over a bitset. */
  fingerprint(): number;
}

/** What a search is for. One walk serves the ranked list, findings, global contributions and rules. */
export interface Goal {
  /** It may rise during the search. */
  readonly leastRows: number;
  readonly leastDefined: number;
  /** Whether it wants conditions that remove no row. */
  readonly wantsRedundant: boolean;
  /**
   * Whether a subgroup with so many defined outcomes, which add up to `sum`, could be kept. The walk's bounds are exact
   * if the refused (defined, sum) points form a convex set that holds every lower sum, and if that set only grows with
   * `length` and with time. The kernel works with straight pieces fitted to it.
   */
  admits(defined: number, sum: number, length: number): boolean;
  /**
   * Gets each subgroup that `admits` may accept, and returns whether its refinements are still of interest. The same
   * subgroup can come again, unless the search has neither a budget nor a head start.
   */
  offer(candidate: Candidate): boolean;
}
