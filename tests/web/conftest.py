import time
from threading import Thread

import pytest
from helpers.server import Server
from web.clients import Lobby

from derring.store import Folder
from derring.web import network
from derring.web.app import create_app
from derring.web.server import server_for


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def lobby(shared_server):
    printed = len(shared_server.output)
    lobby = Lobby(shared_server.url, shared_server.host_key)
    with lobby.http:
        yield lobby
    assert "Traceback" not in shared_server.output[printed:]


@pytest.fixture
def table(lobby):
    return lobby.table()


@pytest.fixture
def server(tmp_path):
    """A server of the test's own, which it may stop."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def own(server):
    lobby = Lobby(server.url, server.host_key)
    with lobby.http:
        yield lobby


@pytest.fixture
def near(tmp_path, request):
    """The lobby of a server in this process, whose parts a test can replace. A param is its public URL."""
    with Folder(tmp_path / "data") as folder, network.listen(network.LOOPBACK, 0) as listener:
        app = create_app(folder, "key", public=getattr(request, "param", None))
        lobby = Lobby(f"http://127.0.0.1:{listener.getsockname()[1]}", "key")
        lobby.app = app
        server = server_for(app)
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        with lobby.http:
            yield lobby
        server.should_exit = True
        thread.join()
