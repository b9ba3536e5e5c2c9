"""A whole table in this process, so that a test can look at its pins."""

import socket
import threading

from gpiozero.pins.mock import MockFactory
from waitress.server import create_server

from firmware_bridge.pins import BUTTON_PINS, BUZZER_PIN, LAMP_PINS
from firmware_bridge.signals import Signals
from referee.journal import Journal
from referee.table import Table
from web_panel.access import Pins
from web_panel.app import create_app
from web_panel.streams import SERVER_THREADS


class RunningTable:
    def __init__(self, folder, camera="none"):
        self.folder, self.pins = folder, Pins(folder)
        self.factory = MockFactory()
        self._presses = 0
        self.signals = Signals(lambda: self.factory, clock=lambda: self._presses)
        self.journal = Journal(folder)
        self.table = Table(self.journal, self.signals, camera)
        self.app = create_app(self.table, self.pins)
        self._server = None

    @property
    def summary(self):
        return self.table.snapshot.summary

    def client(self, role=None):
        client = self.app.test_client()
        if role:
            client.post("/sign-in", data={"pin": self.pins.all()[role]})
        return client

    def press(self, button):
        """Ground a button's pin, a second after the last press by the signals' clock."""
        self._presses += 1
        pin = self.factory.pin(BUTTON_PINS[button])
        pin.drive_low()
        pin.drive_high()

    def levels(self, name):
        """Every level that a lamp's pin, or the buzzer's, has had."""
        pin = self.factory.pin(BUZZER_PIN if name == "buzzer" else LAMP_PINS[name])
        return [int(change.state) for change in pin.states]

    def serve(self, port=0):
        listener = socket.create_server(("127.0.0.1", port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._sockets = {}
        self._server = create_server(
            self.app, map=self._sockets, sockets=[listener], threads=SERVER_THREADS
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()
        return self

    def close(self):
        self.table.close()
        if self._server:
            self._stop_server()
        self.signals.close()
        self.journal.close()

    def _stop_server(self):
        """Its loop ends when it has no sockets left to watch. They are closed only after that."""
        server, sockets = self._server, {}

        def take_sockets():
            sockets.update(self._sockets)
            self._sockets.clear()

        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(take_sockets)
        self._thread.join()
        server.asyncore.close_all(sockets)
        self._server = None
