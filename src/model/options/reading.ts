import * as z from 'zod';

export const readingOptions = z
  .object({
    encoding: z.string().meta({ argument: 'NAME', description: 'Text encoding of the file, such as windows-1252.' }),
    join: z.string().meta({ argument: 'FILE', description: 'A second file that holds the truth or the features.' }),
    on: z
      .string()
      .meta({ argument: 'COL', description: 'The key column of the join. Default: a shared id, else position.' }),
    test: z
      .string()
      .meta({ argument: 'FILE', description: 'A file of test rows; the main file then holds the training rows.' }),
    baselineFile: z
      .string()
      .meta({
        argument: 'FILE',
        description: 'Compare with the model whose predictions for the same rows are in this file.',
      }),
  })
  .partial();

export type ReadingOptions = z.infer<typeof readingOptions>;
