/**
 * Read, or with a value write, or with null forget. A browser may refuse storage, and the game then works until a reload.
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} name
 * @param {unknown} [value]
 */
export function stored(where, name, value) {
  const key = `vichinghi-${name}`;
  try {
    if (value === null) window[where].removeItem(key);
    else if (value !== undefined) window[where].setItem(key, JSON.stringify(value));
    return JSON.parse(window[where].getItem(key) ?? "null");
  } catch {
    return null;
  }
}
