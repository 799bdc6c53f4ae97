import type { FileFormat } from '../../model/input';
import type { Team, Ticket } from '../../model/team';
import type { CsvParser } from './csv';
import { digestOf, type Digest, type DigestPlan } from './csv-digest';
import { chunkSize, type TextParser } from './reader';

/** Text up to a line end, which may yet turn out to lie inside a quoted cell. */
interface Block {
  readonly text: string;
  offer?: { readonly plan: DigestPlan; readonly ticket: Ticket<Digest | undefined> };
  digest?: Digest;
}

/** So many blocks wait for each thread, so that none runs out while this one works. */
const blocksPerThread = 3;

/**
 * Offers the blocks of a large file to other threads, and takes their digests in the file's order. The parser reads any
 * block itself that has no digest or did not start with a row, so the table and each error are those of one thread.
 */
export class SharedCsvParser implements TextParser {
  private text = '';
  private readonly blocks: Block[] = [];

  constructor(
    private readonly parser: CsvParser,
    private readonly team: Team,
    private readonly onWait: () => void,
    private readonly blockLength = 2 ** 19,
  ) {}

  write(chunk: string): void {
    const end = this.text.length < this.blockLength ? 0 : chunk.lastIndexOf('\n') + 1 || chunk.length;
    if (end > 0) this.add(this.text + chunk.slice(0, end));
    this.text = end > 0 ? chunk.slice(end) : this.text + chunk;
  }

  catchUp(): void {
    while (this.blocks.length > 0) this.takeFirst();
    this.parse(this.text);
    this.text = '';
  }

  end(): FileFormat {
    this.catchUp();
    return this.parser.end();
  }

  close(): void {
    for (const { offer } of this.blocks) offer?.ticket.close();
  }

  private add(text: string): void {
    const plan = this.parser.digestPlan();
    this.blocks.push({ text, offer: plan && { plan, ticket: this.team.offer(digestOf, { text, plan }) } });
    const mostWaiting = plan ? blocksPerThread * (this.team.size + 1) : 0;
    while (this.blocks.length > mostWaiting) this.takeFirst();
  }

  private takeFirst(): void {
    const [first] = this.blocks;
    const ticket = first.offer?.ticket;
    if (ticket && !ticket.withdraw()) {
      while (!ticket.isDone() && this.digestAnother());
      first.digest = ticket.result(this.onWait);
    }
    ticket?.close();
    this.blocks.shift();
    if (!first.digest || !this.parser.takeDigest(first.digest)) this.parse(first.text);
  }

  /** Rather than wait. Returns whether any block was free. */
  private digestAnother(): boolean {
    const block = this.blocks.find(({ offer }) => offer?.ticket.withdraw());
    if (!block?.offer) return false;
    const { plan, ticket } = block.offer;
    ticket.close();
    [block.offer, block.digest] = [undefined, digestOf({ text: block.text, plan })];
    return true;
  }

  private parse(text: string): void {
    for (let start = 0; start < text.length; start += chunkSize)
      this.parser.write(text.slice(start, start + chunkSize));
  }
}
