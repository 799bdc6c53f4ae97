import { codeFile, isAbsolute, projectRoot, unknownText } from './path-expression';
import type { PathMention } from './path-mentions';

/** The little of a file system that is needed. Paths are absolute, with forward slashes. */
export interface Files {
  exists(path: string): Promise<boolean>;
  /** A folder's entries; none where it is missing. */
  list(folder: string): Promise<string[]>;
  /** The project's tables, wherever they lie. Asked only for a path whose start is unknown or foreign. */
  tables(): Promise<string[]>;
}

export interface Places {
  /** The folder of the notebook or script. */
  folder: string;
  root?: string;
  home?: string;
}

const mostMatches = 200;
/** More files than this are no models to compare, but epochs or days. */
const longestSeries = 20;
const isWild = (segment: string): boolean => segment.includes(unknownText);

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    const last = segments.at(-1);
    if (segment === '..' && last !== undefined && last !== '..' && !isWild(last)) segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}

/** Without a regular expression, whose time could grow steeply with the number of unknown parts. */
function fits(name: string, segment: string): boolean {
  const [first, ...others] = segment.split(unknownText);
  const last = others.pop();
  if (last === undefined || !name.startsWith(first)) return name === segment;
  let position = first.length;
  for (const part of others) {
    position = name.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}

async function matchesUnder(base: string, segments: readonly string[], files: Files): Promise<string[]> {
  let paths = [base.replace(/\/$/, '')];
  for (const segment of segments) {
    const next = paths.map(async (path) => {
      if (segment === '..') return [path.replace(/\/[^/]*$/, '')];
      const names = isWild(segment) ? (await files.list(`${path}/`)).filter((name) => fits(name, segment)) : [segment];
      return names.map((name) => `${path}/${name}`);
    });
    paths = (await Promise.all(next)).flat();
    if (paths.length > mostMatches) return paths;
  }
  const found = await Promise.all(paths.map((path) => files.exists(path)));
  return paths.filter((_, index) => found[index]);
}

async function firstMatches(bases: readonly string[], segments: readonly string[], files: Files): Promise<string[]> {
  for (const base of bases) {
    const matches = await matchesUnder(base, segments, files);
    if (matches.length > 0) return matches;
  }
  return [];
}

/** The files that share the longest ending with `segments`, of at least `shortest` segments. */
async function byEnding(bases: string[], segments: string[], shortest: number, files: Files): Promise<string[]> {
  for (let length = segments.length; length >= shortest; length--) {
    const ending = segments.slice(-length);
    const near = await firstMatches(bases, ending, files);
    if (near.length > 0) return near;
    const anywhere = (await files.tables()).filter((path) => {
      const names = path.split('/').slice(-length);
      return names.length === length && names.every((name, index) => fits(name, ending[index]));
    });
    if (anywhere.length > 0) return anywhere;
  }
  return [];
}

async function candidatesFor(path: string, { folder, root, home }: Places, files: Files): Promise<string[]> {
  const bases = root === undefined || root === folder ? [folder] : [folder, root];
  const segments = segmentsOf(path);
  const [first, ...rest] = segments;
  if (first === projectRoot) return firstMatches(bases.toReversed(), rest, files);
  if (path.startsWith(unknownText)) {
    // What is unknown may be any number of folders, also where no slash follows it: `OUT + "p.csv"`.
    const known = segments.slice(segments.findLastIndex((segment) => segment === '..' || segment === unknownText) + 1);
    if (known.length === 0) return [];
    const exact = await byEnding(bases, known.with(0, known[0].replace(unknownText, '')), known.length, files);
    return exact.length > 0 || !isWild(known[0]) ? exact : byEnding(bases, known, known.length, files);
  }
  if (!isAbsolute(path)) return firstMatches(bases, segments, files);
  // A network share is not looked at: merely asking for it would send the user's credentials to its host.
  const start = /^[\\/]{2}/.test(path) ? undefined : first === '~' ? home : /^[a-z]:$/i.test(first) ? first : '/';
  const here = start === undefined ? [] : await matchesUnder(start, start === '/' ? segments : rest, files);
  return here.length > 0 ? here : byEnding(bases, segments, 1, files);
}

/** The existing files that a mention means. Unless it is a series, that is none where two fit equally. */
export async function locateFiles(
  { path, isSeries }: Pick<PathMention, 'path' | 'isSeries'>,
  places: Places,
  files: Files,
): Promise<string[]> {
  const candidates = await candidatesFor(path, places, files);
  return candidates.length <= (isSeries ? longestSeries : 1) ? candidates.sort() : [];
}

/**
 * How new code beside a mention names its `file`: as that code does, since only it knows its working folder and its
 * machine. Where the start of its path is not plain text, that is the file's own path.
 */
export function pathAsWritten(path: string, file: string): string {
  const segments = segmentsOf(path);
  const known = segments.slice(0, segments.findLastIndex((segment) => segment === '..' || segment === projectRoot) + 1);
  if (path.includes(codeFile) || segments[0].startsWith(unknownText) || known.some((segment) => segment !== '..'))
    return file;
  const names = file.split('/');
  const filled = segments.map((segment, index) => (isWild(segment) ? names.at(index - segments.length) : segment));
  return path.replace(/[^\\/].*/s, '').replaceAll('\\', '/') + filled.join('/');
}
