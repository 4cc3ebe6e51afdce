"""A stand-in for the browser: it sends commands, and keeps what the board sends back."""

import json
import time

from tests.board.states import join_jobs


class Page:
    def __init__(self, board, name="page"):
        self.board, self.name, self.number = board, name, 0
        self.state = board.get_state()
        self.updates = []
        send = board._send

        def keep(message, buffers=None):
            if message["method"] == "update":
                self.updates.append(json.loads(json.dumps(message["state"])))
                self.state |= self.updates[-1]
            send(message, buffers)

        board._send = keep

    @property
    def frame(self):
        return self.state["_frame"]

    @property
    def message(self):
        said = self.refusal or self.frame["message"]
        return said and said["text"]

    @property
    def refusal(self):
        """Of the last command."""
        refusal = self.frame["refusal"]
        return refusal if refusal and refusal["number"] == self.number else None

    @property
    def games(self):
        """The rows of My games."""
        self.board.panel = "games"
        self.send("poll")
        self.wait(lambda: not self.state["_panel_data"]["games"]["reading"])
        return self.state["_panel_data"]["games"]["rows"]

    def command(self, do, **details):
        """A message made on the frame that the page has now."""
        self.number += 1
        envelope = {"page": self.name, "number": self.number, "revision": self.frame["revision"]}
        return {"do": do, **envelope, **details}

    def drop(self, source, target, count=1):
        cards = list(self.frame["piles"][source][-count:])
        return self.command("move", cards=cards, source=source, target=target)

    def watch(self, step):
        return self.command("watch", step=step, interruptions=self.frame["interruptions"])

    def send(self, *messages):
        for message in messages:
            self.board._handle_custom_msg(message, [])

    def do(self, do, **details):
        self.send(self.command(do, **details))

    def wait(self, done=None):
        """Polls as the browser does, until Python has no more to tell."""
        deadline = time.monotonic() + 200
        while not done() if done else self.frame["more"]:
            assert time.monotonic() < deadline
            join_jobs(self.board._state)
            self.send("poll")
