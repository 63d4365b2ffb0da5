"""A plain static host for the site, which can be made to misbehave."""

import functools
import http.server
import threading


class Host(http.server.ThreadingHTTPServer):
    """The site is under a sub-path. `types` and `headers` change what is sent with each file."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def guess_type(self, path):
            return self.server.types.get(path.rpartition(".")[2]) or super().guess_type(path)

        def end_headers(self):
            for name, value in self.server.headers.items():
                self.send_header(name, value)
            super().end_headers()

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), functools.partial(self.Handler, directory=root))
        self.folder = root / "some/where"
        self.address = f"http://127.0.0.1:{self.server_port}/some/where/"
        self.types, self.headers = {}, {}
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


def stored(tab, text="Ready to play with no network"):
    tab.page.locator("#offline", has_text=text).wait_for(state="attached")
    return tab
