import { open } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Audit } from '../../model/audit';

const sniffedBytes = 64 * 1024;
const topLeft = new vscode.Range(0, 0, 0, 0);

/** The line of a text file that names the columns, which a title may stand above. Other files are marked at their start. */
export async function headerRange(path: string, { roles, inputs }: Audit): Promise<vscode.Range> {
  if (!['csv', 'jsonl'].includes(inputs[0].format) || /\.(gz|zip|zst)$/i.test(path)) return topLeft;
  try {
    const file = await open(path);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(sniffedBytes)).finally(() => file.close());
    const lines = new TextDecoder().decode(buffer.subarray(0, bytesRead)).split(/\r\n?|\n/, 50);
    const counts = lines.map((line) => roles.features.slice(0, 20).filter((name) => line.includes(name)).length);
    const line = counts.indexOf(Math.max(...counts));
    return new vscode.Range(line, 0, line, lines[line].length);
  } catch {
    return topLeft;
  }
}
