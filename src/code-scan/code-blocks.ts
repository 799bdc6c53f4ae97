export type Language = 'python' | 'r';

export interface Span {
  start: number;
  end: number;
}

/** A notebook cell, a script, or one fenced chunk. `offset` is where it starts in its document. */
export interface CodeBlock {
  language: Language;
  text: string;
  offset: number;
}

/** As VS Code names the languages. */
export const codeLanguageIds = ['python', 'r', 'quarto', 'rmd'];

const chunk = /^([ \t]*`{3,})[ \t]*\{(python|r)\b.*\r?\n([^]*?)^\1/gim;

export function codeBlocksOf(text: string, languageId: string): CodeBlock[] {
  if (languageId === 'python' || languageId === 'r') return [{ language: languageId, text, offset: 0 }];
  if (!codeLanguageIds.includes(languageId)) return [];
  return [...text.matchAll(chunk)].map(({ 0: whole, 1: fence, 2: language, 3: code, index }) => ({
    language: language.toLowerCase() as Language,
    text: code,
    offset: index + whole.length - fence.length - code.length,
  }));
}
