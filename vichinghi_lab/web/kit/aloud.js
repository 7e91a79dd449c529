// Reading aloud. Only the device's own voices are used: the others send the text to a server.

import { button, press } from "./buttons.js";
import { svg } from "./elements.js";
import { inWords } from "./formulas_aloud.js";

const LOOK_EVERY_MS = 200;
const LOUDSPEAKER = "M3 9v6h4l5 4V5L7 9zM15.5 8.5a5 5 0 0 1 0 7M18.5 5.5a9 9 0 0 1 0 13";

/** The buttons that wait for a voice. A question that was left is off the page, and may come back. @type {Set<WeakRef<HTMLElement>>} */
const voiceless = new Set();
/** @type {{el: HTMLElement, watch: number} | null} */
let beingRead = null;

/** @param {string} lang */
function localVoice(lang) {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.toLowerCase().split(/[-_]/)[0] === lang);
  return voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang === navigator.language) ?? voices[0];
}

function stopReading() {
  if (!beingRead) return;
  clearInterval(beingRead.watch);
  press(beingRead.el, false);
  beingRead = null;
  speechSynthesis.cancel();
}

/**
 * @param {HTMLElement} el
 * @param {string[]} lines
 */
function startReading(el, lines) {
  const voice = localVoice(el.lang);
  // With no voice named, the browser would choose one, and perhaps a server's.
  if (!voice) return void (el.hidden = true);
  const mine = (beingRead = { el, watch: window.setInterval(() => el.getClientRects().length || stopReading(), LOOK_EVERY_MS) });
  const end = () => beingRead === mine && stopReading();
  press(el, true);
  speechSynthesis.cancel();
  lines.forEach((line, n) => {
    const about = { voice, lang: voice.lang, onerror: end, onend: n === lines.length - 1 ? end : null };
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(line), about));
  });
}

/**
 * A button that reads, until it is tapped again or leaves the screen. It is hidden where no voice speaks the language.
 * @param {{label: string, lang: string, formulas: import("./formulas_aloud.js").FormulaWords}} about What `aloud` in activities/parts.py gives.
 * @param {() => string[]} lines
 */
export function aloudButton({ label, lang, formulas }, lines) {
  const toggle = () => {
    const wasOn = beingRead?.el === el;
    stopReading();
    if (!wasOn) startReading(el, lines().join("\n").split("\n").map((line) => inWords(line, formulas)).filter(Boolean));
  };
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: LOUDSPEAKER }));
  const el = button(icon, toggle, { class: "jupyter-button vk-aloud", lang, title: label, "aria-label": label, hidden: !localVoice(lang) });
  press(el, false);
  if (el.hidden) voiceless.add(new WeakRef(el));
  return el;
}

// Most browsers list their voices only some time after they are first asked.
window.speechSynthesis?.addEventListener?.("voiceschanged", () => {
  for (const waiting of voiceless) {
    const el = waiting.deref();
    if (el) el.hidden = !localVoice(el.lang);
    if (!el?.hidden) voiceless.delete(waiting);
  }
});
addEventListener("pagehide", stopReading);
