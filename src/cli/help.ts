import { optionsByStage } from '../model/options/table';

export function helpGroupOf(key: string): string {
  if (key in optionsByStage.reading) return 'Reading:';
  if (key in optionsByStage.gate) return 'Gate:';
  return key in optionsByStage.roles ? 'Columns and rows:' : 'Search:';
}

const exitCodes = 'Exit codes: 0 done, 1 a gate failed, 2 bad input or usage.';

export const examples = {
  program: `
Examples:
  blindspot audit predictions.csv
  blindspot audit predictions.csv --out report.html
  blindspot rules predictions.csv
  blindspot check
  blindspot audit --help

${exitCodes}`,
  audit: `
Examples:
  blindspot audit predictions.csv
  blindspot audit predictions.csv --truth churned --score risk --metric fnr
  blindspot audit predictions.csv --protected sex,race --out report.html
  blindspot audit predictions.csv --baseline old_model --fail-on-findings
  blindspot audit december.csv --reference november.csv
  blindspot audit predictions.csv --cuts age=25,45 --cuts income=40000
  blindspot audit requests.parquet --outcome latency --where "region = EU"
  blindspot audit postgresql://ana@db.example.com/shop --table scores

Flags override the file's entry in blindspot.json.
${exitCodes}`,
  rules: `
Examples:
  blindspot rules predictions.csv
  blindspot rules train.csv --test test.csv --bins 4
  blindspot rules predictions.csv --confidence 0.9 --out rules.csv

Flags override the file's entry in blindspot.json.`,
  dismiss: `
Examples:
  blindspot dismiss predictions.csv 1 3 --reason "These go to manual review"
  blindspot dismiss predictions.csv --all --reason "Known at launch"`,
  check: `
Examples:
  blindspot check
  blindspot check --out blindspot.sarif
  blindspot check --format markdown >> "$GITHUB_STEP_SUMMARY"

The smallest blindspot.json:
  { "version": 1, "files": { "predictions.csv": {} } }

${exitCodes}`,
};
