// Every page of the site. A link between two of them keeps the tab's Python, and whatever could not be saved.

import { button, ignoreTaps } from "../kit/buttons.js";
import { fill, h, refill } from "../kit/elements.js";
import { nextLanguage, speaker } from "../kit/words.js";
import { Keeper } from "./keeper.js";
import { lessonPage, playPage } from "./lesson.js";
import { mapPage } from "./map.js";
import { Python } from "./python.js";

/** @typedef {(site: Site, start: any) => {el: HTMLElement, hear: (reply: any) => void, end: () => void}} PageMaker */

// The rest of the bar is for Python to start in.
const DOWNLOAD_SHARE = 0.85;

/** What site/pages.py put in a page. @param {Document} page */
function startOf(page) {
  return JSON.parse(page.getElementById("start")?.textContent ?? "null");
}

/** Any page of the site passes a homework's fragment on to the page that shows it. @param {any} start */
function isHomeworkAstray(start) {
  return /^#hw/i.test(location.hash) && !start.address?.homework;
}

export class Site {
  /** @type {ReturnType<PageMaker> | null} */
  page = null;
  notes = h(".vs-notes", { role: "alert" });
  failure = "";
  handedOver = false;
  journeys = 0;

  /**
   * @param {any} start
   * @param {URL} root
   * @param {Keeper} keeper
   */
  constructor(start, root, keeper) {
    this.start = start;
    this.root = root;
    this.keeper = keeper;
    this.say = speaker(start.words);
    this.pupil = keeper.pupils[0];
    const bar = h("progress", { value: "0", "aria-label": this.say("loading") });
    this.loading = h(".vs-loading", {}, h("span", {}, this.say("loading")), bar, h("img", { src: new URL(start.ship, root), alt: "" }));
    const sail = (/** @type {number} */ share) => this.loading.style.setProperty("--share", String((bar.value = share * DOWNLOAD_SHARE)));
    this.python = new Python(new URL(start.worker, root), sail, (reply) => this.keep(reply));
    this.python.ask({ entries: Object.fromEntries(keeper.stored) });
    this.show(start).then(() => this.finishLoading());

    addEventListener("click", (event) => this.follow(event));
    addEventListener("popstate", () => this.go(new URL(location.href), false));
    for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, () => this.catchUp());
  }

  /** The page hears the reply, unless another has taken its place. @param {object} request */
  async ask(request) {
    const { page } = this;
    const reply = await this.python.ask(request);
    if (page !== this.page) return { failed: "gone" };
    if (!reply.failed) page?.hear(reply);
    return reply;
  }

  /** @param {any} start */
  show(start) {
    const { lang, title, folder } = (this.start = start);
    const say = (this.say = speaker(start.words));
    this.page?.end();
    this.page = (start.map ? mapPage : start.lesson ? lessonPage : playPage)(this, start);
    this.handedOver = false;
    const [other, name] = nextLanguage(start.languages, lang);
    const flip = () => {
      this.keeper.choose("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
      setTheme(this.keeper);
    };
    const bar = h(
      "header.vs-bar",
      {},
      folder !== `${lang}/` && h("a.vs-home", { href: "../" }, h("img", { src: new URL(start.ship, this.root), alt: "" }), say("map")),
      title && h("h1", {}, title),
      button(name, () => this.speak(other), { class: "vs-language", lang: other }),
      button("◐", flip, { class: null, "data-do": "theme", "aria-label": say("theme") }),
    );
    document.documentElement.lang = lang;
    fill(document.body, bar, this.notes, this.page.el, this.loading);
    this.tell();
    return this.ask({ open: { ...start.address, lang, fragment: location.hash.slice(1) } });
  }

  /** What is not needed for a game comes only now. */
  async finishLoading() {
    this.loading.hidden = true;
    if (this.failure) return;
    document.documentElement.dataset.ready = "";
    await this.python.ask({ behind: true });
    // Plain HTTP has no service workers, and a private window may refuse one. The site works all the same.
    if (await navigator.serviceWorker?.register(new URL("offline.js", this.root)).catch(() => null)) {
      await navigator.serviceWorker.ready;
      document.documentElement.dataset.offline = "";
    }
  }

  /** @param {any} reply */
  keep({ write, failed, cause }) {
    if (failed === "broken") reportError(new Error(cause));
    this.failure ||= failed ?? "";
    this.loading.hidden ||= Boolean(failed);
    if (write && Object.keys(write).length) {
      this.keeper.write(write);
      this.handedOver = false;
    }
    if (this.pupil !== this.keeper.pupils[0]) [this.pupil, this.handedOver] = [this.keeper.pupils[0], true];
    this.tell();
  }

  tell() {
    const { say, failure, handedOver, keeper } = this;
    document.body.toggleAttribute("data-failed", Boolean(failure));
    const unsaved = keeper.unsaved.size > 0;
    refill(this.notes, [this.start.lang, failure, unsaved, handedOver], () => [
      failure && h("p.vk-bad", {}, say(failure), button(say("again"), () => this.go(new URL(location.href)))),
      unsaved && h("p.vk-note", {}, say("unsaved")),
      handedOver && !this.start.map && h("p.vk-note", {}, say("new_pupil")),
    ]);
  }

  catchUp() {
    const entries = this.keeper.look();
    if (Object.keys(entries).length) this.ask({ entries });
    setTheme(this.keeper);
  }

  /** This page in another language. @param {string} lang */
  speak(lang) {
    this.keeper.choose("language", lang);
    this.go(new URL(this.start.folder.replace(/^\w+/, lang) + location.hash, this.root));
  }

  /** @param {MouseEvent} event */
  follow(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !link.href.startsWith(this.root.href) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.go(new URL(link.href));
  }

  /** @param {URL} address */
  async go(address, isNew = true) {
    const journey = ++this.journeys;
    const source = await fetch(address, { cache: "no-cache" }).then((response) => response.text(), () => "");
    if (journey !== this.journeys) return;
    const page = new DOMParser().parseFromString(source, "text/html");
    const start = startOf(page);
    if (!start) return this.keep({ failed: "no_download" });
    if (isNew && address.href !== location.href) history.pushState(null, "", address);
    if (isHomeworkAstray(start)) return location.reload();
    // A Python that has started outlives a failed download, and so does the work that only it holds.
    const outlived = this.failure === "no_download" && "ready" in document.documentElement.dataset;
    if (start.build !== this.start.build || (this.failure && !outlived)) return location.reload();
    this.failure = "";
    document.title = page.title;
    this.show(start);
    ignoreTaps(document.body);
    scrollTo(0, 0);
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Keeper} keeper */
function setTheme(keeper) {
  document.documentElement.dataset.theme = keeper.read("theme") ?? (prefersDark.matches ? "dark" : "light");
}

function begin() {
  const start = startOf(document);
  const root = new URL(start.root, location.href);
  const keeper = new Keeper(root);
  keeper.look();
  setTheme(keeper);
  prefersDark.addEventListener("change", () => setTheme(keeper));
  // The address is about to change under it.
  document.querySelectorAll("link[rel=icon]").forEach((icon) => icon.setAttribute("href", new URL(start.ship, root).href));
  if (start.folder && isHomeworkAstray(start)) location.replace(new URL(`${start.lang}/homework/${location.hash}`, root));
  else if (start.folder) new Site(start, root, keeper);
  else {
    const wanted = String(keeper.read("language") ?? (start.door || navigator.language));
    location.replace(`${Object.keys(start.languages).find((lang) => wanted.startsWith(lang)) ?? "en"}/${location.hash}`);
  }
  document.documentElement.dataset.started = "";
}

// DecompressionStream came to Safari with what Pyodide needs, and :has() was the last to reach Firefox.
const isRecent = window.WebAssembly && "DecompressionStream" in window && CSS.supports("selector(:has(a))") && CSS.supports("color", "color-mix(in srgb, red, red)");
if (isRecent && location.protocol !== "file:") begin();
