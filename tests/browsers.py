"""Stock Chromium and Firefox, headless, driven through WebDriver BiDi: one protocol, and no special build of either.

Each listens on loopback only, on a port that it picks, and can look up no host.
"""

import base64
import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count

import pytest
from support import wait_until
from websockets.sync.client import connect

LOOPBACK = "127.0.0.1"
REPLY_TIMEOUT = 120
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Space": " ",
    "End": "\ue010",
    "Home": "\ue011",
    "Left": "\ue012",
    "Up": "\ue013",
    "Right": "\ue014",
    "Down": "\ue015",
}


def skip_or_fail_without(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or skip_or_fail_without(f"{names[0]} on the PATH")


@contextmanager
def listening(command, folder, announcement):
    """Runs a program, and gives the port that it announces."""
    log = folder / "log.txt"
    env = os.environ | {"HOME": str(folder), "MOZ_CRASHREPORTER_DISABLE": "1"}
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output, env=env) as process:
        try:
            wait_until(lambda: process.poll() is not None or re.search(announcement, log.read_text()))
            assert process.poll() is None, log.read_text()
            yield int(re.search(announcement, log.read_text())[1])
        finally:
            process.terminate()


def driver_request(port, method, path, body=None):
    connection = HTTPConnection(LOOPBACK, port)
    try:
        connection.request(method, path, body and json.dumps(body))
        response = connection.getresponse()
        answer = json.load(response)["value"]
    finally:
        connection.close()
    assert response.status == 200, answer
    return answer


@contextmanager
def chromium(folder):
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # it will not start as root otherwise
    options = {"binary": find_program("chromium", "chromium-browser", "google-chrome"), "args": flags}
    request = {"capabilities": {"alwaysMatch": {"webSocketUrl": True, "goog:chromeOptions": options}}}
    with listening([find_program("chromedriver"), "--port=0"], folder, r"successfully on port (\d+)\.") as port:
        session = "/session/" + driver_request(port, "POST", "/session", request)["sessionId"]
        try:
            with connect(f"ws://{LOOPBACK}:{port}{session}", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Browser(socket)
        finally:
            driver_request(port, "DELETE", session)


@contextmanager
def firefox(folder):
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_PREFERENCES.items()]
    (folder / "user.js").write_text("".join(lines))
    command = [find_program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", folder]
    with (
        listening([*command, "--remote-debugging-port=0"], folder, r"BiDi listening on ws://\S+:(\d+)\s") as port,
        connect(f"ws://{LOOPBACK}:{port}/session", proxy=None, max_size=None, ping_interval=None) as socket,
    ):
        browser = Browser(socket)
        browser.ask("session.new", capabilities={})
        yield browser


class Browser:
    def __init__(self, socket):
        self.socket = socket
        self.numbers = count(1)
        self.events = []

    def ask(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(REPLY_TIMEOUT))).get("id") != number:
            if message["type"] == "event":  # anything else is a late answer, to a test that has failed already
                self.events.append(message)
        assert message["type"] == "success", message
        return message["result"]


class Tab:
    """Clicks and keys are real input, which goes wherever the pointer and the focus are."""

    def __init__(self, browser):
        self.browser = browser
        self.viewport = None
        self.context = self.new_context()

    def new_context(self):
        context = self.browser.ask("browsingContext.create", type="tab")["context"]
        self.browser.ask(
            "session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"], contexts=[context]
        )
        self.browser.ask("browsingContext.setViewport", context=context, viewport=self.viewport)
        return context

    def ask(self, method, **params):
        return self.browser.ask(method, context=self.context, **params)

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        if viewport != self.viewport:
            self.viewport = viewport
            self.ask("browsingContext.setViewport", viewport=viewport)
            self.next_frame()

    def open(self, address):
        """Load a page afresh, in a tab of its own.

        If the old page rewrote its address just as it was left, Firefox would take that for the end of the
        navigation, and might never answer the next one.
        """
        self.ask("browsingContext.close")
        self.context = self.new_context()
        self.ask("browsingContext.navigate", url=address, wait="complete")

    def value(self, expression):
        """What JavaScript makes of an expression, in which `one` and `all` find elements."""
        script = f"""(async () => {{
            const one = (selector) => document.querySelector(selector);
            const all = (selector) => [...document.querySelectorAll(selector)];
            return JSON.stringify((await ({expression})) ?? null);
        }})()"""
        return json.loads(self.run(script)["value"])

    def run(self, script):
        target = {"context": self.context}
        answer = self.browser.ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]

    def wait_for(self, condition):
        wait_until(lambda: self.value(f"Boolean({condition})"), seconds=30)

    def next_frame(self):
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def text(self, selector):
        return self.value(f"one({selector!r}).textContent")

    def texts(self, selector):
        return self.value(f"all({selector!r}).map((found) => found.textContent)")

    def box(self, selector):
        return self.value(f"one({selector!r}).getBoundingClientRect()")

    def centre(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector):
        self.drag(self.centre(selector))

    def drag(self, start, *points, pointer="mouse"):
        first, *others = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *points))
        actions = [first, {"type": "pointerDown", "button": 0}, *others, {"type": "pointerUp", "button": 0}]
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": actions}
        self.ask("input.performActions", actions=[source])

    def press(self, *keys):
        actions = [{"type": move, "value": KEYS.get(key, key)} for key in keys for move in ("keyDown", "keyUp")]
        self.ask("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def screenshot(self):
        return base64.b64decode(self.ask("browsingContext.captureScreenshot")["data"])

    def errors_and_requests(self):
        """What pages have logged, and the addresses outside this machine's files that they have asked for, till now."""
        self.value("0")  # events arrive only along with an answer
        events, self.browser.events = self.browser.events, []
        logged = [event["params"]["text"] for event in events if event["method"] == "log.entryAdded"]
        requests = [event["params"] for event in events if event["method"] == "network.beforeRequestSent"]
        addresses = [request["request"]["url"] for request in requests]
        return logged + [address for address in addresses if not address.startswith(("file:", "data:", "about:"))]
