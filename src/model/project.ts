import type { Condition } from './condition';
import type { AuditOptions } from './options';
import type { MiningOptions } from './options/mining';

/** A subgroup that the user watches. */
export interface Pin {
  conditions: Condition[];
  name?: string;
  /** The metric that `limit` is about. Default: the audit's. */
  metric?: string;
  /** The gate fails where the value is worse than this. */
  limit?: number;
  /** The gate fails with fewer defined rows than this. */
  minRows?: number;
}

/** A finding that the user has accepted. It also covers findings with nearly the same rows. */
export interface Dismissal {
  conditions: Condition[];
  metric: string;
  reason?: string;
}

/** What `blindspot.json` keeps for one predictions file. */
export interface FileSettings extends AuditOptions {
  rules?: MiningOptions;
  pins?: Pin[];
  dismissed?: Dismissal[];
}
