// A chart as a file: its picture as it is on the screen, or its table.

import { download } from "../kit/download.js";
import { h, svgAddress } from "../kit/elements.js";

const SHARP = 2;

/**
 * @param {SVGSVGElement} picture
 * @param {string} name
 */
export async function savePicture(picture, name) {
  const style = getComputedStyle(picture);
  const [width, height] = [picture.viewBox.baseVal.width * SHARP, picture.viewBox.baseVal.height * SHARP];
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  for (const [key, value] of Object.entries({ width, height, "font-family": style.fontFamily })) copy.setAttribute(key, String(value));
  const markup = new XMLSerializer().serializeToString(copy).replace(/="var\((--[\w-]+)\)"/g, (_, ink) => `="${style.getPropertyValue(ink).trim()}"`);
  const image = h("img", { src: svgAddress(markup) });
  await image.decode();
  const canvas = h("canvas", { width: width + 32, height: height + 32 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = style.getPropertyValue("--vk-ink-ground");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 16, 16);
  canvas.toBlob((blob) => blob && download(`${name}.png`, blob, "image/png"));
}

/**
 * @param {string[][]} rows
 * @param {string} name
 * @param {string} separator
 */
export function saveTable(rows, name, separator) {
  // A spreadsheet would run a name that begins like a formula, and take 1/3 for a date.
  const risky = /^\s*[=+@]|^-(?!\d[\d.,]*%?$)|^\d+\/\d+$/;
  // Nor would it take 15 000 for a number.
  const joined = (/** @type {string} */ words) => (/^\d{1,3}(\s\d{3})+$/.test(words) ? words.replace(/\s/g, "") : words);
  const cell = (/** @type {string} */ words) => `"${risky.test(words) ? "'" : ""}${joined(words).replaceAll('"', '""')}"`;
  download(`${name}.csv`, `\ufeff${rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("")}`, "text/csv");
}
