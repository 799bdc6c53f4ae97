const longestExcerpt = 40;

/** A piece of the user's file for a message: short, in quotes, on one line. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > longestExcerpt ? `${text.slice(0, longestExcerpt)}…` : text);
}

export function excerpts(texts: readonly string[], most = 3): string {
  return texts.slice(0, most).map(excerpt).join(', ') + (texts.length > most ? ', …' : '');
}
