import * as z from 'zod';
import { faultShapes, findingKinds } from '../fault';
import { defaultPinRows, type FileSettings } from '../project';
import { conditionSchema, shapeOf } from './schemas';
import { auditOptions, meaningOptions, miningOptions } from './table';

export const settingsVersion = 1;

const conditions = z.array(conditionSchema).meta({ description: 'A row must meet all of these.' });

export const pinSchema = z.strictObject({
  conditions,
  name: z.string().optional().meta({ description: 'Shown in place of the conditions.' }),
  metric: z.string().optional().meta({ description: "The metric that the limit is about. Default: the audit's." }),
  options: z
    .strictObject(shapeOf(meaningOptions))
    .optional()
    .meta({ description: "What the metric is measured with, in place of the entry's own." }),
  limit: z.number().optional().meta({ description: 'The gate fails where the value is worse than this: 0.2 is 20%.' }),
  minRows: z
    .int()
    .min(1)
    .optional()
    .meta({ default: defaultPinRows, description: 'The gate fails where the metric is defined on fewer rows.' }),
});

export const dismissalSchema = z.strictObject({
  conditions,
  metric: z.string().meta({ description: 'The metric of the finding.' }),
  comparison: z.boolean().optional().meta({ description: 'The finding was a regression against a baseline.' }),
  divergence: z
    .number()
    .optional()
    .meta({ description: 'The accepted divergence. The finding comes back once that has doubled or changed sign.' }),
  kind: z
    .enum(findingKinds)
    .optional()
    .meta({ description: 'The kind of the finding. One of hard rows covers no other kind.' }),
  shape: z
    .enum(faultShapes)
    .optional()
    .meta({ description: 'How the predictions were wrong. A fault of the opposite shape comes back.' }),
  saving: z.number().optional().meta({
    description:
      "A fault's accepted saving on each row. It comes back at four times that, as when its gap has doubled.",
  }),
  pocket: z
    .number()
    .optional()
    .meta({ description: 'The divergence of a part that was worse still, and was accepted with it.' }),
  audit: z
    .strictObject({ findings: z.int().min(0), rows: z.int().min(0).optional(), sketch: z.array(z.number()) })
    .optional()
    .meta({
      description:
        'The audit that it was dismissed in: its findings that were not hard rows, its rows, and a sketch of its errors.',
    }),
  reason: z.string().optional().meta({ description: 'Why the finding is acceptable.' }),
});

export const restoredSchema = dismissalSchema.pick({ conditions: true, metric: true, reason: true });

export const fileSettingsSchema = z.strictObject({
  ...shapeOf(auditOptions),
  rules: z.strictObject(shapeOf(miningOptions)).optional().meta({ description: 'How rules are mined.' }),
  pins: z.array(pinSchema).optional().meta({ description: 'Subgroups to watch, and to hold to a limit.' }),
  dismissed: z.array(dismissalSchema).optional().meta({ description: 'Findings that do not fail the gate.' }),
  restored: z
    .array(restoredSchema)
    .optional()
    .meta({ description: 'Dismissals that were taken back in the editor, kept only for their reasons.' }),
  check: z.boolean().optional().meta({ default: true, description: 'False leaves the file out of blindspot check.' }),
}) satisfies z.ZodType<FileSettings>;

export const projectSchema = z
  .strictObject({
    version: z.literal(settingsVersion).meta({ description: 'The version of this format.' }),
    files: z
      .record(z.string(), fileSettingsSchema)
      .optional()
      .meta({ description: 'Settings by predictions file. Paths are relative to this file.' }),
  })
  .meta({ title: 'Blindspot settings' });

/** Keys that start like this are the user's own notes. */
export const notePattern = /^(\$|_|\/\/|x-)/;
