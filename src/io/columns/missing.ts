const missingValue =
  /^[\s\0]*(|-?nan|nat|n\/?a|n\.a\.|<na>|null|none|nil|missing|undefined|\\n|[?.\-–—]|--|#(n\/a|name\?|(div\/0|value|ref|num|null)!))[\s\0]*$/i;
const missingLabel = /^(|NaN|nan|NaT|<NA>|NULL|null|\\N|#N\/A)$/;
const capitalCode = /^(?!(NA|YES|NO|TRUE|FALSE|NULL)$)[A-Z]{2,5}$/;
const yesOrNo = /^(true|false|yes|no)$/i;

/** Whether a cell among numbers or dates stands for no value. */
export function isMissingValue(text: string): boolean {
  return missingValue.test(text);
}

/** Among words fewer spellings mean missing: `None` may be a kind of garage, and `NA` beside `EU` is a region. */
export function missingLabelTest(labels: readonly string[]): (label: string) => boolean {
  if (labels.every((label) => yesOrNo.test(label) || isMissingValue(label))) return isMissingValue;
  const hasCodes = labels.some((label) => capitalCode.test(label));
  return (label) => missingLabel.test(label) || (label === 'NA' && !hasCodes);
}
