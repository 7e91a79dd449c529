// Where everything of a chart goes, in pixels, for the room that the page has. Words wrap, and are never cut.

/**
 * @typedef {any} Chart What `Chart.to_data` in charts/chart.py gives, with each mark's defaults filled in.
 * @typedef {{x: number, y: number, lines: string[], anchor?: string, turned?: boolean, ink?: string, size?: number}} Words
 * @typedef {ReturnType<typeof layOut>} Layout
 */

export const FONT = 15;
export const LEADING = 1.25;
export const SWATCH = 30;
const SMALLEST_NAME = 10;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} family */
export function typesetter(family) {
  /** @type {(words: string, size?: number, bold?: boolean) => number} */
  const measure = (words, size = FONT, bold = false) => {
    ruler.font = `${bold ? 700 : 400} ${size}px ${family}`;
    return ruler.measureText(words).width;
  };
  /** @type {(words: string, room: number, size?: number, bold?: boolean) => string[]} */
  const wrap = (words, room, size, bold) =>
    words.split("\n").flatMap((line) =>
      line.split(" ").reduce((/** @type {string[]} */ lines, word) => {
        if (lines.length && measure(`${lines.at(-1)} ${word}`, size, bold) <= room) lines[lines.length - 1] += ` ${word}`;
        else if (word) lines.push(word);
        return lines;
      }, []),
    );
  return { measure, wrap };
}

/**
 * @param {any} axis
 * @param {number} scale Pixels to one of its units.
 * @param {number} need Pixels that a tick's words take.
 * @returns {[number, string][]}
 */
function uncrowded({ ticks }, scale, need) {
  const apart = ticks.length > 1 ? Math.abs(ticks[1][0] - ticks[0][0]) * scale : need;
  const stride = [1, 2, 5, 10, 20, 50].find((each) => each * apart >= need) ?? ticks.length;
  return ticks.filter((/** @type {unknown} */ _, /** @type {number} */ n) => n % stride === 0);
}

/**
 * @param {Chart} chart
 * @param {number} width
 * @param {ReturnType<typeof typesetter>} type
 */
export function layOut(chart, width, { measure, wrap }) {
  const { x, y, bare } = chart;
  const line = FONT * LEADING;
  const widest = (/** @type {string[]} */ words) => Math.max(0, ...words.map((each) => measure(each)));
  const wordsOf = (/** @type {any[][]} */ ticks) => ticks.map((tick) => tick[1]);

  let [across, down] = [0, 0];
  let below = 0;
  const key = chart.marks.filter((/** @type {any} */ mark) => mark.key).map((/** @type {any} */ mark) => {
    const lines = wrap(mark.key, width - SWATCH - 8);
    const long = SWATCH + widest(lines) + 18;
    if (across && across + long - 16 > width) [across, down] = [0, below];
    below = Math.max(below, down + lines.length * line + 4);
    across += long;
    return { mark, x: across - long, y: down + line / 2 + 2, lines };
  });

  // Room for one row of the key and for "100%", so that the chart stays put while a slider changes it.
  const top = bare ? 0 : Math.max(below, line + 4) + 14;
  const upTitle = wrap(y.title, chart.height + 20);
  const upTicks = uncrowded(y, chart.height / Math.abs(y.high - y.low), FONT + 4);
  const overhang = (/** @type {any[] | undefined} */ tick) => Math.max(12, measure(tick?.[1] ?? "") / 2 + 2);
  const beside = upTicks.length || y.names.length ? widest(["100%", ...wordsOf([...upTicks, ...y.names])]) + 8 : overhang(x.ticks[0]);
  const left = bare ? 0 : upTitle.length * line + (upTitle.length && 6) + beside;
  const right = bare ? width : width - overhang(x.ticks.at(-1));
  const bottom = top + chart.height;
  const scale = (right - left) / (x.high - x.low);
  const toX = (/** @type {number} */ value) => left + (value - x.low) * scale;
  const toY = (/** @type {number} */ value) => bottom - ((value - y.low) * chart.height) / (y.high - y.low);

  const ticks = uncrowded(x, scale, widest(wordsOf(x.ticks)) + 10);
  // Names shrink, all alike, until the longest word of each has room.
  const fits = x.names.map((/** @type {any[]} */ [, words, room]) => (FONT * (room * scale - 2)) / widest(words.split(/\s/)));
  // Where they would be too small to read they take two rows in turn, and each has twice the room.
  const rows = Math.min(...fits) < SMALLEST_NAME ? 2 : 1;
  const small = Math.max(SMALLEST_NAME, Math.min(FONT, ...fits.map((/** @type {number} */ size) => size * (rows > 1 ? 1.5 : 1))));
  /** @type {[number, string[], number][]} */
  const under = [...ticks, ...x.names].map(([at, words, room]) => (room ? [at, wrap(words, rows * room * scale - 4, small), small] : [at, wrap(words, Infinity), FONT]));
  const rowHeight = line * Math.max(0, ...under.map(([, lines]) => lines.length));
  const foot = bottom + 6 + rows * rowHeight;
  const title = wrap(x.title, width - 8);
  /** @type {(middle: number, lines: string[]) => number} */
  const inside = (middle, lines) => Math.max(widest(lines) / 2, Math.min(middle, width - widest(lines) / 2 - 1));
  /** @type {Words[]} */
  const words = [
    ...under.map(([at, lines, size], n) => ({ x: inside(toX(at), lines), y: bottom + 6 + (n % rows) * rowHeight + (size * LEADING * lines.length) / 2, lines, size, ink: "muted" })),
    ...[...upTicks, ...y.names].map(([at, words]) => ({ x: left - 8, y: toY(at), lines: [words], anchor: "end", ink: "muted" })),
    { x: inside((left + right) / 2, title), y: foot + 2 + (line * title.length) / 2, lines: title },
    { x: (line * upTitle.length) / 2 + 1, y: (top + bottom) / 2, lines: upTitle, turned: true },
    ...key.map((/** @type {any} */ each) => ({ x: each.x + SWATCH, y: each.y + (line * (each.lines.length - 1)) / 2, lines: each.lines, anchor: "start" })),
  ];
  const grid = [
    ...(y.grid ? upTicks.map(([at]) => [left, toY(at), right, toY(at)]) : []),
    ...(x.grid ? ticks.map(([at]) => [toX(at), top, toX(at), bottom]) : []),
  ];
  const height = bare ? chart.height : foot + line * title.length + 6;
  return { width, height, left, right, top, bottom, toX, toY, key, grid, words: words.filter(({ lines }) => lines.length) };
}
