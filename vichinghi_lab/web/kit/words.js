/** @typedef {(key: string, values?: Record<string, any>) => string} Say */

/**
 * A sentence from the catalogue, filled in. The value `n` picks between "one" and "other".
 * @param {Record<string, any>} words
 * @returns {Say}
 */
export function speaker(words) {
  return (key, values = {}) => {
    const entry = words[key];
    const sentence = typeof entry === "string" ? entry : entry[values.n === 1 ? "one" : "other"];
    return sentence.replace(/\{(\w+)\}/g, (/** @type {string} */ _, /** @type {string} */ name) => values[name]);
  };
}

/**
 * The language after this one, going round, and its name: one button leads through them all.
 * @param {Record<string, string>} names
 * @param {string} lang
 */
export function nextLanguage(names, lang) {
  const all = Object.entries(names);
  return all[(Object.keys(names).indexOf(lang) + 1) % all.length];
}
