import * as z from 'zod';
import { defaultThreshold } from '../defaults';
import { conditionSchema } from './condition';

const column = (description: string): z.ZodString => z.string().meta({ argument: 'COL', description });
const columns = (description: string): z.ZodArray<z.ZodString> =>
  z.array(z.string()).meta({ argument: 'A,B', description });

export const roleOptions = z
  .object({
    truth: column('The column of true values; none, to mine rules without one.'),
    prediction: column("The column of the model's predictions."),
    score: column("The column of the model's score for the positive class."),
    positive: z
      .string()
      .meta({ argument: 'LABEL', description: 'The positive class; with many classes, the one set against the rest.' }),
    labels: z.string().meta({
      argument: 'A=B,C=D',
      description: 'Which true label each predicted label stands for, where they are spelled differently: 0=cat,1=dog.',
    }),
    task: z
      .enum(['classification', 'regression', 'ranking'])
      .meta({ description: 'The kind of model, where the values leave doubt.' }),
    threshold: z.number().meta({
      argument: 'N',
      default: defaultThreshold,
      description: 'The score from which a row is predicted positive, where the file has no predicted label.',
    }),
    columns: columns('The features, even those that would be set aside.'),
    include: columns('Columns to put back among the features.'),
    ignore: columns('Columns to leave out of the features.'),
    categorical: columns('Numeric columns whose values are categories.'),
    split: column('The column that tells training rows from test rows.'),
    where: z
      .union([z.string(), z.array(conditionSchema)])
      .meta({ argument: 'FILTER', description: 'Use only a cohort, such as "age > 30 and region = EU".' }),
  })
  .partial();

/** Roles that only an audit has. */
export const auditRoleOptions = z
  .object({
    outcome: column('Audit this numeric or yes/no column, with no model.'),
    baseline: column('Compare with the model whose predictions are in this column.'),
    rows: z.enum(['test', 'train', 'all']).meta({ default: 'test', description: 'Which rows of a split to audit.' }),
    protected: columns('Columns whose groups and intersections are always shown.'),
  })
  .partial();

export type RoleOptions = z.infer<typeof roleOptions> & z.infer<typeof auditRoleOptions>;
