"""A Jupyter server extension that passes a kernel's messages on at once. no_delay.json turns it on.

Jupyter leaves Nagle's algorithm on. A widget's reply follows the kernel's "busy", and so waits until the
browser acknowledges that, which in a quick exchange such as a drag it puts off for 40 ms or more.
The two functions' names are those that Jupyter looks for.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    class Prompt(server.kernel_websocket_connection_class):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    server.web_app.settings["kernel_websocket_connection_class"] = Prompt
