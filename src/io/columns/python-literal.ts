const token =
  /\s*(?:[ub]?('[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")|([-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|inf\b))|([[\](){},:]|[\w.]+\(|dtype=[^)]*|[A-Za-z_.]+)|$)/y;
const escape = /\\(?:x(\w\w)|u(\w{4})|U(\w{8})|(.))/g;
const escaped: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };
const constants = new Map<string, unknown>([
  ...['True', 'np.True_'].map((name) => [name, true] as const),
  ...['False', 'np.False_'].map((name) => [name, false] as const),
  ...['None', 'nan'].map((name) => [name, null] as const),
]);
const closers: Record<string, string | undefined> = { '[': ']', '(': ')', '{': '}', 'set(': ')' };
/** These print around a plain value. */
const wrapper = /^(array|np\.\w+)\($/;
const deepest = 100;

const unquoted = (quoted: string): string =>
  quoted
    .slice(1, -1)
    .replace(escape, (_, byte?: string, short?: string, long?: string, other: string = '') =>
      other
        ? (escaped[other] ?? other)
        : String.fromCodePoint(parseInt(byte ?? short ?? long ?? '', 16) % 0x110000 || 0),
    );

/** An id of 64 bits keeps its digits, as a string. */
const numberOf = (text: string): number | string =>
  /^-?\d{16,}$/.test(text) && !Number.isSafeInteger(Number(text)) ? text : Number(text.replace('inf', 'Infinity'));

export interface PythonLiteral {
  /** Tuples and sets are arrays. */
  readonly value: unknown;
  /** Some list has no commas, as numpy prints it. */
  readonly isSpaced: boolean;
  /** It names something, such as `nan` or `array`, that Python's own parser of literals refuses. */
  readonly isNumpy: boolean;
}

/** What Python prints for dicts, lists, tuples, sets and numpy's arrays of plain values. Undefined for any other text. */
export function parsePython(text: string): PythonLiteral | undefined {
  let [match, isSpaced]: [RegExpExecArray | null, boolean] = [null, false];
  let isNumpy = false;
  const advance = (): RegExpExecArray | null => ([match] = [token.exec(text), match])[1];
  const skip = (mark: string | undefined): boolean => match?.[3] === mark && advance() !== null;

  function valueAt(depth: number): unknown {
    const [, quoted, number, mark = ''] = advance() ?? [];
    isNumpy ||= /^(nan|np\.|array)|inf$/.test(number ?? mark);
    if (quoted) return unquoted(quoted);
    if (number) return numberOf(number);
    if (depth > deepest) return undefined;
    if (closers[mark]) return collectionAt(mark, depth + 1);
    if (!wrapper.test(mark)) return constants.get(mark);
    const value = valueAt(depth + 1);
    if (skip(',') && match?.[3]?.startsWith('dtype=')) advance();
    return skip(')') ? value : undefined;
  }

  function collectionAt(opener: string, depth: number): unknown {
    const [items, values]: unknown[][] = [[], []];
    let hasComma = false;
    while (!skip(closers[opener])) {
      if (items.length > 0 && !hasComma) {
        if (opener !== '[' || !/^\s/.test(match?.[0] ?? '')) return undefined;
        isSpaced = true;
      }
      if (items[items.push(valueAt(depth)) - 1] === undefined) return undefined;
      if (opener === '{' && skip(':') && values[values.push(valueAt(depth)) - 1] === undefined) return undefined;
      hasComma = skip(',');
    }
    if (opener === '{' && values.length === items.length)
      return Object.fromEntries(items.map((key, index) => [String(key), values[index]]));
    // (1) is no tuple.
    return values.length > 0 || (opener === '(' && items.length === 1 && !hasComma) ? undefined : items;
  }

  token.lastIndex = 0;
  advance();
  const value = valueAt(0);
  return value !== undefined && advance()?.[0].trim() === '' ? { value, isSpaced, isNumpy } : undefined;
}
