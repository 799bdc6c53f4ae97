/** With this many digits, both the digits and the power of ten are exact, so that one division rounds rightly. */
export const exactDigits = 15;
export const powersOfTen = Float64Array.from({ length: exactDigits + 1 }, (_, power) => Number(`1e${power}`));

/** The shortest decimal that rounds to this single-precision value, which is what its CSV holds: 0.1, not 0.100000001. */
export function widenFloat32(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = 6; digits <= 9; digits++) {
    const scale = powersOfTen[digits - 1 - magnitude];
    const decimal = scale === undefined ? Number(value.toPrecision(digits)) : roundToEven(value * scale) / scale;
    if (Math.fround(decimal) === value) return decimal;
  }
  return value;
}

function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** The highest double under the value. */
export function doubleBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  const doubles = Float64Array.of(value);
  new BigInt64Array(doubles.buffer)[0] += value > 0 ? -1n : 1n;
  return doubles[0];
}

/** The highest single-precision value that, widened, does not pass the bound. */
export function float32UpTo(bound: number): number {
  const singles = Float32Array.of(bound || 0);
  if (widenFloat32(singles[0]) > bound) new Int32Array(singles.buffer)[0] += bound > 0 ? -1 : 1;
  return widenFloat32(singles[0]);
}
