import type { DatabaseFormat } from '../../model/input';
import type { Spelled } from '../../model/message';
import { settingsFileName } from '../../model/project';
import { quote, quoteAll } from '../lists';
import { counted, formatRows } from '../numbers';
import type { Voice } from '../say';

const passwordPlaces = (format?: DatabaseFormat): string =>
  `Put it in the environment variable BLINDSPOT_PASSWORD${format === 'spark' ? '' : ' or PGPASSWORD'}, or type it when the editor's Audit a Database Table asks.`;

export const databaseMessages = (spell: Voice) => ({
  connecting: 'Connecting',
  countingRows: 'Counting the rows',
  fetchingRows: 'Fetching the rows',
  drawingSample: 'Drawing a sample',
  readingRows: 'Reading the rows',
  measuringAllRows: 'Measuring on all rows',

  badAddress: 'The URL of a database is postgresql://USER@HOST:PORT/DB, or for Spark hive2://USER@HOST:PORT/DB.',
  badAddressOption: 'The URL of a database takes only sslmode=verify-full, sslmode=disable and sslrootcert=FILE.',
  passwordInAddress: `The URL holds a password, which would end up in logs and in ${settingsFileName}. ${passwordPlaces()}`,
  whichDatabaseTable: (option: Spelled) => `Name the table with ${option}, or give a query with ${spell('sql')}.`,
  tableAndQuery: (option: Spelled) => `Give ${spell('table')} or ${option}, not both.`,
  needsDatabase: (option: Spelled) =>
    `${option} is for a database, and this is a file. Give a URL such as postgresql://USER@HOST:PORT/DB.`,
  fileBesideDatabase: (option: Spelled) =>
    `${option} works only between files. In a database, bring the rows together with ${spell('sql')}.`,

  notAgreed: (server: string, consent: string) =>
    `${settingsFileName} names the server ${server}, and nothing connects unasked. If you trust that file with your login, add --connect ${/[?&]/.test(consent) ? `'${consent}'` : consent}.`,
  notAsked: (server: string, isRestricted: boolean) =>
    isRestricted
      ? `Nothing connects to ${server} in Restricted Mode. Trust this workspace first.`
      : `Nothing connects to ${server} until you ask for it and agree.`,
  noDatabaseForAgents:
    'This tool reads only files. The user can audit a database with the command Audit a Database Table.',
  cannotConnect: (server: string, cause: string) =>
    `Cannot connect to ${server}: ${cause}. Check the URL, and that the server is running.`,
  tlsRefused: (server: string, cause: string) =>
    `Cannot make a verified TLS connection to ${server}: ${cause}. Add ?sslrootcert=FILE to the URL to trust its authority, or ?sslmode=disable if it has no TLS and you trust the network.`,
  loginRefused: (server: string, cause: string, hadPassword: boolean, format: DatabaseFormat) =>
    `${server} refused the login: ${cause}. ${hadPassword ? 'Check the user and the password.' : `No password was given. ${passwordPlaces(format)}`}`,
  noDatabaseTable: (server: string, cause: string) => `${server} has no such table: ${cause}.`,
  noDatabaseRows: (table: string | null) =>
    table === null ? 'The query gives no rows.' : `The table ${quote(table)} has no rows.`,
  queryRefused: (server: string, cause: string) => `${server} could not run the query: ${cause}.`,
  connectionLost: (server: string, cause: string) =>
    `The connection to ${server} was lost: ${cause}. There is no result; run it again.`,
  timedOut: (server: string, seconds: number | null, isLogin: boolean, option: Spelled) => {
    if (seconds === null) return `The query timed out at a limit that ${server} sets.`;
    return isLogin
      ? `The login to ${server} timed out after ${counted(seconds, 'second')}. Check the URL, and that the server can be reached.`
      : `The query on ${server} timed out after ${counted(seconds, 'second')}, and was stopped. ${option} allows more.`;
  },

  otherDatabaseType: (type: string) => `its type is ${type}`,
  noSqlForm: (column: string) =>
    `${quote(column)} is written in a way that this SQL cannot read exactly. Give it a type of its own.`,
  readOtherwise: (columns: string[]) =>
    `A condition on ${quoteAll(columns)} selects fewer rows in the database than in the sample. Cast the column to a plain type with ${spell('sql')}, or wait until the table is no longer written.`,
  untestable: 'the database cannot test it',
  needsAllRows: (rows: number, option: Spelled) =>
    `With ${option}, every row must be in memory, and the table has ${formatRows(rows)}. Select fewer with ${spell('sql')}, or raise ${spell('sample')} to that many.`,
  unknownLabels: (rows: number, column: string) =>
    `On ${formatRows(rows)} outside the sample, ${quote(column)} holds neither of the two classes. Leave them out with ${spell('where')}.`,
  noProbabilities: (rows: number, column: string) =>
    `On ${formatRows(rows)} outside the sample, ${quote(column)} is no probability. Mend them, or leave them out with ${spell('where')}.`,
  hugeValues: (rows: number, column: string) =>
    `On ${formatRows(rows)} outside the sample, ${quote(column)} is too large to add up. Mend them, or leave them out with ${spell('where')}.`,
  badWeights: (rows: number, column: string, option: Spelled) =>
    `On ${formatRows(rows)} outside the sample, the weight ${quote(column)} is missing, negative or infinite. Mend them, or give ${option} none.`,
  notBorneOut: (count: number) =>
    `${counted(count, 'finding')} of the sample ${count === 1 ? 'was' : 'were'} dropped, as the other rows do not bear ${count === 1 ? 'it' : 'them'} out.`,
  gateOnSample: (metric: string) =>
    `${metric} is measured on the sample alone, which could miss that it got worse. Gate on a metric that is a sum over rows, or raise ${spell('sample')} to the size of the table.`,
});
