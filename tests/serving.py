"""Real servers on loopback, for tests and benchmarks."""

import contextlib
import os
import queue
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

FITLINE = str(Path(sys.executable).with_name("fitline"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


def is_listening(port, address="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


class Program:
    """A program that listens on a port. It is ready once it has printed `says`, if given."""

    def __init__(self, command, port, says="", address="127.0.0.1", **options):
        self.command, self.port, self._says, self._options = command, port, says, options
        self.address = address
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.start()

    def start(self):
        said_before = len(self.output)
        self.process = subprocess.Popen(
            self.command,
            stdout=self._log,
            stderr=self._log,
            start_new_session=True,
            **self._options,
        )

        def is_ready():
            assert self.process.poll() is None, self.output
            return self._says in self.output[said_before:] and is_listening(self.port, self.address)

        wait_until(is_ready, self.command[0], 90)

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not is_listening(self.port, self.address), "the port to close")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()


def patched(code):
    """The command, on a machine that this code makes up."""
    start = "from fitline_app.hosts.cli.main import main; main()"
    return [sys.executable, "-c", f"{code}\n{start}"]


class Server(Program):
    def __init__(self, *options, workers=1, env=None, program=FITLINE, port=None, address=""):
        port, program = port or free_port(), [program] if isinstance(program, str) else program
        self.folder = tempfile.TemporaryDirectory()
        self.url = f"http://127.0.0.1:{port}/"
        command = [*program, "serve", "--port", str(port), "--workers", str(workers), *options]
        command += ["--address", address] * bool(address)
        env = {**os.environ, "FITLINE_DATA_DIR": self.folder.name, **(env or {})}
        super().__init__(
            command, port, "Fitline is at", address or "127.0.0.1", env=env, cwd=self.folder.name
        )

    def __exit__(self, *_):
        super().__exit__()
        self.folder.cleanup()


class Redis(Program):
    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(command, port, "Ready to accept")


class Proxy:
    """A network between browser and server that can be slowed, cut or made to fall silent."""

    def __init__(self, port, delay=0.0):
        self._target, self._delay = port, delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self._sockets, self._silenced, self._up = [], set(), True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._up = False
        for each in self._sockets:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def fall_silent(self):
        """As after sleep: the open connections lead nowhere, and nobody is told."""
        self._silenced.update(self._sockets)

    def mend(self):
        self._up = True

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not (self._up and is_listening(self._target)):
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._target))
                self._sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    line = queue.SimpleQueue()
                    for job, end in ((self._read, source), (self._write, sink)):
                        threading.Thread(target=job, args=(end, line), daemon=True).start()

    def _read(self, source, line):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                line.put((time.monotonic() + self._delay, data))
        line.put((0, b""))

    def _write(self, sink, line):
        with contextlib.suppress(OSError):
            for due, data in iter(line.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                if sink not in self._silenced:
                    sink.sendall(data)
            if sink not in self._silenced:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        for each in (self._listener, *self._sockets):
            each.close()
