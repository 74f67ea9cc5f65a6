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
