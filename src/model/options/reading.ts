import * as z from 'zod';

export const readingOptions = z
  .object({
    encoding: z.string().meta({ argument: 'NAME', description: 'Text encoding of the file, such as windows-1252.' }),
    decimal: z
      .enum(['point', 'comma'])
      .meta({ description: 'The decimal mark, where numbers such as 1,234 leave doubt.' }),
    dateOrder: z
      .enum(['day-first', 'month-first'])
      .meta({ description: 'The order of dates such as 01/02/2024, where the values leave doubt.' }),
    sheet: z.string().meta({ argument: 'NAME', description: 'The sheet of a workbook that has several tables.' }),
    join: z.string().meta({ argument: 'FILE', description: 'A second file that holds the truth or the features.' }),
    on: z
      .string()
      .meta({ argument: 'COL', description: 'The key column of the join. Default: a shared id, else position.' }),
    test: z
      .string()
      .meta({ argument: 'FILE', description: 'A file of test rows; the main file then holds the training rows.' }),
    baselineFile: z.string().meta({
      argument: 'FILE',
      description: 'Compare with the model whose predictions for the same rows are in this file.',
    }),
  })
  .partial();

export type ReadingOptions = z.infer<typeof readingOptions>;
