import { execFileSync } from 'node:child_process';
import { scanBlock } from '../../../src/code-scan/scan-block';
import { createEngine } from '../../../src/worker/engine';
import { pythonTools } from '../../support/conda';

export const scansOf = (cells, language: 'python' | 'r' = 'python') =>
  cells.map((text) => scanBlock({ language, text, offset: 0 }));

export const engine = () => createEngine({ report() {} });

const kernel = `
import ast, json, os, sys, traceback
answer, sys.stdout = sys.stdout, open(os.devnull, "w")
def run(folder, cells):
    os.chdir(folder)
    names = {}
    try:
        for cell in cells:
            *body, last = ast.parse(cell).body
            exec(ast.unparse(body), names)
            shown = eval(ast.unparse(last), names) if isinstance(last, ast.Expr) else exec(ast.unparse(last), names)
        return len(shown) if hasattr(shown, "shape") else shown
    except Exception:
        return traceback.format_exc(limit=-1)
print(json.dumps([run(*job) for job in json.load(sys.stdin)]), file=answer)`;

/** Runs each `[folder, cells]` as a notebook. Gives what its last cell shows (of a table, the rows), or its error. */
export function runNotebooks(notebooks) {
  const env = { ...process.env, OMP_NUM_THREADS: '1', PYTHONWARNINGS: 'ignore' };
  return JSON.parse(
    execFileSync(pythonTools(), ['-c', kernel], { input: JSON.stringify(notebooks), env, encoding: 'utf8' }),
  );
}
