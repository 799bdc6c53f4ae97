import { connect as connectPlainly, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect as connectWithTls } from 'node:tls';
import hive from 'hive-driver';
import type IOperation from 'hive-driver/dist/contracts/IOperation';
import type IHiveSession from 'hive-driver/dist/contracts/IHiveSession';
import type ITransport from 'hive-driver/dist/connection/contracts/ITransport';
import { spark } from '../../dialects/sql/spark';
import { mapReading, structReading } from '../formats/typed-fields';
import { rowsOf, type Cause, type Connection, type Endpoint, type OnBatch } from './connection';
import { readings, unreadField, type Field } from './fields';

// Thrift uses a deprecated call, of which Node would warn our user.
process.noDeprecation = true;

const dialect = spark();
const { TCLIService, TCLIService_types: types } = hive.thrift;
/** A batch is held whole, however wide its rows are. */
const batchRows = 1000;
const pollMs = 20;

/** No text of ours may be taken for a variable. */
const settings = ['spark.sql.variable.substitute = false', 'spark.sql.parser.escapedStringLiterals = false'];
/** A query with a limit is tried on so many partitions first, which leaves a cluster idle where all are needed. */
const firstPartitions = 'spark.sql.limit.initialNumPartitions';

const asText = (value: string): string => `CAST(${value} AS STRING)`;
const sinceEpoch = (value: string): string =>
  `CAST(CAST(CAST(${value} AS TIMESTAMP_NTZ) - TIMESTAMP_NTZ '1970-01-01 00:00:00' AS INTERVAL SECOND) AS DECIMAL(24, 6)) * 1000`;

const kinds: [type: RegExp, kind: keyof typeof readings, select?: (value: string) => string][] = [
  [/^(tinyint|smallint|int)$/, 'whole'],
  [/^bigint$/, 'whole', asText],
  [/^decimal/, 'decimal', asText],
  [/^double$/, 'double'],
  [/^float$/, 'float32'],
  [/^boolean$/, 'boolean'],
  [/^(string|varchar|char|void)/, 'text'],
  [/^(date|timestamp_ntz)$/, 'date', sinceEpoch],
  [/^timestamp$/, 'moment', (value) => asText(`UNIX_MILLIS(${value})`)],
  [
    /^interval (day|hour|minute|second)/,
    'duration',
    (value) => `CAST(CAST(${value} AS INTERVAL SECOND) AS DECIMAL(24, 6))`,
  ],
  [/^array</, 'json', (value) => `TO_JSON(${value})`],
];

/** One column of a batch, as Thrift gives it: under the name of its type, with a bit for each null. */
function cellsOf(column: object): unknown[] {
  const { values, nulls } = Object.values(column).find(Boolean) as { values: unknown[]; nulls: Buffer };
  return values.map((value, row) => ((nulls[row >> 3] >> (row & 7)) & 1 ? null : value));
}

/** The only file that knows `hive-driver`. Every query starts with our own `SELECT`, so none can be a command. */
export function connect({ host, port, user, database, password, tls, onLost }: Endpoint): Connection {
  const client = new hive.HiveClient(TCLIService, types).on('error', onLost);
  let socket: Socket | undefined;
  let session: IHiveSession | undefined;
  let running: Promise<IOperation> | undefined;

  /** The driver's own transport verifies no certificate, and does not notice a socket that closes during the login. */
  const transport: ITransport = {
    connect() {
      socket = (tls ? connectWithTls({ ...tls, host, port }) : connectPlainly({ host, port }))
        .setNoDelay()
        .setKeepAlive(true, 60_000);
      socket.on('error', onLost).on('close', () => onLost(new Error('The server closed the connection')));
    },
    addListener: (event, listener) =>
      socket?.on(tls && event === 'connect' ? 'secureConnect' : event, listener as () => void),
    removeListener: (event, listener) =>
      socket?.off(tls && event === 'connect' ? 'secureConnect' : event, listener as () => void),
    emit: () => socket?.emit(tls ? 'secureConnect' : 'connect'),
    write: (data) => socket?.write(data as Buffer),
    end: () => socket?.end(),
    getTransport: () => socket,
    getOptions: () => ({}),
    setOptions: () => undefined,
  };

  async function run(sql: string, onBatch: OnBatch): Promise<void> {
    const operation = await (running = (session as IHiveSession).executeStatement(sql, { runAsync: true }));
    const { INITIALIZED_STATE, PENDING_STATE, RUNNING_STATE } = types.TOperationState;
    for (let { operationState, errorMessage } = await operation.status(false); !operation.finished();) {
      if (operationState === types.TOperationState.TIMEDOUT_STATE) throw new Error('The query timed out');
      if (![INITIALIZED_STATE, PENDING_STATE, RUNNING_STATE].includes(operationState))
        throw new Error(errorMessage ?? 'The query was stopped on the server');
      await sleep(pollMs);
      ({ operationState, errorMessage } = await operation.status(false));
    }
    operation.setMaxRows(batchRows);
    do {
      await operation.fetch(types.TFetchOrientation.FETCH_NEXT);
      for (const { columns = [] } of operation.getData()) if (operation.hasMoreRows()) onBatch(columns.map(cellsOf));
      operation.flush();
    } while (operation.hasMoreRows());
    running = undefined;
    await operation.close();
  }

  const command = (sql: string): Promise<void> => run(sql, () => undefined);

  /** A struct is fetched as JSON whose fields are fetched as columns are. `within` is its expression and a dot. */
  async function describe(from: string, within = ''): Promise<Field[]> {
    const fields: Field[] = [];
    for (const [name, type] of (await rowsOf({ run }, `DESCRIBE QUERY SELECT ${within}* FROM ${from}`)) as string[][]) {
      const value = within + dialect.name(name);
      const [, kind, select = (plain: string): string => plain] = kinds.find(([pattern]) => pattern.test(type)) ?? [];
      const parts = type.startsWith('struct<') && (await describe(from, `${value}.`));
      if (parts) {
        const { convert = (cell: never): unknown => cell, ...reading } = structReading(parts);
        const entries = parts.map((part) => `${dialect.quote(part.name)}, ${part.select}`);
        fields.push({
          name,
          select: `IF(${value} IS NULL, NULL, TO_JSON(NAMED_STRUCT(${entries.join(', ')})))`,
          reading: { ...reading, convert: (cell) => convert(JSON.parse(cell) as never) },
        });
      } else if (type.startsWith('map<string,')) {
        const values = /^map<string,(double|float)>$/.exec(type)?.[1];
        const { convert, ...reading } = mapReading(values ? readings[values === 'float' ? 'float32' : 'double'] : {});
        fields.push({
          name,
          select: `TO_JSON(${value})`,
          reading: { ...reading, convert: (cell) => convert?.(JSON.parse(cell) as never) },
        });
      } else fields.push(kind ? { name, select: select(value), reading: readings[kind] } : unreadField(name, type));
    }
    return fields;
  }

  return {
    run,
    describe,
    async open() {
      const login = new hive.auth.PlainTcpAuthentication({ username: user, password });
      await client.connect({ host, port }, new hive.connections.TcpConnection(), {
        authenticate: () => login.authenticate(transport),
      });
      session = await client.openSession({ client_protocol: types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10 });
      for (const setting of settings) await command(`SET ${setting}`);
      if (database) await command(`USE ${dialect.name(database)}`);
    },
    async draw(sql, _, onBatch) {
      await command(`SET ${firstPartitions} = 1000000`);
      await run(sql, onBatch);
      await command(`RESET ${firstPartitions}`);
    },
    resolve: async (parts) => parts,
    cancel: async () => void (await (await running)?.cancel()),
    close: async () => void (await session?.close()),
    destroy: () => void socket?.destroy(),
    causeOf({ message }): Cause | undefined {
      if (message.startsWith('Authentication error')) return 'login';
      if (message.includes('TABLE_OR_VIEW_NOT_FOUND')) return 'table';
      return message === 'The query timed out' ? 'time' : undefined;
    },
  };
}
