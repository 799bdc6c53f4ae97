import type { DatabaseFormat } from './input';
import { hasCode, UserError } from './message';

/** What a URL such as `postgresql://ana@db:5432/shop#scores` says. It stands wherever a file's path does. */
export interface Address {
  format: DatabaseFormat;
  host: string;
  port: number;
  /** The two, as they are shown and agreed to. */
  server: string;
  user?: string;
  database?: string;
  /** With TLS, the server's certificate and name are always verified. */
  hasTls: boolean;
  /** A file of the authorities to trust, in place of the usual ones. */
  authorities?: string;
  /** After the `#`: the table, unless an option names a table or a query. */
  label?: string;
}

/** Which rows of a database. */
export interface TableChoice {
  table?: string;
  sql?: string;
}

/** The answer of whoever allows a connection. */
export interface Login {
  password?: string;
  /** Where a relative path of `authorities` starts, if not in the working folder. */
  folder?: string;
}

const schemes = new Map<string, Pick<Address, 'format' | 'port'>>([
  ['postgresql:', { format: 'postgresql', port: 5432 }],
  ['postgres:', { format: 'postgresql', port: 5432 }],
  ['hive2:', { format: 'spark', port: 10000 }],
]);

const tlsModes = new Map([
  ...['require', 'verify-ca', 'verify-full', 'true'].map((mode) => [mode, true] as const),
  ...['disable', 'false'].map((mode) => [mode, false] as const),
]);

/** One letter is a drive of Windows. */
export const isAddress = (text: string): boolean => /^[a-z][\w+:-]+:\/\//i.test(text);

/** A password may hold any character, so this errs towards hiding too much. */
export const withoutPasswords = (text: string): string =>
  text
    .replace(/(:\/\/[^\s:/]*:).*@/g, '$1***@')
    .replace(/(:\/\/.*?[?&;]\w*(?:password|pwd|token|secret)=|(?:^|[\s;])(?:password|pwd) ?=).*/gi, '$1***');

const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|::1)$/.test(host);

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    throw new UserError('badAddress');
  }
}

/** No error quotes the text, which may hold a secret in some form that is not known. */
export function parseAddress(text: string): Address {
  if (withoutPasswords(text) !== text) throw new UserError('passwordInAddress');
  const url = URL.canParse(text.replace(/^jdbc:/, '')) ? new URL(text.replace(/^jdbc:/, '')) : undefined;
  const scheme = url && schemes.get(url.protocol);
  if (url?.password) throw new UserError('passwordInAddress');
  if (!url || !scheme || !/^[\w.:[\]-]+$/.test(url.hostname) || /.[/;]/.test(url.pathname))
    throw new UserError('badAddress');
  const { sslmode, ssl, sslrootcert, ...others } = Object.fromEntries(url.searchParams) as Partial<
    Record<string, string>
  >;
  const mode = sslmode ?? ssl;
  if (Object.keys(others).length > 0 || (mode !== undefined && !tlsModes.has(mode)))
    throw new UserError('badAddressOption');
  const [name, port] = [url.hostname.toLowerCase(), url.port ? Number(url.port) : scheme.port];
  const host = name.replace(/^\[|\]$/g, '');
  return {
    ...{ format: scheme.format, host, port, server: `${name}:${port}` },
    ...{ user: decoded(url.username), database: decoded(url.pathname.slice(1)), label: decoded(url.hash.slice(1)) },
    hasTls: tlsModes.get(mode ?? '') ?? (sslrootcert !== undefined || !isLoopback(host)),
    authorities: sslrootcert,
  };
}

/**
 * What `--connect` must say to agree to an address. A file that weakens TLS to another machine, or names whom to trust,
 * could have the password read on its way.
 */
export function consentTo({ format, host, server, hasTls, authorities }: Address): string {
  if (isLoopback(host) || (hasTls && authorities === undefined)) return server;
  return `${format === 'spark' ? 'hive2' : format}://${server}?${hasTls ? `sslrootcert=${encodeURI(authorities ?? '')}` : 'sslmode=disable'}`;
}

/** A host alone stands for its usual port. */
export function agreesTo(given: string, address: Address): boolean {
  const { format, host, port, server } = address;
  if (isAddress(given)) return consentTo(parseAddress(given)) === consentTo(address);
  const isUsual = isLoopback(host) || [...schemes.values()].some((own) => own.format === format && own.port === port);
  return consentTo(address) === server && [server, isUsual && host].includes(given.toLowerCase());
}

export const withLabel = (address: string, label: string): string =>
  `${address.split('#')[0]}#${label.replace(/[%#@\s]/g, encodeURIComponent)}`;

export function tableChoiceOf({ label }: Address, { table, sql }: TableChoice): TableChoice {
  if (table !== undefined && sql !== undefined) throw new UserError('tableAndQuery', [], 'sql');
  if (sql !== undefined) return { sql };
  if (!(table ?? label)) throw new UserError('whichDatabaseTable', [], 'table');
  return { table: table ?? label };
}

/** What a title calls a database's rows. */
export function tableName(url: string, { table }: TableChoice): string {
  const { label, database, server } = parseAddress(url);
  return table ?? label ?? database ?? server;
}

const serverFailures = [
  'notAgreed',
  'notAsked',
  'cannotConnect',
  'tlsRefused',
  'loginRefused',
  'connectionLost',
  'timedOut',
  'noDatabaseTable',
  'queryRefused',
] as const;

/** Such a failure ends the whole run, whatever was being measured. */
export const isServerFailure = (error: unknown): boolean =>
  error instanceof UserError && serverFailures.some((code) => hasCode(error.failure.message, code));

/** `PGPASSWORD` is PostgreSQL's own, and goes to no other kind of server. */
export const passwordIn = (environment: Partial<Record<string, string>>, { format }: Address): string | undefined =>
  environment.BLINDSPOT_PASSWORD || (format === 'postgresql' && environment.PGPASSWORD) || undefined;
