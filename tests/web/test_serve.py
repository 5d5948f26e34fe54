import asyncio
import os
import signal
import socket
import subprocess
import sys
from functools import partial
from queue import Queue
from unittest.mock import MagicMock

import ifaddr
import pytest
from helpers.server import Server
from web.clients import Lobby

from derring.cli import serve
from derring.errors import Unreadable
from derring.web import limits, network
from derring.web.server import server_for


def failed_start(data, port=0, key=""):
    command = [sys.executable, "-m", "derring", "serve", "--no-browser", f"--data={data}", f"--port={port}"]
    env = os.environ | {"DERRING_HOST_KEY": key}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    return done.stderr


def test_the_host_key_is_made_once_and_kept(tmp_path):
    keys = []
    for _ in range(2):
        with Server(tmp_path, host_key="") as server:
            assert Lobby(server.url, server.host_key).listed() == {}
            keys.append(server.host_key)
    assert keys == [(tmp_path / "host-key").read_text().strip()] * 2
    assert len(keys[0]) >= 24


def test_a_host_key_that_a_link_cannot_carry_is_refused(tmp_path):
    assert "DERRING_HOST_KEY" in failed_start(tmp_path, key="two words")


def test_a_port_in_use_is_named(shared_server, tmp_path):
    assert f"Port {shared_server.port} is already in use" in failed_start(tmp_path, shared_server.port)


def test_a_second_server_on_one_folder_is_told_so(shared_server):
    assert "already using the data folder" in failed_start(shared_server.data_dir)


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_a_folder_that_cannot_be_used_is_named(tmp_path, folder):
    (tmp_path / "file").touch()
    assert f"{tmp_path / folder} cannot be used" in failed_start(tmp_path / folder)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_is_quiet_and_leaves_each_table_in_one_file(server, own):
    table, greeting = own.table(), server.output
    with table.listen("Ash"), table.connect():
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert server.output == greeting
    assert [file.name for file in (server.data_dir / "tables").iterdir()] == [f"{table.id}.sqlite3"]


def have_adapters(monkeypatch, routed="", **addresses):
    monkeypatch.setattr(network, "routed_address", lambda: routed)
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture
def started(monkeypatch):
    """What `serve` asks for. Whatever address that is, it gets loopback, and serves nothing."""
    asked, listen = {"browser": Queue()}, network.listen

    def on_loopback(address, port):
        asked["address"] = address
        return listen(network.LOOPBACK, port)

    monkeypatch.setattr(network, "listen", on_loopback)
    monkeypatch.setattr(serve.server, "run", lambda app, _: asked.update(lan=app.state.lan))
    monkeypatch.setattr(serve.webbrowser, "open", asked["browser"].put)
    monkeypatch.setenv("DISPLAY", ":0")
    have_adapters(monkeypatch, wlan0="192.168.1.5")
    return asked


def test_it_keeps_to_loopback_and_opens_the_link_that_it_prints(started, tmp_path, capsys):
    serve.serve(0, tmp_path)
    assert (started["address"], started["lan"]) == ("127.0.0.1", None)
    assert started["browser"].get(timeout=30) in capsys.readouterr().out.split()


def test_lan_gives_phones_the_address_of_the_room(started, tmp_path, capsys):
    serve.serve(0, tmp_path, lan=True, no_browser=True)
    assert started["address"] == "0.0.0.0"
    assert started["lan"].startswith("http://192.168.1.5:")
    assert started["lan"] in capsys.readouterr().out
    assert started["browser"].empty()


def test_lan_without_a_network_says_so(started, tmp_path, capsys, monkeypatch):
    have_adapters(monkeypatch, lo="127.0.0.1")
    serve.serve(0, tmp_path, lan=True, no_browser=True)
    assert "no network" in capsys.readouterr().out


def test_a_real_adapter_comes_before_virtual_ones(monkeypatch):
    have_adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="169.254.3.4",
        eth1=("fe80::1", 0, 2),
        wlan0="10.0.0.7",
    )
    assert network.lan_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_the_default_route_beats_an_unplugged_adapter_but_a_vpn_does_not(monkeypatch):
    adapters = {"Ethernet": "192.168.0.9", "WiFi": "10.0.0.7", "tun0": "10.8.0.2"}
    have_adapters(monkeypatch, "10.0.0.7", **adapters)
    assert network.lan_addresses() == ["10.0.0.7", "192.168.0.9", "10.8.0.2"]
    have_adapters(monkeypatch, "10.8.0.2", **adapters)
    assert network.lan_addresses()[-1] == "10.8.0.2"


def test_finding_the_default_route_sends_nothing_and_allows_for_none(monkeypatch):
    probe = MagicMock(**{"getsockname.return_value": ("10.0.0.7", 50000)})
    module = MagicMock(SOCK_DGRAM="udp", **{"socket.return_value.__enter__.return_value": probe})
    module.socket.return_value.__exit__.return_value = False
    monkeypatch.setattr(network, "socket", module)
    assert network.routed_address() == "10.0.0.7"
    assert module.socket.call_args.args[1] == "udp"
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    probe.connect.side_effect = OSError("Network is unreachable")
    assert network.routed_address() == ""


def test_the_address_is_read_again_for_each_invitation_and_the_gm_may_choose(near, monkeypatch):
    near.app.state.find_lan = partial(network.lan_origins, 8420)
    table = near.table()

    def origin(**chosen):
        return table.get("links", **chosen).json()["join"]["url"].partition("/join")[0]

    have_adapters(monkeypatch, wlan0="192.168.1.5")
    assert origin() == "http://192.168.1.5:8420"
    have_adapters(monkeypatch, "10.0.0.7", wlan0="10.0.0.7", eth0="192.168.2.2")
    assert origin() == origin(address="http://192.168.1.5:8420") == "http://10.0.0.7:8420"
    assert origin(address="http://192.168.2.2:8420") == "http://192.168.2.2:8420"
    have_adapters(monkeypatch)
    assert table.get("links").json()["lan"] is False


@pytest.mark.parametrize(("folder", "warned"), [("OneDrive - Work/games", True), ("Dropboxes", False)])
def test_a_synced_folder_is_warned_of(started, tmp_path, capsys, folder, warned):
    serve.serve(0, tmp_path / folder, no_browser=True)
    assert ("looks like a synced folder" in capsys.readouterr().out) == warned


def test_windows_gets_the_selector_loop(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert server_for(None).config.get_loop_factory() is asyncio.SelectorEventLoop


def test_callers_past_the_limit_are_hung_up_on_until_one_leaves(monkeypatch):
    monkeypatch.setattr(limits, "CALLERS", 1)
    with network.listen(network.LOOPBACK, 0) as door:
        call = partial(socket.create_connection, door.getsockname(), 30)
        with call(), door.accept()[0], call() as second:
            with pytest.raises(ConnectionAbortedError):
                door.accept()
            assert second.recv(1) == b""
        with call() as third, door.accept()[0] as taken:
            assert taken.getpeername() == third.getsockname()


def test_the_policy_names_the_socket(lobby):
    host = lobby.url.removeprefix("http://")
    policy = lobby.http.get("/").headers["content-security-policy"]
    assert policy.endswith(f"connect-src 'self' ws://{host} wss://{host}")
    policy = lobby.http.get("/", headers={"Host": "a; script-src *"}).headers["content-security-policy"]
    assert policy.endswith("connect-src 'self'")


def test_links_keep_a_public_name_by_which_the_gm_came():
    lan = "http://10.0.0.7:8420"
    assert network.shared_origin("http", "localhost:8420", lan) == lan
    assert network.shared_origin("https", "table.example", lan) == "https://table.example"
    with pytest.raises(Unreadable, match="Host"):
        network.shared_origin("http", 'x"><b>', lan)
