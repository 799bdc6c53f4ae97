import { group } from 'd3-array';
import type { Written } from '../../model/input';

/** As pandas numbers them: `a`, `a.1`, `a.2`, passing over any name that the header has. */
function numbered(names: readonly string[]): string[] {
  const [taken, counts] = [new Set(names), new Map<string, number>()];
  return names.map((name) => {
    let count = counts.get(name) ?? 0;
    while (count > 0 && taken.has(`${name}.${count}`)) count++;
    counts.set(name, count + 1);
    return count > 0 ? `${name}.${count}` : name;
  });
}

/** A distinct name for each cell of a header, and what code needs to find a column that its cell does not name. */
export function namesOfHeader(headers: readonly string[]): { name: string; written?: Written }[] {
  const plain = headers.map((header, position) => header.trim() || `Unnamed: ${position}`);
  const [names, inPandas] = [numbered(plain), numbered(headers)];
  // DuckDB takes `a` and `A` for one name.
  const folded = plain.map((name) => name.toLowerCase());
  const places = group(folded.keys(), (position) => folded[position]);
  return names.map((name, position) => {
    if (headers[position].trim() === '') return { name, written: { position } };
    const alike = places.get(folded[position]) ?? [];
    if (alike.length === 1) return { name };
    const earlier = alike.filter((other) => other < position && plain[other] === plain[position]).length;
    const repeat = earlier > 0 && { repeat: { of: plain[position], earlier }, header: inPandas[position] };
    return { name, written: { position, ...repeat } };
  });
}
