/** Null where one side could not be read, so that the two may yet be equal. */
export type Equality = boolean | null;

/** True if any is true, and otherwise unknown if any is unknown. */
export function anyEqual<Item>(items: Iterable<Item>, compare: (item: Item) => Equality): Equality {
  let result: Equality = false;
  for (const item of items) {
    const equal = compare(item);
    if (equal) return true;
    if (equal === null) result = null;
  }
  return result;
}

/** False if any is false, and otherwise unknown if any is unknown. */
export function allEqual<Item>(items: Item[], compare: (item: Item, index: number) => Equality): Equality {
  const differs = anyEqual(items.entries(), ([index, item]) => not(compare(item, index)));
  return not(differs);
}

function not(equality: Equality): Equality {
  return equality === null ? null : !equality;
}
