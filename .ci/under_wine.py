"""A pytest plugin for what Wine lacks and Windows has. It changes the test tools only, never the package."""

import websocket

# Wine refuses the keep-alive options that follow the first.
del websocket.DEFAULT_SOCKET_OPTION[1:]
