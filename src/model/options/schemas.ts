import * as z from 'zod';
import type { Condition } from '../condition';
import { findingKinds } from '../fault';
import type { OptionSpec, OptionTable } from './option';

const onColumn = { column: z.string(), of: z.string().optional() };
const label = z.string().optional();
const negated = z.literal(true).optional();

export const conditionSchema: z.ZodType<Condition, Condition> = z.union([
  z.strictObject({ ...onColumn, missing: z.literal(true) }),
  z.strictObject({ ...onColumn, part: z.enum(['month', 'weekday', 'hour']), in: z.array(z.string()), label }),
  z.strictObject({ ...onColumn, in: z.array(z.string()), label, except: z.array(z.string()).optional() }),
  z.strictObject({ ...onColumn, contains: z.string(), negated }),
  z.strictObject({ ...onColumn, word: z.string().min(1), negated }),
  z.strictObject({
    ...onColumn,
    part: z.literal('length').optional(),
    gt: z.number().optional(),
    le: z.number().optional(),
    label,
  }),
]);

/** What an option can take, besides one of a list of words. */
export const valueSchemas = {
  text: z.string(),
  path: z.string(),
  column: z.string(),
  columns: z.array(z.string()),
  kinds: z.array(z.enum(findingKinds)),
  switch: z.boolean(),
  number: z.number(),
  share: z.number().gt(0).max(1),
  level: z.number().gt(0).lt(1),
  size: z.number().min(0),
  ratio: z.number().min(1),
  seed: z.int().min(0),
  count: z.int().min(1),
  countOrAll: z.union([z.int().min(1), z.literal('all')]),
  bins: z.int().min(2).max(50),
  cuts: z.record(z.string(), z.array(z.number()).min(1)),
  filter: z.union([z.string(), z.array(conditionSchema)]),
};

export type Values = { [Kind in keyof typeof valueSchemas]: z.infer<(typeof valueSchemas)[Kind]> };

export function schemaOf({ takes }: OptionSpec): z.ZodType {
  return typeof takes === 'string' ? valueSchemas[takes] : z.enum(takes);
}

/** For `blindspot.json`. */
export function shapeOf(table: OptionTable): z.ZodRawShape {
  const entries = Object.entries(table).map(([key, option]) => {
    const { description, byDefault } = option;
    return [
      key,
      schemaOf(option)
        .optional()
        .meta({ description, ...(byDefault !== undefined && { default: byDefault }) }),
    ];
  });
  return Object.fromEntries(entries);
}
