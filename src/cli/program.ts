import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { toFailure, UserError } from '../model/message';
import { databaseOptions, optionsByStage } from '../model/options/table';
import { opposites, sayFailure } from '../present/say';
import { checkFormats } from '../report/formats';
import type { EngineClient } from '../worker/client';
import { allowConnections } from './connections';
import type { DismissFlags } from './dismiss-command';
import { auditCommand, auditFlags, rulesCommand, rulesFlags, type FileFlags, type Runtime } from './file-commands';
import { flagsOf, parseFlags, type Flag, type GivenFlags } from './flags';
import { examples, helpGroupOf } from './help';
import { exitCodes, ProgressBar, tell, type OutputFlags } from './output';

const gateFlags = flagsOf(optionsByStage.gate);

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function addFlag(command: Command, { key, name, argument, description, byDefault, schema }: Flag): void {
  const add = (option: Option): Command => command.addOption(option.helpGroup(helpGroupOf(key)));
  if (argument === undefined) {
    // Both forms exist, so that either can override blindspot.json; help shows the one that changes the default.
    const isOn = byDefault === true;
    const opposite = opposites[key];
    if (opposite) add(new Option(opposite, `The opposite of ${name}.`).implies({ [key]: false }));
    add(new Option(name, description).hideHelp(isOn));
    add(
      new Option(name.replace('--', '--no-'), `Do not ${description[0].toLowerCase()}${description.slice(1)}`).hideHelp(
        !isOn,
      ),
    );
    return;
  }
  const choices = schema.type === 'enum' ? ` One of ${argument.replaceAll('|', ', ')}.` : '';
  const text = `${description}${choices}${byDefault === undefined ? '' : ` Default: ${byDefault}.`}`;
  add(new Option(`${name} <${choices ? 'NAME' : argument}>`, text).argParser(collect));
}

function addOutputFlags(command: Command, formats: string): Command {
  return command
    .optionsGroup('Destination:')
    .option('--format <NAME>', `One of ${formats}. Default: by the extension of --out, else text.`)
    .option(
      '--out <FILE>',
      'Write the report to this file, and not to standard output. It replaces only another report.',
    )
    .option('--with-values', 'Also report the values of identifying columns, and figures on under ten rows.');
}

function fileCommand(program: Command, name: string, description: string, flags: readonly Flag[]): Command {
  const command = program.command(name).description(description);
  command.argument(
    '<FILE>',
    'A predictions file: CSV, TSV, Parquet, Arrow, JSON, JSON Lines, ARFF or xlsx, also in gzip, zip or zst. Or a database: postgresql://USER@HOST:PORT/DB, or hive2://USER@HOST:PORT/DB for Spark.',
  );
  for (const flag of flags) addFlag(command, flag);
  return addOutputFlags(command, 'text, json, markdown, csv, html, sarif').option(
    '--no-settings',
    'Ignore blindspot.json.',
  );
}

function programOf(runtime: Runtime, client: EngineClient, finish: (code: number) => void): Command {
  const program = new Command('blindspot')
    .description('See where a model fails, from a file of its predictions.')
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError: (message) =>
        tell(
          `blindspot: ${message
            .trim()
            .replace(/^error: /, '')
            .replace(/\.?(\n|$)/, '. ')
            .trim()} See blindspot --help.`,
        ),
    })
    .hook('preAction', (_, command) =>
      allowConnections(client, command.name() === 'check' ? (command.opts().connect ?? []) : undefined),
    )
    .addHelpText('after', examples.program);
  fileCommand(program, 'audit', 'Find the subgroups where the model does worse.', auditFlags)
    .summary('findings, ranked subgroups and hierarchies')
    .option(
      '--with-rows',
      "Put each finding's worst rows into an HTML report. Otherwise it holds no raw rows. Implies --with-values.",
    )
    .option(
      '--fail-on-findings',
      'Exit with 1 on a fault or an unexplained finding that is not dismissed, a regression, a protected group that is worse, or a failed pin. Giving --fail-on implies it.',
    )
    .addHelpText('after', examples.audit)
    .action(async (file: string, flags: FileFlags) => finish(await auditCommand(file, flags, runtime)));
  fileCommand(program, 'rules', 'Mine the rules that the model learned, and say which of them hold.', rulesFlags)
    .summary('learned rules and their classes')
    .addHelpText('after', examples.rules)
    .action(async (file: string, flags: FileFlags) => finish(await rulesCommand(file, flags, runtime)));
  const check = program.command('check');
  for (const flag of gateFlags) addFlag(check, flag);
  check.option(
    '--connect <HOST[:PORT]>',
    'Agree to connect to this database server, which blindspot.json names. It may be repeated.',
    collect,
  );
  addOutputFlags(check, checkFormats.join(', '))
    .summary('the gate: every audit in blindspot.json')
    .description(
      'Audit every file in blindspot.json. Fail on a fault or an unexplained finding that is not dismissed, a regression, a protected group that is worse, or a failed pin.',
    )
    .argument('[FOLDER]', 'Where to start looking for blindspot.json. Default: the working folder.')
    .addHelpText('after', examples.check)
    .action(async (folder: string | undefined, flags: OutputFlags) => {
      const { checkCommand } = await import('./check-command');
      finish(await checkCommand(folder, flags, parseFlags(gateFlags, flags as GivenFlags), runtime.engine));
    });
  program
    .command('dismiss')
    .summary('accept findings, so that they fail no gate')
    .description('Save dismissals in blindspot.json, as the editor does. The file is audited with its settings there.')
    .argument('<FILE>', "A predictions file, or a database's URL.")
    .argument('[NUMBER...]', 'The findings, as blindspot audit FILE numbers them.')
    .option('--all', 'Every finding, regression and protected group that fails the gate.')
    .option('--table <NAME>', databaseOptions.table.description)
    .option('--sql <QUERY>', databaseOptions.sql.description)
    .option('--reason <TEXT>', 'Why they are acceptable. Every report shows it.')
    .addHelpText('after', examples.dismiss)
    .action(async (file: string, numbers: string[], flags: DismissFlags) => {
      const { dismissCommand } = await import('./dismiss-command');
      finish(await dismissCommand(file, numbers, flags, runtime.engine));
    });
  return program;
}

/** Resolves with the exit code, and never rejects. */
export async function run(args: string[], client: EngineClient, bundleFolder: string): Promise<number> {
  // A failed write is handled where it is made; unheard, it would also end the process with a stack trace.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  const bar = new ProgressBar();
  const engine = client.api({ onProgress: bar.show, onEnd: () => bar.clear() });
  let exitCode: number = exitCodes.done;
  try {
    const program = programOf({ engine, bundleFolder }, client, (code) => (exitCode = code));
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? exitCodes.done : exitCodes.badInput;
    tell(`blindspot: ${sayFailure(toFailure(error))}`);
    return error instanceof UserError ? exitCodes.badInput : exitCodes.fault;
  }
}
