import { rowsOf } from '../../src/io/database/connection';
import { Session } from '../../src/io/database/session';
import { parseAddress } from '../../src/model/database';

export const quietHooks = { report() {}, login: async () => ({}) };

/** Runs statements in one session, and gives the rows of the last. */
export async function query(url, ...statements) {
  const session = new Session(parseAddress(url), 3600, quietHooks);
  let rows;
  for (const sql of statements)
    rows = await session.use({ stage: 'countingRows' }, (connection) => rowsOf(connection, sql));
  await session.close();
  return rows;
}
