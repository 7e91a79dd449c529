// anywidget calls AbortSignal.any, which came with Safari 17.4, Chrome 116 and Firefox 124. It does so before
// a widget's own script has loaded, so this is an extension: JupyterLab and JupyterLite run it as they start.

/** @type {any} */ (AbortSignal).any ??= (/** @type {Iterable<AbortSignal>} */ signals) => {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort(signal.reason);
    signal.addEventListener("abort", () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
};

// A prebuilt extension is a module federation container. This one has no module to offer.
(/** @type {any} */ (window)._JUPYTERLAB ??= {})["vichinghi_lab"] = { init() {} };
