// Apart from the schema, so that the worker and the webview can use them without loading zod.

export const auditDefaults = {
  direction: 'worse',
  support: 0.01,
  /** The default support is never fewer rows than this. */
  minRows: 30,
  treeSupport: 0.1,
  criterion: 'divergence',
  search: 'hierarchical',
  maxConditions: 4,
  top: 20,
  effectFloor: 1.2,
  seed: 1,
  topShare: 0.1,
} as const;

export const rulesDefaults = {
  bins: 5,
  support: 0.01,
  confidence: 0.75,
  maxCorrelation: 0.8,
  classify: 'default',
} as const;

export const defaultThreshold = 0.5;

/** Options whose value is a path. `blindspot.json` holds them relative to itself; the engine gets them absolute. */
export const pathOptions = ['join', 'test', 'baselineFile', 'taxonomy'] as const;
