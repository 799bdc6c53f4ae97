import * as z from 'zod';
import type { Condition } from '../condition';

const onColumn = { column: z.string(), of: z.string().optional() };
const label = z.string().optional();

export const conditionSchema: z.ZodType<Condition, Condition> = z.union([
  z.strictObject({ ...onColumn, missing: z.literal(true) }),
  z.strictObject({ ...onColumn, part: z.enum(['month', 'weekday', 'hour']), in: z.array(z.string()), label }),
  z.strictObject({ ...onColumn, in: z.array(z.string()), label, except: z.array(z.string()).optional() }),
  z.strictObject({ ...onColumn, gt: z.number().optional(), le: z.number().optional(), label }),
]);
