// A formula in words. A voice passes over most signs, and reads 3/72 as "three slash seventy-two".

/** @typedef {{of: string, signs: Record<string, string>}} FormulaWords What locales/ has in aloud.toml. */

const RAISED = /[⁰¹²³⁴-⁹ⁿᵏ][⁰¹²³⁴-⁹ⁿᵏ⁺⁻]*/g;
const LOWERED = /[₀-₉ₙₖ]+/g;
const IN_THOUSANDS = /(\d)[\u00a0\u202f](?=\d{3}(?!\d))/g;
const APPLIED = /\b([A-Z]′?)\(([^()]*)\)/g;

/** @param {string} before */
const lastBracketed = (before) => /\(([^()]*(?:\([^()]*\)[^()]*)*)$/.exec(before)?.[1] ?? "";
/** @param {string} after */
const firstBracketed = (after) => /^([^()]*(?:\([^()]*\)[^()]*)*)\)/.exec(after)?.[1] ?? "";
/** @param {string} text */
const isArithmetic = (text) => /[+−×·/]/.test(text) && !/\p{L}{3}/u.test(text);

/** The signs that prose has too, and how to tell that one is in a formula. @type {Record<string, (before: string, after: string) => boolean>} */
const IN_A_FORMULA = {
  "(": (_, after) => isArithmetic(firstBracketed(after)),
  ")": (before) => isArithmetic(lastBracketed(before)),
  // Not "and/or", nor a date.
  "/": (before, after) => /\s$/.test(before) || !(/\p{L}{2}$|\d\/\d+$/u.test(before) || /^\p{L}{2}|^\d+\/\d/u.test(after)),
  // Not the dot before a title.
  "·": (_, after) => !/^\s*\p{Lu}[\p{Ll},]/u.test(after),
  ":": (before) => /\s$/.test(before),
  "…": (before) => /[+×·]\s$/.test(before),
  // "It makes 5!" may be an exclamation, so a number needs a sign before it, or more of its sentence after it.
  "!": (before, after) =>
    /(^|[\s(])[b-z]$|[=+−×·/(]\s*(\d+|a)$|[+−]\s*\w+\)$/.test(before) || (/\d$/.test(before) && /^\s*[=+−×·/),]|^\s\p{Ll}/u.test(after)),
};

/**
 * @param {string} line
 * @param {FormulaWords} words
 */
export function inWords(line, { of, signs }) {
  const level = line
    .replace(IN_THOUSANDS, "$1")
    .replace(APPLIED, (_, name, inside) => `${name} ${of} ${inside.replace(/^(\w+),(\w+)$/, "$1, $2")},`)
    .replace(RAISED, (power) => `^${power.normalize("NFKC")}`)
    .replace(LOWERED, (index) => ` ${index.normalize("NFKC")}`);
  const said = level.replace(/[^\p{L}\d\s]/gu, (sign, at) => {
    const counts = sign in signs && (IN_A_FORMULA[sign]?.(level.slice(0, at), level.slice(at + 1)) ?? true);
    return counts ? ` ${signs[sign]} ` : sign;
  });
  return said.replace(/\s+/g, " ").replace(/[, ]+([.,;:?])/g, "$1").trim();
}
