"""Run by each test kernel as it starts: every error, swallowed or not, goes to a file that the test reads."""


def _record_errors(shell):
    import logging
    import os
    from pathlib import Path

    path = Path(os.environ["HARNESS_ERRORS"]) / Path.cwd().name
    handler = logging.FileHandler(path, encoding="utf-8", delay=True)
    handler.setLevel(logging.ERROR)
    # Every page asks for the widgets' state before any cell has imported them.
    handler.addFilter(lambda record: "jupyter.widget.control" not in record.getMessage())
    for name in ("vichinghi_lab", "Comm", "ipykernel.comm", "harness"):
        logging.getLogger(name).addHandler(handler)
    show = shell._showtraceback

    def record(kind, error, lines):
        if kind is not KeyboardInterrupt:
            logging.getLogger("harness").error("kernel error", exc_info=error)
        show(kind, error, lines)

    shell._showtraceback = record


if __name__ == "__main__":
    _record_errors(__import__("IPython").get_ipython())
