// A bitset is a byte address; `size` is in bytes, a multiple of 8.
// A second result goes to the start of memory: a count at byte 0, a sum of squares at byte 8.

export function countBoth(left: usize, right: usize, size: usize): i32 {
  const end = left + size;
  let count: u64 = 0;
  for (; left + 32 <= end; left += 32, right += 32) {
    count +=
      popcnt(load<u64>(left) & load<u64>(right)) +
      popcnt(load<u64>(left, 8) & load<u64>(right, 8)) +
      popcnt(load<u64>(left, 16) & load<u64>(right, 16)) +
      popcnt(load<u64>(left, 24) & load<u64>(right, 24));
  }
  for (; left < end; left += 8, right += 8) count += popcnt(load<u64>(left) & load<u64>(right));
  return <i32>count;
}

/** The sum over words of the shared bits times the word's weight. */
export function weighBoth(left: usize, right: usize, size: usize, weights: usize): f64 {
  const end = left + size;
  let count: i64 = 0;
  let sum: f64 = 0;
  for (; left + 16 <= end; left += 16, right += 16, weights += 16) {
    const first = popcnt(load<i64>(left) & load<i64>(right));
    const second = popcnt(load<i64>(left, 8) & load<i64>(right, 8));
    count += first + second;
    sum += <f64>first * load<f64>(weights) + <f64>second * load<f64>(weights, 8);
  }
  if (left < end) {
    const last = popcnt(load<i64>(left) & load<i64>(right));
    count += last;
    sum += <f64>last * load<f64>(weights);
  }
  store<i32>(0, <i32>count);
  return sum;
}

/** The sum of the values, one for each bit, at the shared bits. */
export function sumBoth(left: usize, right: usize, size: usize, values: usize): f64 {
  let sum: f64 = 0;
  let squares: f64 = 0;
  for (let offset: usize = 0; offset < size; offset += 8, values += 512) {
    for (let bits = load<u64>(left + offset) & load<u64>(right + offset); bits !== 0; bits &= bits - 1) {
      const value = load<f64>(values + ((<usize>ctz(bits)) << 3));
      sum += value;
      squares += value * value;
    }
  }
  store<f64>(8, squares);
  return sum;
}

/** 53 bits that identify the set of shared bits. */
export function hashBoth(left: usize, right: usize, size: usize): f64 {
  let hash: u64 = 0;
  for (let offset: usize = 0; offset < size; offset += 8) {
    hash = (hash ^ (load<u64>(left + offset) & load<u64>(right + offset))) * 6364136223846793;
    hash = (hash ^ (hash >> 32)) * 1442695040888963;
    hash ^= hash >> 29;
  }
  return <f64>(hash >> 11);
}

export function intersect(left: usize, right: usize, size: usize, target: usize): void {
  let offset: usize = 0;
  for (; offset + 16 <= size; offset += 16) {
    v128.store(target + offset, v128.and(v128.load(left + offset), v128.load(right + offset)));
  }
  if (offset < size) store<u64>(target + offset, load<u64>(left + offset) & load<u64>(right + offset));
}

export function unite(target: usize, source: usize, size: usize): void {
  for (let offset: usize = 0; offset < size; offset += 8) {
    store<u64>(target + offset, load<u64>(target + offset) | load<u64>(source + offset));
  }
}

/** JavaScript's `fill` is many times slower on shared memory. */
export function clear(target: usize, size: usize): void {
  memory.fill(target, 0, size);
}
