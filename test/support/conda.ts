import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Installs conda-forge packages once, outside the checkout, and returns their prefix. */
export function condaEnvironment(name, packages, cache = join(homedir(), '.cache')) {
  const prefix = join(cache, 'blindspot', name);
  const marker = join(prefix, `.installed-${packages.join('-')}`);
  if (existsSync(marker)) return prefix;
  console.error(`Installing ${packages.join(', ')} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  try {
    const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    execFileSync('micromamba', ['create', ...options, ...packages], { stdio: ['ignore', 2, 2] });
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    throw new Error(`micromamba is needed to install ${packages.join(', ')}. Put it on PATH and run again.`);
  }
  writeFileSync(marker, '');
  return prefix;
}

/** The path of a Python that has the real tools whose files we read, whose code we write and whose metrics we match. */
export function pythonTools() {
  const packages = ['python=3.12', 'pandas', 'polars', 'pyarrow', 'openpyxl', 'python-duckdb', 'scikit-learn'];
  return join(condaEnvironment('python-tools', packages), 'bin', 'python');
}

/** The path of an Rscript that has the packages whose readers our R code follows. */
export function rTools() {
  return join(
    condaEnvironment('r-tools', ['r-base', 'r-arrow', 'r-foreign', 'r-jsonlite', 'r-readxl']),
    'bin',
    'Rscript',
  );
}

/** The prefix of the peers that the benchmarks measure against. */
export function peers() {
  return condaEnvironment('peers', ['r-arules', 'pysubgroup']);
}

/** The path of a Python that trains the models of the benchmarks. */
export function learners() {
  return join(condaEnvironment('learners', ['python=3.12', 'pandas', 'scikit-learn', 'lightgbm']), 'bin', 'python');
}

/** The prefix of a PostgreSQL server. It refuses to run as root, and no other user can read root's home. */
export function postgresTools() {
  return condaEnvironment('postgresql', ['postgresql=17'], process.getuid() === 0 ? '/var/cache' : undefined);
}

/** The prefix of Spark, with the Java and the Python that it runs on. */
export function sparkTools() {
  return condaEnvironment('spark', ['python=3.12', 'pyspark=4.1', 'openjdk=17']);
}
