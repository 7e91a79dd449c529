// Any browser can run this. It says why main.js has not started, if it has not.

if (!document.documentElement.hasAttribute("data-started")) {
  /** @type {HTMLElement} */ (document.getElementById(location.protocol === "file:" ? "from_disk" : "too_old")).hidden = false;
}
