import type { CodeDialect } from './panel-api';
import { visible } from './visible-text';

export function comment(language: CodeDialect, text: string): string {
  // In a comment, Python takes a name such as "coding: icd9" for the encoding of its source.
  const shown = /pandas|polars|pyspark/.test(language)
    ? visible(text).replace(/coding(?=[:=] *[\w.-])/g, 'codin\\x67')
    : visible(text);
  return `${/^(sql|postgresql|spark)$/.test(language) ? '--' : '#'} ${shown}`;
}

/** A cell does not wrap its lines, and a sentence's count of rows is near its end. */
export function wrappedComment(language: CodeDialect, text: string): string {
  const lines = text.match(/[^ ](?:[^]{0,89}(?= |$)|[^ ]*)/g) ?? [];
  return lines.map((line) => comment(language, line)).join('\n');
}
