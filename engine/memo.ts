interface Store<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

/** What `store` holds under `key`, made on first use. */
export function remember<K, V>(store: Store<K, V>, key: K, make: (key: K) => V): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as V;
  const made = make(key);
  store.set(key, made);
  return made;
}

/** A value that is made on first use. */
export function once<V>(make: () => V): () => V {
  let made: { value: V } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
