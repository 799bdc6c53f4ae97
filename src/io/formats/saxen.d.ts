declare module 'saxen' {
  export class Parser {
    on(
      event: 'openTag',
      listener: (name: string, attributes: () => Record<string, string>, decode: (text: string) => string) => void,
    ): void;
    on(event: 'closeTag' | 'text', listener: (nameOrText: string) => void): void;
    parse(xml: string): void;
  }
}
