// The parts that only room/homework.py has.

import { PARTS } from "../activity/parts.js";
import { button } from "../kit/buttons.js";
import { inBase64 } from "../kit/download.js";
import { h } from "../kit/elements.js";

/** @type {import("../activity/parts.js").Maker} */
function qrPart() {
  const el = h("img.vr-homework-qr");
  return { el, show: ({ label, source }) => Object.assign(el, { alt: label, src: source }) };
}

/** @type {import("../activity/parts.js").Maker} */
function inboxPart({ send }) {
  let most = 0;
  let queue = Promise.resolve(true);
  /** One after another, so that each drop has its own count. @param {Blob[]} blobs */
  const take = (blobs) =>
    (queue = queue.then(async () => {
      let arrived = true;
      for (const [n, blob] of blobs.entries()) {
        const content = await inBase64(blob.slice(0, most + 1));
        if ((await send({ do: "take", first: !n, file: blob instanceof File ? blob.name : "", content })).lost) arrived = false;
      }
      return arrived;
    }));
  const box = h("textarea", { rows: 2, spellcheck: "false" });
  const add = button("", async () => {
    const text = box.value;
    box.value = "";
    if (text.trim() && !(await take([new Blob([text])]))) box.value = text + box.value;
  });
  add.classList.add("mod-primary");
  const onchange = () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange });
  const [name, choose] = [h("span"), button("", () => picker.click())];
  const el = h(".vk-field.vr-inbox", {}, h("label", {}, name, box), add, choose, picker);
  // A file that missed the box would take the place of the whole window.
  for (const kind of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(kind, (event) => {
      if (!el.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (kind === "drop") take([...event.dataTransfer.files]);
    });
  }
  return { el, show: (part) => ([most, name.textContent, add.textContent, choose.textContent] = [part.most, part.words.paste, part.words.add, part.words.choose]) };
}

export function addHomeworkParts() {
  Object.assign(PARTS, { qr: qrPart, inbox: inboxPart });
}
