"""in_chromium.py PACKAGE: does what answer.mjs does in Node, in a headless Chromium, from a server on this machine."""

import functools
import http.server
import queue
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

PAGE = b"""<script type="module">
  import { answer } from "/answer.mjs";
  const requests = await (await fetch("/requests")).text();
  fetch("/", { method: "POST", body: await answer("/index.js", requests).catch(String) });
</script>"""
SERVED = {
    "/": ("text/html", PAGE),
    "/answer.mjs": ("text/javascript", Path(__file__).with_name("answer.mjs").read_bytes()),
    "/requests": ("application/json", sys.stdin.buffer.read()),
}
answers = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path not in SERVED:
            super().do_GET()
            return
        kind, body = SERVED[self.path]
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        answers.put(self.rfile.read(int(self.headers["Content-Length"])))

    def log_message(self, *_):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=sys.argv[1]))
threading.Thread(target=server.serve_forever, daemon=True).start()
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
    # Chromium's sandbox does not start as root, and no name resolves, so that the browser reaches only this server.
    options = [
        "--headless",
        "--no-sandbox",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    words = ["chromium", *options, f"--user-data-dir={profile}", f"http://127.0.0.1:{server.server_port}/"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            sys.stdout.buffer.write(answers.get(timeout=300))
        finally:
            browser.terminate()
