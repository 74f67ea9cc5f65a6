/** Gives the last result again while the arguments are the same objects, as most are all through a drag or a search. */
export function rememberLast<Arguments extends readonly unknown[], Result>(
  compute: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  let last: { readonly given: Arguments; readonly result: Result } | undefined;
  return (...given) => {
    if (!last?.given.every((each, index) => each === given[index]))
      last = { given, result: compute(...given) };
    return last.result;
  };
}

/** Works a result out once for each object, and keeps it for as long as the object lives. */
export function rememberPer<Key extends object, Rest extends readonly unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const known = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, compute(key, ...rest));
    return known.get(key) as Result;
  };
}
