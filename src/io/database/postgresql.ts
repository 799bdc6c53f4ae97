import { userInfo } from 'node:os';
import pg from 'pg';
import { postgresql } from '../../dialects/sql/postgresql';
import { rowsOf, type Cause, type Connection, type Endpoint, type OnBatch } from './connection';
import { readings, unreadField, type Field } from './fields';

const dialect = postgresql();
/** A batch ends at either, so that wide rows are weighed before many are held. */
const batchSize = { rows: 10_000, characters: 5_000_000 };

const kinds: Partial<Record<string, keyof typeof readings>> = {
  ...{ int2: 'whole', int4: 'whole', int8: 'whole', float4: 'float32', float8: 'double', numeric: 'decimal' },
  ...{ bool: 'boolean', text: 'text', varchar: 'text', date: 'date', timestamp: 'date', timestamptz: 'moment' },
  ...{ time: 'time', interval: 'duration' },
};

/** A type that is not known here, such as an enum, a UUID or JSON, is read as its text. */
function fieldOf(name: string, type: string): Field {
  if (type === 'bytea') return unreadField(name, type);
  const [kind, value] = [kinds[type] ?? (type.startsWith('_') ? 'json' : 'other'), dialect.name(name)];
  if (type === 'timetz') return { name, select: `CAST(CAST(${value} AS TIME) AS TEXT)`, reading: readings.other };
  const seconds = `EXTRACT(EPOCH FROM ${value})`;
  const selects: Partial<Record<typeof kind, string>> = {
    ...{ date: `${seconds} * 1000`, moment: `${seconds} * 1000`, time: seconds, duration: seconds },
    ...{ json: `TO_JSON(${value})`, other: `CAST(${value} AS TEXT)` },
  };
  return { name, select: selects[kind] ?? value, reading: readings[kind] };
}

/** With the last, the server notices a client that was killed. Older servers lack it, and some platforms refuse it. */
const opening = [
  'BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY',
  'SET LOCAL extra_float_digits = 3',
  'SET LOCAL standard_conforming_strings = on',
  'SET LOCAL synchronize_seqscans = off',
  'SET LOCAL idle_in_transaction_session_timeout = 0',
  'SAVEPOINT optional',
].join('; ');
const checkingClient = 'SET LOCAL client_connection_check_interval = 1000';

/** The only file that knows `pg`. All its queries are in one transaction, which cannot write and sees one state of the table. */
export function connect({ host, port, user, database, password, tls, onLost }: Endpoint): Connection {
  const role = user ?? process.env.PGUSER ?? userInfo().username;
  const newClient = (): pg.Client =>
    new pg.Client({
      ...{ host, port, user: role, database: database ?? role, ssl: tls ?? false },
      ...{ application_name: 'blindspot', keepAlive: true, types: { getTypeParser: () => String } },
      // A function, or the driver would look for one in other places.
      password: () => password ?? Promise.reject(Object.assign(new Error('It asks for a password'), { code: '28P01' })),
    });
  const client = newClient().on('error', onLost);
  let backend: unknown;

  /** The extended protocol takes only one statement, so that a user's query cannot end the transaction. */
  const statement = (text: string): pg.QueryArrayConfig => ({ text, rowMode: 'array', ...{ queryMode: 'extended' } });

  const run = (sql: string, onBatch: OnBatch): Promise<void> =>
    new Promise((resolve, reject) => {
      const rows: unknown[][] = [];
      let characters = 0;
      const flush = (): void => {
        characters = 0;
        const batch = rows.splice(0);
        if (batch.length > 0) onBatch(batch[0].map((_, column) => batch.map((row) => row[column])));
      };
      client
        .query(new pg.Query(statement(sql)))
        .on('row', (row: (string | null)[]) => {
          for (const cell of row) characters += cell?.length ?? 0;
          if (rows.push(row) === batchSize.rows || characters > batchSize.characters) flush();
        })
        .on('error', reject)
        .on('end', () => resolve(flush()));
    });

  return {
    run,
    async open() {
      await client.connect();
      await client.query(opening);
      await client.query(checkingClient).catch(() => client.query('ROLLBACK TO optional'));
      [[backend]] = await rowsOf({ run }, 'SELECT pg_backend_pid()');
    },
    async draw(sql, seed, onBatch) {
      await client.query(
        `SAVEPOINT draw; SET LOCAL max_parallel_workers_per_gather = 0; SELECT setseed(${1 / (seed + 1)})`,
      );
      await run(sql, onBatch);
      await client.query('ROLLBACK TO draw');
    },
    async resolve(parts) {
      const [[found]] = await rowsOf(
        { run },
        `SELECT to_regclass(${dialect.quote(dialect.from({ relation: parts }))})`,
      );
      return found === null ? parts.map((part) => part.toLowerCase()) : parts;
    },
    async describe(from) {
      const { fields } = await client.query(statement(`SELECT * FROM ${from} LIMIT 0`));
      const listed = [0, ...fields.map(({ dataTypeID }) => dataTypeID)].join();
      const types = await rowsOf({ run }, `SELECT oid, typname FROM pg_catalog.pg_type WHERE oid IN (${listed})`);
      const names = new Map(types.map(([oid, name]) => [Number(oid), String(name)]));
      return fields.map(({ name, dataTypeID }) => fieldOf(name, names.get(dataTypeID) ?? ''));
    },
    async cancel() {
      if (backend === undefined) return;
      const other = newClient().on('error', () => undefined);
      try {
        await other.connect();
        await other.query('SELECT pg_cancel_backend($1)', [backend]);
      } finally {
        await other.end();
      }
    },
    close: () => client.end(),
    destroy: () => void client.connection.stream.destroy(),
    causeOf({ code = '', message }: NodeJS.ErrnoException): Cause | undefined {
      if (code.startsWith('28')) return 'login';
      if (code === '42P01') return 'table';
      if (code === '57014' && message.includes('timeout')) return 'time';
      if (message.includes('does not support SSL')) return 'tls';
      return code.startsWith('57P') || message.startsWith('Connection terminated') ? 'lost' : undefined;
    },
  };
}
