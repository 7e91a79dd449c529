// The page's end of activities/changes.py, which has the notation.

const RUN_DIGITS = 9;

/**
 * The new value. What has not changed stays the same object, and so is not drawn again.
 * @param {any} old
 * @param {any} change
 * @returns {any}
 */
export function changed(old, change) {
  if (change === null || typeof change !== "object") return change;
  if (!Array.isArray(change)) return changed({}, ["~", change]);
  const [kind, ...rest] = change;
  if (kind === "~") return { ...old, ...Object.fromEntries(Object.entries(rest[0]).map(([key, each]) => [key, changed(old[key], each)])) };
  const items = Array.isArray(old) ? old : [];
  if (kind === "=") return piecedTogether(items, rest);
  const columns = rest.map((each, k) => changed(items.map((row) => row?.[k]), each));
  return columns[0].map((/** @type {unknown} */ _, /** @type {number} */ n) => columns.map((column) => column[n]));
}

/**
 * @param {any[]} old
 * @param {any[]} pieces
 */
function piecedTogether(old, pieces) {
  const list = [];
  for (const piece of pieces) {
    const [head, first, step] = Array.isArray(piece) ? piece : [];
    if (typeof head !== "number") list.push(head === "@" ? changed(old[first], step) : changed(old[list.length], piece));
    else for (let n = 0; n < head; n++) list.push(piece.length === 1 ? old[list.length] : step ? Number((first + n * step).toFixed(RUN_DIGITS)) : first);
  }
  return list;
}
