import MarkdownIt from 'markdown-it';

export const rendered = (markdown) => new MarkdownIt({ html: true }).render(markdown);

/** Of its links and pictures. */
export const addressesIn = (markdown) =>
  [...rendered(markdown).matchAll(/<\w[^>]* (?:href|src)="([^"]*)"/g)].map(([, address]) => address);
