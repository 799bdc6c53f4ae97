// What a report says, apart from how a terminal or Markdown shows it. Every string is plain text.

export type Tone = 'bad' | 'good' | 'muted';

export interface ItemBar {
  label: string;
  /** From 0 to 1. */
  length: number;
  text: string;
}

export interface Item {
  kind: 'item';
  marker: string;
  text: string;
  tone?: Tone;
  /** Repeat what the text says, so a format may leave them out. */
  bars?: ItemBar[];
  details: string[];
}

/** Rows are made on demand, since there can be a million. The last column is the one that may wrap. */
export interface TableBlock {
  kind: 'table';
  columns: { title: string; isNumber?: boolean }[];
  rowCount: number;
  /** `count` limits them to the first columns. */
  cellsAt(row: number, count?: number): string[];
}

export type Block =
  | { kind: 'title' | 'heading' | 'paragraph'; text: string; tone?: Tone }
  | { kind: 'facts'; facts: [label: string, text: string][] }
  | Item
  | TableBlock;

export const heading = (text: string, tone?: Tone): Block => ({ kind: 'heading', text, tone });
export const paragraph = (text: string, tone?: Tone): Block => ({ kind: 'paragraph', text, tone });
export const note = (text: string): Block => paragraph(text, 'muted');

/** Facts with no text are left out. */
export function facts(entries: [label: string, text: string | false | null | undefined][]): Block {
  return {
    kind: 'facts',
    facts: entries.flatMap(([label, text]): [string, string][] => (text ? [[label, text]] : [])),
  };
}

export interface TableColumn<Row> {
  title: string;
  isNumber?: boolean;
  cell(row: Row, index: number): string;
}

export const words = <Row>(title: string, cell: TableColumn<Row>['cell']): TableColumn<Row> => ({ title, cell });
export const figures = <Row>(title: string, cell: TableColumn<Row>['cell']): TableColumn<Row> => ({
  title,
  cell,
  isNumber: true,
});

export function table<Row>(rows: readonly Row[], candidates: (TableColumn<Row> | false)[]): TableBlock {
  const columns = candidates.filter((column) => column !== false);
  return {
    kind: 'table',
    columns,
    rowCount: rows.length,
    cellsAt: (index, count) => columns.slice(0, count).map((column) => column.cell(rows[index], index)),
  };
}
