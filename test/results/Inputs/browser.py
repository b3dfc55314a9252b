"""Drives Chromium over its DevTools pipe, with real keys, clicks and history."""
import json
import os
import subprocess
import tempfile
import time


class Browser:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        their_input, self.output = os.pipe()
        self.input, their_output = os.pipe()
        # The sandbox cannot start in a container. The page needs no network, so it gets none.
        self.process = subprocess.Popen(
            ["bash", "-c", f'exec "$@" 8<&{their_input} 9>&{their_output} 3<&8 4>&9', "-", "chromium",
             "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe",
             f"--user-data-dir={self.profile.name}", "--disable-background-networking",
             "--host-resolver-rules=MAP * ~NOTFOUND"],
            pass_fds=(their_input, their_output), stderr=subprocess.DEVNULL)
        os.close(their_input)
        os.close(their_output)
        self.unread, self.calls, self.session, self.errors = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        self.call("Runtime.enable")
        return self

    def __exit__(self, *_):
        self.session = {}
        self.call("Browser.close")
        self.process.wait()
        self.profile.cleanup()
        assert not self.errors, self.errors

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.output, json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                more = os.read(self.input, 1 << 16)
                assert more, "Chromium has gone"
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            reply = json.loads(text)
            if reply.get("method") == "Runtime.exceptionThrown":
                self.errors.append(reply["params"])
            if reply.get("id") == self.calls:
                return reply.get("result", {})

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer.get("result", {}).get("value")

    def wait_for(self, expression):
        for _ in range(1200):
            if self.value(expression) is True:
                return
            time.sleep(0.05)
        raise AssertionError(f"never came true: {expression}\n{self.text('body')}")

    def open(self, address):
        self.call("Page.navigate", url="about:blank")
        self.wait_for("location.href === 'about:blank'")
        self.call("Page.navigate", url=address)
        self.wait_for("location.protocol === 'file:' && document.readyState === 'complete'")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({selector!r})].map((each) => each.innerText)")

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def click(self, selector):
        assert self.value(f"(document.querySelector({selector!r}).click(), true)"), selector

    def fill(self, field, value):
        self.value(f"""{{ const field = document.getElementById({field!r}); field.value = {value!r};
                          field.dispatchEvent(new Event("input", {{ bubbles: true }})); }}""")

    def press(self, key):
        code = {"Tab": 9, "Enter": 13, "ArrowRight": 39, "ArrowDown": 40}[key]
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code,
                      text="\r" if key == "Enter" and kind == "keyDown" else "")

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
