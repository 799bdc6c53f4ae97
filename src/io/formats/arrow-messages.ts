// The layout of Arrow's messages, from Message.fbs, Schema.fbs and File.fbs, as far as the library does not expose it.

/** A FlatBuffers table. A slot is a field's place in its declaration, where a union takes two. */
class FlatTable {
  constructor(
    readonly bytes: Buffer,
    readonly start: number,
  ) {}

  /** The table that the offset at this position points to. */
  static at(bytes: Buffer, position: number): FlatTable {
    return new FlatTable(bytes, position + bytes.readInt32LE(position));
  }

  /** 0 where the field has its default value. */
  position(slot: number): number {
    const slots = this.start - this.bytes.readInt32LE(this.start);
    const entry = 4 + 2 * slot < this.bytes.readUInt16LE(slots) ? this.bytes.readUInt16LE(slots + 4 + 2 * slot) : 0;
    return entry && this.start + entry;
  }

  byte(slot: number): number {
    return this.position(slot) && this.bytes[this.position(slot)];
  }

  long(slot: number): number {
    return this.position(slot) && longAt(this.bytes, this.position(slot));
  }

  table(slot: number): FlatTable {
    return FlatTable.at(this.bytes, this.position(slot));
  }

  /** The positions of a vector's entries. */
  entries(slot: number, size: number): number[] {
    if (this.position(slot) === 0) return [];
    const { start } = this.table(slot);
    const length = Math.min(this.bytes.readUInt32LE(start), this.bytes.length / size);
    return Array.from({ length }, (_, index) => start + 4 + index * size);
  }
}

const longAt = (bytes: Buffer, position: number): number => Number(bytes.readBigInt64LE(position));

const headers = { schema: 1, dictionary: 2, batch: 3 };
const types = { int: 2, fixedSizeBinary: 15 };

export interface ArrowMessage {
  readonly bytes: Buffer;
  readonly rowCount: number;
  readonly unpackedBytes: number;
}

/** The library refuses a whole file for one 128-bit integer. Sixteen bytes have the same layout, and it reads those. */
function wideIntegersAsBytes(owner: FlatTable, slot: number): void {
  const { bytes } = owner;
  for (const position of owner.entries(slot, 4)) {
    const field = FlatTable.at(bytes, position);
    if (field.byte(2) === types.int && field.table(3).byte(0) === 128) {
      bytes[field.position(2)] = types.fixedSizeBinary;
      bytes[field.table(3).position(0)] = 16;
    }
    wideIntegersAsBytes(field, 5);
  }
}

function messageAt(file: Buffer, start: number): ArrowMessage | undefined {
  if (start + 4 > file.length) throw new RangeError();
  const head = start + (file.readInt32LE(start) === -1 ? 8 : 4);
  const body = head + file.readUInt32LE(head - 4);
  if (body === head) return undefined;
  const message = FlatTable.at(file, head);
  const [kind, header, bodyLength] = [message.byte(1), message.table(2), message.long(3)];
  if (bodyLength < 0 || body + bodyLength > file.length) throw new RangeError();
  const bytes = file.subarray(start, body + bodyLength);
  if (kind === headers.schema) {
    wideIntegersAsBytes(header, 1);
    return { bytes, rowCount: 0, unpackedBytes: 0 };
  }
  const batch = kind === headers.dictionary ? header.table(1) : header;
  // A compressed buffer begins with its unpacked length, or with -1 where it was stored as it is.
  const sizes = batch.entries(2, 16).map((buffer) => {
    const length = longAt(file, buffer + 8);
    return length > 0 && batch.position(3) ? Math.max(length, longAt(file, body + longAt(file, buffer))) : length;
  });
  const rowCount = kind === headers.batch ? batch.long(0) : 0;
  return { bytes, rowCount, unpackedBytes: sizes.reduce((sum, size) => sum + size, 0) };
}

/** Throws where a stream lacks the empty message that ends it, since whole batches may then be gone. */
function streamMessages(stream: Buffer): ArrowMessage[] {
  const messages: ArrowMessage[] = [];
  for (let start = 0, message = messageAt(stream, 0); message; message = messageAt(stream, start)) {
    messages.push(message);
    start += message.bytes.length;
  }
  return messages;
}

/** Only the footer is sure to hold a file's schema. This puts the fields of a message before it, which point there. */
function schemaMessage(file: Buffer, footerStart: number): Buffer {
  const footer = FlatTable.at(file, footerStart);
  // The root's offset; the places of version, kind and header; and then those fields.
  const head = Buffer.from(
    ['ffffffff00000000', '10000000', '0a000c0008000a0004000000', '0c0000000000000000000100'].join(''),
    'hex',
  );
  head.writeInt32LE(head.length - 8 + file.length - footerStart, 4);
  head.writeInt32LE(8 + footer.table(1).start - footerStart, 28);
  head.writeInt16LE(footer.byte(0), 32);
  return Buffer.concat([head, file.subarray(footerStart)]);
}

/** A file's messages, or a stream's, in the order of a stream: polars writes a file's dictionaries after its rows. */
export function arrowMessages(file: Buffer): ArrowMessage[] {
  if (file.toString('latin1', 0, 6) !== 'ARROW1') return streamMessages(file);
  if (file.toString('latin1', file.length - 6) !== 'ARROW1') throw new RangeError();
  const footerStart = file.length - 10 - file.readInt32LE(file.length - 10);
  const blocks = [2, 3].flatMap((slot) => FlatTable.at(file, footerStart).entries(slot, 24));
  const messages = blocks.map((block) => messageAt(file, longAt(file, block)));
  return [messageAt(schemaMessage(file, footerStart), 0), ...messages].filter((message) => message !== undefined);
}

/** The schema that Parquet files carry from Arrow, as one message. */
export const embeddedSchema = (base64: string): Buffer | undefined =>
  messageAt(Buffer.from(base64, 'base64'), 0)?.bytes;
