const blockSize = 24;
const [dictionariesField, batchesField] = [8, 10];

/** The positions in the file at which its footer keeps the offsets of one kind of block. */
function offsetPositions(file: Buffer, footer: number, field: number): number[] {
  const table = footer + file.readInt32LE(footer);
  const fields = table - file.readInt32LE(table);
  const entry = field < file.readUInt16LE(fields) ? file.readUInt16LE(fields + field) : 0;
  if (entry === 0) return [];
  const list = table + entry + file.readInt32LE(table + entry);
  const length = Math.min(file.readUInt32LE(list), file.length / blockSize);
  return Array.from({ length }, (_, index) => list + 4 + index * blockSize);
}

/** polars writes the levels of its categoricals after the rows, where the library does not look for them. */
export function withDictionariesFirst(file: Buffer): Buffer {
  const footer = file.length - 10 - file.readInt32LE(file.length - 10);
  const [dictionaries, batches] = [dictionariesField, batchesField].map((field) =>
    offsetPositions(file, footer, field),
  );
  const offsetAt = (position: number): number => Number(file.readBigInt64LE(position));
  const start = Math.min(...dictionaries.map(offsetAt));
  if (dictionaries.length === 0 || batches.length === 0 || start < offsetAt(batches[0])) return file;
  const front = Buffer.concat(
    [file.subarray(0, 8), file.subarray(start, footer)],
    8 * Math.ceil((8 + footer - start) / 8),
  );
  const moved = Buffer.concat([front, file]);
  const shift = (positions: number[], by: number): void =>
    positions.forEach((position) => moved.writeBigInt64LE(BigInt(offsetAt(position) + by), front.length + position));
  shift(dictionaries, 8 - start);
  shift(batches, front.length);
  return moved;
}
