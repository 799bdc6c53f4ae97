import { open, stat } from 'node:fs/promises';

/** Enough for each format's opening, and for the record that ends a text. */
const endLength = 1 << 16;

const record = /^.{0,8}Predictions.{0,400}SHA-256 [\da-f]{64}/m;

/** How each format opens. Prose must also hold the record of its input, or name a file that could not be checked. */
const signatures: [opening: RegExp, elsewhere?: RegExp][] = [
  [/^<!doctype html>\n<html lang="en">\n[^]{0,1000}<title>Blindspot: /],
  [/^kind,rank,conditions,rows,.*,inputs,settings.*\noverall,/],
  [/^\{\n {2}"version": 1,\n {2}"(findings|inputs|passed)": /, /"sha256": "[\da-f]{64}"|"failures": \[|"divergence": /],
  [/^\{\n {2}"\$schema": [^]{0,400}"driver": \{\s*"name": "Blindspot"/],
  [/^(# )?(Audit of|Rules learned in) .+\n/, record],
  [/^(# )?The gate (passed|failed) on \d[^]{0,200}(Passed|Failed|Could not check): /],
];

export async function isReport(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const textAt = async (position: number): Promise<string> => {
      const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(endLength), position });
      // A checkout on Windows may have changed the line ends.
      return buffer.toString('utf8', 0, bytesRead).replaceAll('\r\n', '\n');
    };
    const [head, tail] = [await textAt(0), await textAt(Math.max(0, size - endLength))];
    return signatures.some(([opening, elsewhere]) => opening.test(head) && (elsewhere?.test(head + tail) ?? true));
  } finally {
    await file.close();
  }
}

/** Whether a file may be replaced by a report: it is one of ours, or empty. */
export const isReplaceable = async (path: string): Promise<boolean> => (await stat(path)).size === 0 || isReport(path);
