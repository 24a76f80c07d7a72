"""A real `electroscope serve`, the command line, and a plain WebSocket client for them."""

import contextlib
import itertools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from websockets.sync.client import connect

from support.client import FIXTURES, OFFLINE, SERVER, electron, environment

NOTES = FIXTURES / "notes"


def notes_args(folder):
    main = {"main": str(NOTES), "executablePath": electron(), "cwd": str(folder)}
    return {**main, "userDataDir": "temp", "args": OFFLINE}


def private_environment(folder, **extra):
    """In which no server of the user's own, or of another test, can be found."""
    env = environment(ELECTROSCOPE_STATE_DIR=str(folder / "state"))
    return {**{k: v for k, v in env.items() if k not in ("ELECTROSCOPE_URL", "ELECTROSCOPE_TOKEN")}, **extra}


def cli(folder, *words, cwd=None, env=None, **more):
    env = private_environment(folder, **(env or {}))
    command = [*SERVER, *map(str, words)]
    return subprocess.run(command, cwd=cwd or folder, env=env, capture_output=True, text=True, **more)


class Rpc:
    def __init__(self, socket):
        self.socket = socket
        self.notifications = []
        self._ids = itertools.count(1)
        self._early = {}

    def exchange(self, message):
        """Send a frame as it is, or a value as JSON, and return the next message."""
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        return self.receive()

    def receive(self):
        return json.loads(self.socket.recv(60))

    def send(self, method, /, **params):
        number = next(self._ids)
        self.socket.send(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}))
        return number

    def response(self, number):
        while number not in self._early:
            self._file(self.receive())
        return self._early.pop(number)

    def answered(self, number):
        return number in self._early

    def call(self, method, /, **params):
        response = self.response(self.send(method, **params))
        assert "result" in response, response
        return response["result"]

    def error(self, method, /, **params):
        return self.response(self.send(method, **params))["error"]

    def until(self, matches, method="event"):
        """The params of each such notification, up to the first that matches."""
        found = []
        while not (found and matches(found[-1])):
            while not self.notifications:
                self._file(self.receive())
            if (message := self.notifications.pop(0))["method"] == method:
                found.append(message["params"])
        return found

    def _file(self, message):
        if "id" in message:
            self._early[message["id"]] = message
        else:
            self.notifications.append(message)


@contextlib.contextmanager
def rpc_client(url, token, **options):
    headers = {"Authorization": f"Bearer {token}"}
    with connect(url, additional_headers=headers, proxy=None, max_size=None, **options) as socket:
        yield Rpc(socket)


@dataclass
class Served:
    process: subprocess.Popen
    folder: Path
    url: str
    token: str

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def client(self, **options):
        return rpc_client(self.url, self.token, **options)


@contextlib.contextmanager
def serve(folder, *flags, cwd=None):
    (folder / "package.json").write_text("{}")
    command = [*SERVER, "serve", *flags]
    env = private_environment(folder)
    with subprocess.Popen(command, cwd=cwd or folder, env=env, stdout=subprocess.PIPE) as process:
        try:
            yield Served(process, folder, **json.loads(process.stdout.readline()))
        finally:
            process.terminate()
