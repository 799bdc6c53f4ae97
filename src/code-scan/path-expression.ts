/** Stands in a path for text that only running the code would tell. */
export const unknownText = '\u0000';
/** Starts a path that is relative to the project's root, as R's `here()` makes it. */
export const projectRoot = '\u0001';
/** Stands for the name of the script itself, in its own folder. */
export const codeFile = '\u0002';

/** What is left of an expression once all that cannot make a path is dropped. A string is literal text. */
export type PathExpression = string | { name: string } | { concat: PathExpression[] } | { join: PathExpression[] };

const longestPath = 1024;

/** Every word of some code that may be a variable, also inside a string that formats it. */
export const namesIn = (code: string): string[] => code.match(/\p{ID_Continue}+/gu) ?? [];

export function isAbsolute(path: string): boolean {
  return /^([\\/~]|[a-z]:[\\/])/i.test(path);
}

/** False where the end of the text is already known not to be that of a table's name. It spares most evaluations. */
export function mayNameTable(expression: PathExpression): boolean {
  if (typeof expression === 'string') return /[a-z\\/]$/i.test(expression) || expression === '';
  if ('name' in expression) return true;
  const last = ('concat' in expression ? expression.concat : expression.join).at(-1);
  return last !== undefined && mayNameTable(last);
}

export function evaluate(expression: PathExpression, variables: ReadonlyMap<string, string>): string {
  if (typeof expression === 'string') return expression;
  if ('name' in expression) return variables.get(expression.name) ?? unknownText;
  const parts = ('concat' in expression ? expression.concat : expression.join).map((part) => evaluate(part, variables));
  const text = 'concat' in expression ? parts.join('') : parts.reduce(joinPaths, '');
  return text.length > longestPath ? unknownText : text;
}

function joinPaths(folder: string, path: string): string {
  return folder === '' || isAbsolute(path) ? path : `${folder}/${path}`;
}
