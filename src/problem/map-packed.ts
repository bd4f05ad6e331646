/**
 * `Array.map` for hot code. V8's optimised `map` returns another kind of array than its interpreter's does, and that
 * makes it throw away and recompile every function that reads the result.
 */
export function mapPacked<Item, Result>(
  items: readonly Item[],
  convert: (item: Item, index: number) => Result,
): Result[] {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) results.push(convert(items[index]!, index));
  return results;
}
