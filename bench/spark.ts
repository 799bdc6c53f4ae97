import { describeConditions } from '../src/model/notation';
import { query } from '../test/support/database-clients';
import { startSpark } from '../test/support/database-servers';
import { cliPath, expect, timeNode } from './measure';

const rows = Number(process.env.BENCH_SPARK_ROWS ?? 200_000_000);
const isPlanted = "region = 'north' AND age <= 30";

/** The rows are made anew in each pass, from a hash of their number, so that no disk is needed. */
function tableOf(count) {
  const uniform = (salt) => `(XXHASH64(id, ${salt}) & 16777215) / 16777216D`;
  const features = `SELECT id, ELEMENT_AT(ARRAY('north', 'south', 'east', 'west'), CAST(4 * ${uniform(1)} AS INT) + 1) AS region,
    ELEMENT_AT(ARRAY('web', 'app', 'shop'), CAST(3 * ${uniform(2)} AS INT) + 1) AS channel, CAST(18 + 60 * ${uniform(3)} AS INT) AS age,
    1e5D * ${uniform(4)} AS income, 0.7D * ${uniform(5)} AS score FROM RANGE(0, ${count}, 1, 8)`;
  return `SELECT region, channel, age, income, score, CAST(${uniform(6)} < score + IF(${isPlanted}, 0.2D, 0D) AS INT) AS y_true FROM (${features})`;
}

/** One plain aggregate over every column, which also gives the true counts. */
const scanOf = (count) =>
  `SELECT CAST(COUNT_IF(${isPlanted}) AS DOUBLE), AVG(IF(${isPlanted}, y_true, NULL)), AVG(IF((score >= 0.5D) = (y_true = 1), 0D, 1D)),
    SUM(income), CAST(COUNT_IF(channel = 'web') AS DOUBLE) FROM (${tableOf(count)})`;

export async function benchSpark() {
  console.log(`Spark, two executors of one core: ${rows.toLocaleString('en')} generated rows`);
  const spark = await startSpark();
  const audit = (count) =>
    timeNode([cliPath, 'audit', spark.url, '--sql', tableOf(count), '--format', 'json', '--no-settings'], {
      repeats: 1,
    });
  try {
    // Java is slow until it has run some code, which would flatter whatever came second.
    const small = audit(1_000_000);
    await query(spark.url, scanOf(10_000_000));
    const start = performance.now();
    const [[planted, observed, errorRate]] = await query(spark.url, scanOf(rows));
    const scanSeconds = (performance.now() - start) / 1000;
    const { seconds, megabytes, output } = audit(rows);
    const {
      findings: [first],
      metric,
      rows: counted,
    } = JSON.parse(output);
    console.log(
      `  one aggregate scan ${scanSeconds.toFixed(1)} s; the audit ${seconds.toFixed(1)} s, ${(seconds / scanSeconds).toFixed(2)} times that`,
    );
    console.log(`  our process ${megabytes.toFixed(0)} MB, and ${small.megabytes.toFixed(0)} MB on a million rows`);
    console.log(
      `  first finding: ${first?.kind} where ${describeConditions(first?.conditions ?? [])}, ${first?.rows} rows of ${planted} planted`,
    );
    expect(
      first?.kind === 'fault' && first.rows === planted && Math.abs(first.fault.observed - observed) < 1e-9,
      'the planted fault, counted exactly',
    );
    expect(counted === rows && Math.abs(metric.overall - errorRate) < 1e-9, 'the exact overall value');
    expect(megabytes < 1024, 'under 1 GB');
    expect(seconds <= 4 * scanSeconds, 'at most 4 times one scan');
  } finally {
    await spark.stop();
  }
}
