// Building the page. Text always goes in as text; only our own drawings and workings are parsed.

/** @typedef {Node | string | false | null | undefined} Child */
/**
 * @template {string} N
 * @typedef {N extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[N]
 *   : N extends `${infer Tag extends keyof HTMLElementTagNameMap}.${string}` ? HTMLElementTagNameMap[Tag]
 *   : HTMLElement} Made
 */

/**
 * An element, from "tag.class.class", its attributes and listeners (onclick…), and its children.
 * The attribute `ownMarkup` is for HTML that the package itself wrote.
 * @template {string} N
 * @param {N} name
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 * @returns {Made<N>}
 */
export function h(name, { ownMarkup, ...attributes } = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  for (const [key, value] of Object.entries(attributes)) {
    if ([false, null, undefined].includes(value)) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  if (ownMarkup) setMarkup(element, ownMarkup);
  else fill(element, ...children);
  return /** @type {Made<N>} */ (element);
}

/**
 * A room's policy refuses a style attribute in markup, such as a working's, but not a style that a script sets.
 * @param {Element} element
 * @param {string} markup
 */
function setMarkup(element, markup) {
  element.innerHTML = markup.replace(/(<[^<>]*\s)style="/g, '$1data-style="');
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("[data-style]"))) {
    if (each.style) each.style.cssText = each.dataset.style ?? ""; // a browser without MathML gives a formula none
  }
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const shownIn = new WeakMap();

/**
 * Fill an element anew only if `what` has changed, so that focus, taps and animations survive.
 * @param {Element} element
 * @param {unknown} what
 * @param {() => Child[]} build
 */
export function refill(element, what, build) {
  const key = JSON.stringify(what);
  if (shownIn.get(element) === key) return;
  shownIn.set(element, key);
  const focused = element.contains(document.activeElement);
  fill(element, ...build());
  // The focus would fall to the notebook, where the next key is a command.
  if (focused && !element.contains(document.activeElement)) {
    /** @type {HTMLElement | null} */ (element.closest("[tabindex]"))?.focus({ preventScroll: true });
  }
}

/**
 * Keep one child for each item, and build it again only when the item has changed.
 * @template T
 * @param {HTMLElement} box
 * @param {string} tag
 * @param {T[]} items
 * @param {(item: T) => Child[]} build
 */
export function keepEach(box, tag, items, build) {
  while (box.children.length > items.length) box.lastElementChild?.remove();
  items.forEach((item, place) => refill(box.children[place] ?? box.appendChild(h(tag)), item, () => build(item)));
}

/**
 * One of our own drawings, hidden from screen readers: whatever holds it has the label.
 * @param {string} svg
 * @returns {Element}
 */
export function drawing(svg) {
  const holder = document.createElement("template");
  holder.innerHTML = svg;
  const element = /** @type {Element} */ (holder.content.firstElementChild);
  element.setAttribute("aria-hidden", "true");
  element.removeAttribute("aria-label");
  return element;
}

/** @param {string} svg */
export function svgAddress(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * @param {string} svg
 * @param {string} [alt] By default, what the drawing says of itself.
 */
export function svgImage(svg, alt = /aria-label="([^"]*)"/.exec(svg)?.[1] ?? "") {
  return h("img", { src: svgAddress(svg), alt, draggable: "false" });
}

/**
 * An element of SVG.
 * @param {string} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) if (value !== false) element.setAttribute(key, value === true ? "" : String(value));
  fill(element, ...children);
  return /** @type {SVGElement} */ (element);
}

/**
 * The first row and the first column are heads. What follows a line break in a cell is small.
 * @param {string[][]} rows
 */
export function tableOf([head, ...rows]) {
  /** @type {(words: string, scope: string | false) => HTMLElement} */
  const cell = (words, scope) => h(scope ? "th" : "td", { scope }, ...words.split("\n").map((line, n) => (n ? h("small", {}, line) : line)));
  const body = rows.map((row) => h("tr", {}, ...row.map((words, n) => cell(words, !n && "row"))));
  return h("table.vk-table", {}, h("thead", {}, h("tr", {}, ...head.map((words) => cell(words, "col")))), h("tbody", {}, ...body));
}
