/** Works a result out once for each first argument, and keeps it for as long as that object lives. */
export function cached<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const results = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    if (!results.has(key)) results.set(key, compute(key, ...rest));
    return results.get(key) as Result;
  };
}

/** Like `cached`, for what is asked several times in a row and then never again. A weak map would burden the collector. */
export function cachedLast<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  let last: { readonly key: Key; readonly result: Result } | undefined;
  return (key) => {
    if (last?.key !== key) last = { key, result: compute(key) };
    return last.result;
  };
}

/** For the few names and versions that are asked about for every field of every object. The App runs for long, so it is bounded. */
export function cachedByText<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (results.size >= 5000) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
