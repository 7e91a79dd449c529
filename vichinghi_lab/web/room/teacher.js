// The teacher's panel in a page of its own, for a room that was started from the command line.

import { fill, h } from "../kit/elements.js";
import { RoomPanel } from "./panel.js";

function openPanel() {
  const kit = JSON.parse(document.body.dataset.start ?? "{}");
  // The address bar is on the projector too.
  if (location.hash) sessionStorage.setItem("vichinghi-secret", location.hash.slice(1));
  history.replaceState(null, "", "/");
  addEventListener("hashchange", () => location.reload());

  /** @param {Record<string, unknown>} message */
  const ask = async (message) => {
    const headers = { Authorization: sessionStorage.getItem("vichinghi-secret") ?? "" };
    try {
      const response = await fetch("/desk", { method: "POST", headers, body: JSON.stringify(message) });
      return response.status === 403 ? { closed: kit.words.no_secret } : await response.json();
    } catch {
      return { closed: kit.words.stopped };
    }
  };
  const root = h("main.vr-alone", { tabindex: -1 });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (root.dataset.theme = document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
  fill(document.body, root);
  new RoomPanel(root, kit, ask);
}

openPanel();
