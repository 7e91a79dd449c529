// What the parts of the class view share.

/**
 * @typedef {{do: string, [detail: string]: unknown}} Action
 * @typedef {{kind: string, lines: string[], offers: (Action & {label: string})[]}} Message
 * @typedef {Record<string, any>} State What `ClassView._state` sends.
 * @typedef {{el: HTMLElement, draw: (state: State) => void}} Part
 *
 * @typedef {object} Desk
 * @property {Record<string, any>} words
 * @property {(action: Action, buffers?: ArrayBuffer[]) => Promise<boolean>} act True unless it was refused.
 * @property {(message: Message) => void} say
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {Record<string, string>} [attributes]
 */
export function button(label, onPress, attributes = {}) {
  const element = make("button", { type: "button", class: "jupyter-button", ...attributes }, label);
  element.addEventListener("click", onPress);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} on
 */
export function press(element, on) {
  element.setAttribute("aria-pressed", String(on));
}

/**
 * A function that refills `box` only when its data change, so that focus and half-made clicks survive.
 * @template T
 * @param {HTMLElement} box
 * @param {(data: T) => (Node | string)[]} build
 * @returns {(data: T) => void}
 */
export function filler(box, build) {
  let drawn = "";
  return (data) => {
    const now = JSON.stringify(data);
    if (now === drawn) return;
    drawn = now;
    const focused = box.contains(document.activeElement);
    box.replaceChildren(...build(data));
    // Focus would fall to the notebook, where the next key is a command.
    if (focused) box.closest(/** @type {"div"} */ (".vk-class"))?.focus({ preventScroll: true });
  };
}
