// Python, away from the page. It answers requests in the order in which they came, with site/visit.py.

const FIRST = ["loader", "glue", "wasm", "stdlib", "course"];

class NoDownload extends Error {}

/** @param {{packs: Record<string, [path: string, size: number]>, about: object}} site */
export function serve({ packs, about }) {
  const root = new URL("..", location.href);
  const realFetch = self.fetch.bind(self);

  /** Gzip's own check refuses a file that is cut short, or is a wifi's login page. @type {(name: string, count?: (bytes: number) => void) => Promise<ArrayBuffer>} */
  async function unpacked(name, count) {
    const counter = new TransformStream({
      transform(chunk, onward) {
        count?.(chunk.length);
        onward.enqueue(chunk);
      },
    });
    try {
      const { body } = await realFetch(new URL(packs[name][0], root));
      return await new Response(body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    } catch (cause) {
      throw new NoDownload(name, { cause });
    }
  }

  async function start() {
    const total = FIRST.reduce((sum, name) => sum + packs[name][1], 0);
    let got = 0;
    const count = (/** @type {number} */ bytes) => postMessage({ progress: (got += bytes) / total });
    const [loader, glue, wasm, stdlib, course] = await Promise.all(FIRST.map((name) => unpacked(name, count)));
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      [loader, glue].map((source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))),
    );
    // Pyodide fetches these two by their names, and can fetch nothing else.
    const given = new Map([
      [`${root}pyodide.asm.wasm`, new Response(wasm, { headers: { "Content-Type": "application/wasm" } })],
      [`${root}python_stdlib.zip`, new Response(stdlib)],
    ]);
    self.fetch = async (address) => given.get(String(address)) ?? Response.error();
    const lockFileContents = { info: about, packages: {} };
    const pyodide = await loadPyodide({ indexURL: root.href, packageBaseUrl: root.href, lockFileContents, createPyodideModule });
    pyodide.FS.writeFile("/course.zip", new Uint8Array(course));
    const carry = pyodide.runPython("import sys; sys.path[0] = '/course.zip'; from vichinghi_lab.site.visit import Visit; Visit().carry");
    return { pyodide, carry };
  }

  const python = start();
  /** @type {Promise<ArrayBuffer | null> | undefined} */
  let numpy;

  /** @param {object} request */
  async function answer(request) {
    const { pyodide, carry } = await python;
    const reply = JSON.parse(carry(JSON.stringify(request)));
    if (!reply.needs) return reply;
    // It is unpacked only now, since that would make a game stutter.
    pyodide.unpackArchive((await numpy) ?? (await unpacked("numpy")), "zip", { extractDir: "/later" });
    pyodide.runPython("sys.path.append('/later'); import numpy");
    return JSON.parse(carry(JSON.stringify(request)));
  }

  /** @type {Promise<unknown>} */
  let last = python.catch(() => null);
  onmessage = ({ data: { ticket, request } }) => {
    if (request.behind) {
      numpy ??= unpacked("numpy").catch(() => null);
      return void numpy.then(() => postMessage({ ticket, reply: {} }));
    }
    last = last.then(() => answer(request)).then(
      (reply) => postMessage({ ticket, reply }),
      (error) => postMessage({ ticket, reply: { failed: error instanceof NoDownload ? "no_download" : "broken", cause: String(error) } }),
    );
  };
}
