export function listOf(names: readonly string[], most: number, separator = ', '): string {
  const more = names.length - most;
  return (more > 1 ? [...names.slice(0, most), `and ${more} more`] : names).join(separator);
}

const longestQuote = 60;

/** A piece of the user's file: short, in quotes, on one line. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text);

export const quoteAll = (texts: readonly string[], most = 8): string => listOf(texts.map(quote), most);
