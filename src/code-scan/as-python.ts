import type { CodeBlock } from './code-blocks';

/** Cell magics whose body is still Python. */
const pythonCellMagic = /^\s*%%(time|timeit|capture|prun|pyspark)\b/;
const lineMagic = /^([ \t]*)(%time(?= )|%%?[a-z].*|!(?!=).*)/gm;

const rToken =
  /#.*|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|`[^`\n]*`|<<-|<-|\|>|%[^%\n]*%|:::?|[A-Za-z.][\w.]*|[{}$~]/g;
const notReservedInR = /^(as|class|def|del|from|global|import|is|lambda|not|or|and|pass|raise|try|with|yield)$/;

function pythonForR(token: string): string {
  if (/^["'#]/.test(token)) return token.includes('\n') ? `"${' '.repeat(token.length - 2)}"` : token;
  if (token.startsWith('`')) return '_'.repeat(token.length);
  if (token.endsWith('<-')) return '='.padStart(token.length);
  if (token === '$' || token.startsWith('::')) return '.'.padStart(token.length);
  if (/^[|%~]/.test(token)) return '|'.padEnd(token.length);
  if (token === '{' || token === '}') return ' ';
  return notReservedInR.test(token) ? '_'.repeat(token.length) : token.replaceAll('.', '_');
}

/**
 * Text of the same length that the Python parser can read, so that every offset still holds. R's calls, strings and
 * assignments differ from Python's only in spelling, and the parser recovers from the rest.
 */
export function asPython({ language, text }: CodeBlock): string {
  const code = text.replaceAll('\r', ' ');
  if (language === 'r') return code.replace(rToken, pythonForR);
  if (/^\s*%%/.test(code) && !pythonCellMagic.test(code)) return '';
  return code.replace(lineMagic, (_, indent: string, magic: string) => indent + '_;'.padEnd(magic.length));
}
