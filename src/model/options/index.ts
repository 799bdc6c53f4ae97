import * as z from 'zod';
import { miningOptions } from './mining';
import { readingOptions } from './reading';
import { auditRoleOptions, roleOptions } from './roles';
import { searchOptions } from './search';

// Each key is a `blindspot.json` key and, in kebab case, a CLI flag. `argument` in its metadata is the flag's placeholder.
const inputShape = { ...roleOptions.shape, ...readingOptions.shape };

export const auditOptions = z.strictObject({ ...inputShape, ...auditRoleOptions.shape, ...searchOptions.shape });
export const rulesOptions = z.strictObject({ ...inputShape, ...miningOptions.shape });

export type AuditOptions = z.infer<typeof auditOptions>;
export type RulesOptions = z.infer<typeof rulesOptions>;
