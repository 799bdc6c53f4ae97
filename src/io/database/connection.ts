import type { ConnectionOptions } from 'node:tls';
import type { Address, Login } from '../../model/database';
import type { Field } from './fields';

/** Gets some rows of a result, column by column. */
export type OnBatch = (columns: unknown[][]) => void;

/** One driver's connection. It throws the driver's own errors, and never waits with a limit: `session.ts` sees to both. */
export interface Connection {
  open(): Promise<void>;
  run(sql: string, onBatch: OnBatch): Promise<void>;
  /** The same for a query that draws rows at random, so that it gives the same rows in the same order each time. */
  draw(sql: string, seed: number, onBatch: OnBatch): Promise<void>;
  /** The parts of a table's name as the database spells them. */
  resolve(parts: readonly string[]): Promise<readonly string[]>;
  describe(from: string): Promise<Field[]>;
  /** Stops the running query on the server. */
  cancel(): Promise<void>;
  /** Says goodbye. */
  close(): Promise<void>;
  /** Drops the socket. */
  destroy(): void;
  causeOf(error: Error): Cause | undefined;
}

export type Cause = 'login' | 'table' | 'time' | 'lost' | 'tls';

export interface Endpoint extends Address, Login {
  readonly tls?: ConnectionOptions;
  /** Call when the connection ends unasked. */
  readonly onLost: (error: Error) => void;
}

/** The whole of a small result, row by row. */
export async function rowsOf(connection: Pick<Connection, 'run'>, sql: string): Promise<unknown[][]> {
  const batches: unknown[][][] = [];
  await connection.run(sql, (columns) => batches.push(columns[0].map((_, row) => columns.map((cells) => cells[row]))));
  return batches.flat();
}
