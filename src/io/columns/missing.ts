const missingValue =
  /^[\s\0]*(|-?nan|nat|n\/?a|n\.a\.|<na>|null|none|nil|missing|undefined|\\n|[?.\-–—]|--|#(n\/a|name\?|(div\/0|value|ref|num|null)!))[\s\0]*$/i;
const missingLabel = /^(|NaN|nan|NaT|<NA>|NULL|null|\\N|#N\/A)$/;
const capitalCode = /^(?!(NA|YES|NO|TRUE|FALSE|NULL)$)[A-Z]{2,5}$/;

/** Whether a cell among numbers or dates stands for no value. */
export function isMissingValue(text: string): boolean {
  return missingValue.test(text);
}

export function isMissingLabel(label: string): boolean {
  return missingLabel.test(label);
}

/** Among words fewer spellings mean missing: `None` may be a kind of garage, and `NA` beside `EU` is a region. */
export function missingLabelTest(labels: readonly string[]): (label: string) => boolean {
  const words = new Set(labels.filter((label) => !isMissingValue(label)).map((label) => label.toLowerCase()));
  if (words.size === 2 && words.has('true') && words.has('false')) return isMissingValue;
  const hasCodes = labels.some((label) => capitalCode.test(label));
  return (label) => isMissingLabel(label) || (label === 'NA' && !hasCodes);
}
