import * as z from 'zod';
import { rulesDefaults as defaults } from '../defaults';
import { countOrAll, share } from './search';

export const miningOptions = z
  .object({
    bins: z
      .int()
      .min(2)
      .max(50)
      .meta({
        argument: 'N',
        default: defaults.bins,
        description: 'Bins for each numeric feature and for a numeric target.',
      }),
    support: share.meta({
      argument: 'SHARE',
      default: defaults.support,
      description: 'The least share of rows that match both sides of a rule.',
    }),
    confidence: share.meta({
      argument: 'SHARE',
      default: defaults.confidence,
      description: "The least share of a rule's rows that lie in its bin.",
    }),
    maxCorrelation: share.meta({
      argument: 'R',
      default: defaults.maxCorrelation,
      description: 'Drop the later of two numeric features that correlate more than this.',
    }),
    maxConditions: countOrAll.meta({
      argument: 'N|all',
      description: 'The most conditions in a rule. Default: any number, within a work budget that giving this lifts.',
    }),
    classify: z
      .enum(['default', 'zscore'])
      .meta({
        default: defaults.classify,
        description: "How rules are classified; zscore is the paper's literal reading.",
      }),
  })
  .partial();

export type MiningOptions = z.infer<typeof miningOptions>;
