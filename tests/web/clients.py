"""A table as its users reach it, over HTTP and the socket."""

import json
from contextlib import contextmanager
from urllib.parse import quote

import httpx
from websockets.sync.client import connect


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Lobby:
    def __init__(self, url, host_key):
        self.url = url
        self.key = bearer(host_key)
        self.http = httpx.Client(base_url=url, timeout=30, trust_env=False)

    def post(self, **body):
        return self.http.post("/api/tables", json=body, headers=self.key)

    def table(self, game="supers", heroes=("Ash", "Bo"), **more):
        made = self.post(game=game, heroes=heroes, **more)
        assert made.status_code == 201, made.text
        return Table(self, made.json())

    def listed(self):
        return {row["id"]: row for row in self.http.get("/api/tables", headers=self.key).json()}


class Table:
    """`by` is "gm", a hero's name, or a token."""

    def __init__(self, lobby, made):
        self.lobby = lobby
        self.id = made["id"]
        self.tokens = {"gm": made["gm_token"], **made["seats"]}
        self.path = f"/api/tables/{self.id}"

    def get(self, route, by="gm", **params):
        return self.lobby.http.get(f"{self.path}/{route}", params=params, headers=self.headers(by))

    def post(self, route, by="gm", **body):
        return self.lobby.http.post(f"{self.path}/{route}", json=body, headers=self.headers(by))

    def headers(self, by):
        return bearer(self.tokens.get(by, by))

    def move(self, line, by="gm", **more):
        return self.post("moves", by, line=line, **more)

    def play(self, *lines, by="gm"):
        for line in lines:
            answer = self.move(line, by)
            assert answer.status_code == 200, (line, answer.text)

    def fact(self, fact):
        answer = self.get(f"facts/{quote(fact, safe='')}")
        assert answer.status_code == 200, answer.text
        return answer.json()["value"]

    def view(self, by="gm"):
        answer = self.get("view", by)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def token(self, name):
        """The token in the link for "join", "display" or a hero."""
        links = self.get("links").json()
        link = links.get(name) or next(seat["link"] for seat in links["seats"] if name in seat["heroes"])
        return link["url"].partition("#")[2]

    def connect(self, **options):
        return connect(f"{self.lobby.url.replace('http', 'ws')}{self.path}/live", proxy=None, **options)

    @contextmanager
    def listen(self, by="gm", **hello):
        with self.connect(max_size=None) as socket:
            screen = Screen(socket)
            screen.send(token=self.tokens.get(by, by), **hello)
            screen.first = screen.receive()
            yield screen


class Screen:
    def __init__(self, socket):
        self.socket = socket

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        return json.loads(self.socket.recv(timeout=30))

    def until(self, type):
        """Every message up to the first of this type, and that one."""
        found = [self.receive()]
        while found[-1]["type"] != type:
            found.append(self.receive())
        return found

    def news(self):
        """All that the server has for this screen by now."""
        self.send(type="ping")
        return self.until("pong")[:-1]
