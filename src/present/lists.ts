export function listOf(names: readonly string[], most: number): string {
  const more = names.length - most;
  return more > 1 ? `${names.slice(0, most).join(', ')}, and ${more} more` : names.join(', ');
}

export function firstOf(names: readonly string[], most: number, separator = ', '): string {
  return [...names.slice(0, most), ...(names.length > most ? ['…'] : [])].join(separator);
}

const longestQuote = 60;

/** A piece of the user's file: short, in quotes, on one line. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text);

export const quoteAll = (texts: readonly string[], most = 8): string =>
  firstOf(texts.slice(0, most + 1).map(quote), most);
