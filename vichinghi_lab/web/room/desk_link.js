// How a page of the command's own port reaches the teacher's desk.

/**
 * @param {Record<string, string>} words
 * @returns {(message: Record<string, unknown>) => Promise<any>}
 */
export function deskOverHttp(words) {
  // The address bar is on the projector too.
  if (location.hash) sessionStorage.setItem("vichinghi-secret", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  return async (message) => {
    const headers = { Authorization: sessionStorage.getItem("vichinghi-secret") ?? "" };
    try {
      const response = await fetch("/desk", { method: "POST", headers, body: JSON.stringify(message) });
      return response.status === 403 ? { closed: words.no_secret } : await response.json();
    } catch {
      return { closed: words.stopped };
    }
  };
}

/** Light or dark, as the computer is. @param {HTMLElement} root */
export function followTheSystem(root) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (root.dataset.theme = document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
}
