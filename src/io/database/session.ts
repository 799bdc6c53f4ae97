import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConnectionOptions } from 'node:tls';
import type { Address, Login } from '../../model/database';
import type { Progress, ReportProgress } from '../../model/engine-api';
import { Cancelled, UserError } from '../../model/message';
import { explainFileError } from '../parts';
import type { Connection, Endpoint } from './connection';

const drivers = { postgresql: () => import('./postgresql'), spark: () => import('./spark') };

const pollMs = 100;
const mostLoginSeconds = 30;
/** How long a server may take to hear that a query is cancelled, or that we are leaving. */
const partingMs = 2000;

export interface SessionHooks {
  readonly report: ReportProgress;
  /** Rejects unless the user has agreed to this connection. */
  readonly login: () => Promise<Login>;
}

async function tlsOf({ hasTls, host, authorities }: Address, folder = ''): Promise<ConnectionOptions | undefined> {
  if (!hasTls) return undefined;
  const ca =
    authorities &&
    (await readFile(resolve(folder, authorities)).catch((error: unknown) => {
      throw explainFileError(error, authorities);
    }));
  return { rejectUnauthorized: true, host, ...(!isIP(host) && { servername: host }), ...(ca && { ca }) };
}

const briefly = (work: Promise<void>): Promise<void> =>
  Promise.race([work.catch(() => undefined), sleep(partingMs, undefined, { ref: false })]);

/** The first sentence or line that says something, without Java's wrappings or our own query. */
const gistOf = ({ message, code }: NodeJS.ErrnoException): string =>
  (message || String(code))
    .replace(/^(([\w$]+\.)+\w+(Exception|Error): |Error running query: |Authentication error: |\[[\w.]+\] |\s)+/, '')
    .split(/\n|\s*SQLSTATE/)[0]
    .slice(0, 300)
    .replace(/[.;\s]+$/, '');

/** A connection that opens when it is first needed, and turns whatever goes wrong into one message. */
export class Session {
  private opened?: { connection: Connection; lost: Promise<never>; password?: string };

  constructor(
    private readonly address: Address,
    private readonly seconds: number,
    private readonly hooks: SessionHooks,
  ) {}

  /** `progress` is read while it waits. After a failure, the query has been stopped and the connection is closed. */
  async use<Result>(progress: Progress, work: (connection: Connection) => Promise<Result>): Promise<Result> {
    if (!this.opened) await this.open();
    return this.watch(progress, this.seconds, work);
  }

  async close(): Promise<void> {
    const { connection, lost } = this.opened ?? {};
    this.opened = undefined;
    if (connection && lost) await briefly(Promise.race([lost, connection.close()]));
    connection?.destroy();
  }

  private async open(): Promise<void> {
    const { address } = this;
    const { password, folder } = await this.hooks.login();
    const [{ connect }, tls] = await Promise.all([drivers[address.format](), tlsOf(address, folder)]);
    let onLost: Endpoint['onLost'] = () => undefined;
    const lost = new Promise<never>(
      (_, reject) => (onLost = (error) => reject(Object.assign(error, { isLoss: true }))),
    );
    lost.catch(() => undefined);
    this.opened = { connection: connect({ ...address, password, tls, onLost }), lost, password };
    await this.watch({ stage: 'connecting' }, Math.min(this.seconds, mostLoginSeconds), (connection) =>
      connection.open(),
    );
  }

  private async watch<Result>(
    progress: Progress,
    seconds: number,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const { connection, lost } = this.opened as NonNullable<Session['opened']>;
    const [ended, deadline] = [new AbortController(), performance.now() + 1000 * seconds];
    const waiting = async (): Promise<never> => {
      for (;;) {
        this.hooks.report({ ...progress });
        if (performance.now() > deadline)
          throw new UserError('timedOut', [this.address.server, seconds, progress.stage === 'connecting'], 'timeout');
        await sleep(pollMs, undefined, { signal: ended.signal });
      }
    };
    try {
      return await Promise.race([lost, waiting(), work(connection)]);
    } catch (error) {
      const failure = this.explained(error as Error, connection, progress.stage === 'connecting');
      if (error instanceof Cancelled || error instanceof UserError) await briefly(connection.cancel());
      await this.close();
      throw failure;
    } finally {
      ended.abort();
    }
  }

  private explained(error: NodeJS.ErrnoException, connection: Connection, isOpening: boolean): Error {
    if (error instanceof Cancelled || error instanceof UserError) return error;
    const { server, hasTls, format } = this.address;
    const password = this.opened?.password;
    const gist = gistOf({ ...error, message: password ? error.message.replaceAll(password, '***') : error.message });
    const cause = connection.causeOf(error) ?? ('isLoss' in error || error.syscall ? 'lost' : undefined);
    if (cause === 'login') return new UserError('loginRefused', [server, gist, password !== undefined, format]);
    if (isOpening && hasTls && (cause === 'tls' || /CERT|SSL|TLS|SIGNATURE/.test(`${error.code} ${gist}`)))
      return new UserError('tlsRefused', [server, gist]);
    if (isOpening) return new UserError('cannotConnect', [server, gist]);
    if (cause === 'table') return new UserError('noDatabaseTable', [server, gist]);
    if (cause === 'time') return new UserError('timedOut', [server, null, false], 'timeout');
    return new UserError(cause === 'lost' ? 'connectionLost' : 'queryRefused', [server, gist]);
  }
}
