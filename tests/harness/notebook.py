"""A notebook that is open in a page of JupyterLab."""

import ast
import json

_PANEL = "window.jupyterapp?.shell.currentWidget"
_IN_FRONT = '.jp-NotebookPanel:not(.lm-mod-hidden, [style*="content-visibility: hidden"])'


class Notebook:
    """Cells are numbered from 0, Markdown cells included. Closing it fails on any error that was seen."""

    def __init__(self, page, watch, *, path=None, error_file=None, on_close=None):
        self.page = page
        self.path = path
        self.folder = path and path.parent
        self._watch = watch
        self._error_file = error_file
        self._errors_read = 0
        self._on_close = on_close

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.close(check=kind is None)

    def cell(self, index):
        return self.page.locator(f"{_IN_FRONT} .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def wait_ready(self):
        """Wait for the kernel, and give the notebook the whole window."""
        self.page.wait_for_function(
            f"""() => {{
                const kernel = {_PANEL}?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && ["idle", "busy"].includes(kernel.status)
                    && !document.getElementById("jupyterlab-splash");
            }}""",
            polling=100,
            timeout=270_000,  # JupyterLite starts a whole Python in the page.
        )
        self.page.evaluate(
            """async () => {
                await jupyterapp.restored;
                jupyterapp.shell.collapseLeft();
                jupyterapp.shell.collapseRight();
            }"""
        )

    def run(self, index, *, source=None, wait=True):
        """Run a cell, after replacing its text if `source` is given."""
        self.page.evaluate(
            f"""async ([index, source, wait]) => {{
                const notebook = {_PANEL}.content;
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
                const done = jupyterapp.commands.execute("notebook:run-cell");
                if (wait) await done; else done.catch(() => {{}});
            }}""",
            [index, source, wait],
        )
        if wait:
            self.check()

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.check()

    def evaluate(self, expression):
        """The JSON value of a Python expression in the kernel. What JSON cannot hold comes as its `str`."""
        wrapped = f"__import__('json').dumps(({expression}), default=str)"
        value = self._request("", {"value": wrapped})["user_expressions"]["value"]
        assert value["status"] == "ok", f"{expression}: {value['ename']}: {value['evalue']}"
        return json.loads(ast.literal_eval(value["data"]["text/plain"]))

    def execute(self, code):
        """Run statements in the kernel, outside any cell."""
        self._request(code, {})

    def wait_for(self, expression, timeout=60):
        """The first true value of a Python expression in the kernel."""
        for _ in range(timeout * 10):
            if value := self.evaluate(expression):
                return value
            self.page.wait_for_timeout(100)
        raise TimeoutError(f"never true: {expression}")

    def save(self):
        """A save that a dialog holds up fails the test, where awaiting it would never end."""
        self.page.evaluate(
            f"() => {{ window.saved = false; {_PANEL}.context.save().then(() => window.saved = true) }}"
        )
        self.page.wait_for_function("window.saved")

    def restart_kernel(self):
        self.page.evaluate(f"() => {_PANEL}.sessionContext.restartKernel()")
        self.wait_ready()
        self.execute("")

    def reload(self):
        """Reload the page, without saving first."""
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.page.reload()
        self.wait_ready()

    def set_theme(self, theme):
        self.page.emulate_media(color_scheme=theme)
        body = self.page.locator(f"body[data-jp-theme-light={str(theme == 'light').lower()}]")
        body.wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def take_errors(self):
        """The errors since the last call. A test that causes one on purpose takes it away with this."""
        errors = list(self._watch.problems)
        self._watch.problems.clear()
        if self._error_file and self._error_file.exists():
            log = self._error_file.read_text(encoding="utf-8")
            errors += filter(None, [log[self._errors_read :]])
            self._errors_read = len(log)
        return errors

    def check(self):
        errors = self.take_errors()
        assert not errors, "\n".join(errors)

    def close(self, *, check=True):
        if self._watch is None:
            return
        errors = self.take_errors()
        self._watch = None
        self.page.context.close()
        if self._on_close:
            self._on_close(self)
        assert not (check and errors), "\n".join(errors)

    def _request(self, code, expressions):
        reply = self.page.evaluate(
            f"""async ([code, user_expressions]) => {{
                const kernel = {_PANEL}.sessionContext.session.kernel;
                const request = {{ code, user_expressions, silent: true, store_history: false }};
                return (await kernel.requestExecute(request).done).content;
            }}""",
            [code, expressions],
        )
        assert reply["status"] == "ok", f"{code}: {reply.get('ename')}: {reply.get('evalue')}"
        return reply
