"""A real Jupyter server with the package installed, and the options of a kernel's socket in it."""

import subprocess
import sys

import harness

SERVER = """
import gc, socket, sys
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.websocket import websocket_connect

server = ServerApp.instance()
server.initialize(["--ip=127.0.0.1", f"--port={sys.argv[1]}", "--allow-root", "--IdentityProvider.token=t"])

async def look():
    kernel = await server.kernel_manager.start_kernel()
    try:
        page = await websocket_connect(f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?token=t")
        await page.read_message()
        (handler,) = (each for each in gc.get_objects() if isinstance(each, KernelWebsocketHandler))
        print(bool(handler.ws_connection.stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)))
    finally:
        await server.kernel_manager.shutdown_all(now=True)

server.io_loop.run_sync(look, timeout=60)
"""


def test_a_kernels_messages_wait_for_no_acknowledgement(tmp_path):
    command, env = (
        [sys.executable, "-c", SERVER, str(harness.free_port())],
        harness.private_environment(tmp_path),
    )
    ran = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert ran.stdout.split() == ["True"], ran.stderr
