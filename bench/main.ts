const sections = {
  search: async () => (await import('./search')).benchSearch(),
  audit: async () => (await import('./audit')).benchAudit(),
  shapes: async () => (await import('./audit')).benchShapes(),
  features: async () => (await import('./audit')).benchFeatures(),
  cores: async () => (await import('./audit')).benchCores(),
  roles: async () => (await import('./roles')).benchRoles(),
  texts: async () => (await import('./texts')).benchTexts(),
  'text-speed': async () => (await import('./texts')).benchTextSpeed(),
  rules: async () => (await import('./rules')).benchRules(),
  editor: async () => (await import('./editor')).benchEditor(),
  formats: async () => (await import('./formats')).benchFormats(),
  panel: async () => (await import('./panel')).benchPanel(),
  noise: async () => (await import('./quality')).benchNoise(),
  planted: async () => (await import('./quality')).benchPlanted(),
  power: async () => (await import('./quality')).benchPower(),
  faults: async () => (await import('./faults')).benchFaults(),
  dependent: async () => (await import('./dependent')).benchDependent(),
  independent: async () => (await import('./dependent')).benchIndependent(),
  metrics: async () => (await import('./dependent')).benchMetrics(),
  dismissals: async () => (await import('./dismissals')).benchDismissals(),
  periods: async () => (await import('./periods')).benchPeriods(),
  'period-speed': async () => (await import('./periods')).benchPeriodSpeed(),
  spark: async () => (await import('./spark')).benchSpark(),
  sound: async () => (await import('./faults')).benchSound(),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
const unknown = wanted.find((name) => !Object.hasOwn(sections, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Use some of: ${Object.keys(sections).join(', ')}.`);
  process.exit(2);
}
for (const name of wanted) await sections[name]();
