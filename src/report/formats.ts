export const reportFormats = {
  html: { title: 'Interactive HTML', extension: 'html' },
  markdown: { title: 'Markdown', extension: 'md' },
  csv: { title: 'CSV', extension: 'csv' },
  json: { title: 'JSON', extension: 'json' },
  sarif: { title: 'SARIF', extension: 'sarif' },
  text: { title: 'Plain text', extension: 'txt' },
} as const;

export type ReportFormat = keyof typeof reportFormats;

export const allFormats = Object.keys(reportFormats) as ReportFormat[];
export const checkFormats = ['text', 'json', 'markdown', 'sarif'] as const satisfies ReportFormat[];
export type CheckFormat = (typeof checkFormats)[number];

export function formatOfPath(path: string): ReportFormat | undefined {
  const name = path
    .toLowerCase()
    .replace(/\.sarif\.json$/, '.sarif')
    .replace(/\.htm$/, '.html');
  return allFormats.find(
    (format) => name.endsWith(`.${reportFormats[format].extension}`) || name.endsWith(`.${format}`),
  );
}
