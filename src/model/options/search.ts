import * as z from 'zod';
import { auditDefaults as defaults } from '../defaults';

export const share = z.number().gt(0).max(1);
export const countOrAll = z.union([z.int().min(1), z.literal('all')]);

export const searchOptions = z
  .object({
    metric: z
      .string()
      .meta({ argument: 'NAME', description: 'What to measure. Default: error for classes, mae for numbers.' }),
    topK: z
      .int()
      .min(1)
      .meta({ argument: 'N', description: 'The k of the top-k metric. Default: a tenth of the rows.' }),
    direction: z
      .enum(['worse', 'better'])
      .meta({ default: defaults.direction, description: 'Look for subgroups where the model does worse, or better.' }),
    taxonomy: z
      .string()
      .meta({
        argument: 'FILE',
        description: 'Category hierarchies: JSON {column: {child: parent}}, or a CSV with a column per level.',
      }),
    cuts: z
      .record(z.string(), z.array(z.number()).min(1))
      .meta({ argument: 'COL=A,B', description: "A numeric column's own cuts, in place of its tree." }),
    support: share.meta({
      argument: 'SHARE',
      description: `The least share of rows in a subgroup. Default: ${defaults.support}, but at least ${defaults.minRows} rows.`,
    }),
    treeSupport: share.meta({
      argument: 'SHARE',
      default: defaults.treeSupport,
      description: "The least share of rows in a node of a numeric column's tree.",
    }),
    criterion: z
      .enum(['divergence', 'entropy'])
      .meta({
        default: defaults.criterion,
        description: 'How a tree chooses its cuts. Entropy needs a yes/no outcome.',
      }),
    search: z
      .enum(['hierarchical', 'leaves', 'polarity'])
      .meta({
        default: defaults.search,
        description:
          'Which nodes the ranked list combines: all, the leaves, or those that diverge in the wanted direction.',
      }),
    published: z
      .boolean()
      .meta({ description: "Use only the paper's conditions: numeric trees, plain values and your taxonomies." }),
    maxConditions: countOrAll.meta({
      argument: 'N|all',
      description: `The most conditions in a subgroup. Default: ${defaults.maxConditions}, within a work budget that giving this lifts.`,
    }),
    top: countOrAll.meta({
      argument: 'N|all',
      default: defaults.top,
      description: 'How many distinct subgroups to rank; all lists every frequent one.',
    }),
    redundancy: z
      .number()
      .min(0)
      .meta({
        argument: 'EPSILON',
        description: 'Drop a ranked subgroup where leaving out one condition moves its divergence by at most this.',
      }),
    contributions: z.boolean().meta({ description: "Add each leaf condition's global contribution." }),
    findings: z
      .boolean()
      .meta({ default: true, description: 'Look for findings: subgroups that beat chance and the effect floor.' }),
    effectFloor: z
      .number()
      .min(1)
      .meta({
        argument: 'RATIO',
        default: defaults.effectFloor,
        description:
          "A finding's loss is at least this many times the other rows'. For a signed or free outcome, the part above 1 is a fraction of its standard deviation.",
      }),
    seed: z.int().min(0).meta({ argument: 'N', default: defaults.seed, description: 'Seeds the shuffles.' }),
  })
  .partial();

export type SearchOptions = z.infer<typeof searchOptions>;
