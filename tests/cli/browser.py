"""Opens pages in headless Chromium, from a server on this machine. The environment variable CHROMIUM may name it."""
import functools
import html
import http.server
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

from support import PATIENCE_SECONDS

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--enable-logging=stderr", "--dump-dom"]

# A report runs no script, so this page looks into it from outside.
INSPECTOR = """<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">%s<pre id="found"></pre><script>
function faults(svg) {
  const frame = svg.getBoundingClientRect(), found = [];
  const texts = [...svg.querySelectorAll("text:not([aria-hidden])")]
    .map(t => [t.textContent, t.getBoundingClientRect()]);
  texts.forEach(([text, a], index) => {
    if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1 || a.bottom > frame.bottom + 1)
      found.push(`${text} is clipped`);
    for (const [other, b] of texts.slice(0, index))
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3) found.push(`${text} overlaps ${other}`);
  });
  return found;
}
onload = () => {
  const pages = {};
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument;
    pages[frame.name] = {
      text: page.body.textContent,
      tags: [...new Set([...page.querySelectorAll("*")].map(element => element.localName))],
      figures: [...page.querySelectorAll("figure")].map(figure => figure.id),
      too_wide: page.documentElement.scrollWidth > page.documentElement.clientWidth,
      faults: [...page.querySelectorAll("svg")].flatMap(faults)};
  }
  found.textContent = JSON.stringify(pages);
  console.error("the console is heard");
};
</script>"""


def inspect(folder: Path, names: list[str]) -> tuple[dict, list[str], list[str]]:
    """What each page NAME.html shows, the lines of the console, and the paths that the pages asked for."""
    frames = "".join(f'<iframe name="{name}" src="{name}.html" width="820"></iframe>' for name in names)
    (folder / "inspector.html").write_text(INSPECTOR % frames, encoding="utf-8")
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_) -> None:
            requests.append(self.path)

    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server, \
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        done = subprocess.run([str(CHROMIUM), *FLAGS, *as_root, f"--user-data-dir={profile}",
                               f"http://127.0.0.1:{server.server_port}/inspector.html"],
                              capture_output=True, text=True, check=True, timeout=PATIENCE_SECONDS)
        server.shutdown()
    found = re.findall(r'<pre id="found">(.*?)</pre>', done.stdout, re.DOTALL)[0]
    console = [line for line in done.stderr.splitlines() if ":CONSOLE" in line]
    return json.loads(html.unescape(found)), console, [path for path in requests if path != "/inspector.html"]
