const mostRemembered = 100_000;

/** Days and minutes repeat far more than timestamps do. A longer key could keep a chunk of the file alive. */
export function remembered<Key extends string | number, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined) return value;
    value = make(key);
    if (known.size < mostRemembered && String(key).length < 13) known.set(key, value);
    return value;
  };
}
