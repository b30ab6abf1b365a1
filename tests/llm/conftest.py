import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cupping.summaries.llm import connection

CART = """package shop;

public class Cart {
    private final java.util.List<Item> items = new java.util.ArrayList<>();

    public int size() {
        return items.size();
    }

    public int prune(long today) {
        if (today < 0) {
            throw new IllegalArgumentException();
        }
        int removed = 0;
        for (Item item : java.util.List.copyOf(items)) {
            if (isExpired(item, today)) {
                items.remove(item);
                removed++;
            }
        }
        return removed;
    }

    /** Tells whether the item's offer has run out. */
    private boolean isExpired(Item item, long today) {
        return item.lastDay < today;
    }
}
"""


class ModelServer(ThreadingHTTPServer):
    """Answers with each of `script` in turn, and after that with `answer(prompt)`.

    An answer is a reply's text, or a status with its body and headers.
    """

    OF_METHOD, OF_CLASS = "Prunes the items that are expired.", "Holds the list of items in a cart."

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = "--llm", self.url, "--llm-model", "tiny"
        self.script, self.requests, self.headers = [], [], []
        self.answer = lambda prompt: self.OF_CLASS if "this class" in prompt else self.OF_METHOD
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    @staticmethod
    def completion(text, finish_reason="stop"):
        message = {"role": "assistant", "content": text}
        return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}

    def handle_error(self, request, client_address):
        """A client that has timed out is gone."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.requests.append(request)
        server.headers.append(self.headers)
        if self.path != "/v1/chat/completions":
            return self._send(404, "404 page not found")
        answer = server.script.pop(0) if server.script else server.answer(request["messages"][-1]["content"])
        return self._send(*(server.completion(answer) if isinstance(answer, str) else answer))

    def do_GET(self):
        self.server.headers.append(self.headers)
        listing = {"object": "list", "data": [{"id": "tiny", "object": "model"}]}
        self._send(*((200, listing) if self.path == "/v1/models" else (404, "404 page not found")))

    def _send(self, status, body, headers=()):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        kind = "text/plain" if isinstance(body, str) else "application/json"
        self.send_response(status)
        own = {"content-type": kind, "content-length": len(content), "retry-after-ms": 1}
        for name, value in (own | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def _serving():
    with ModelServer() as server:
        yield server
        server.shutdown()


server = pytest.fixture(_serving, name="server")
bystander = pytest.fixture(_serving, name="bystander")


@pytest.fixture(autouse=True)
def _without_pauses(monkeypatch):
    monkeypatch.setattr(connection, "PAUSES", (0, 0))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


@pytest.fixture
def cart(write):
    """An undocumented class, with a short method and a long one."""
    return write("shop/Cart.java", CART)


@pytest.fixture
def one_method(write):
    """A file that leads to one question."""
    return write(
        "shop/Cart.java", CART.replace("public class", "/** What a customer means to buy. */\npublic class")
    )


@pytest.fixture
def rows(cli, server):
    """`rows(path)` summarizes with the server, and gives the rows by name."""

    def rows(*arguments):
        result = cli("summarize", *server.options, "--format", "json", *arguments)
        assert result.exit_code == 0, result.stderr
        return {row["name"]: row for row in json.loads(result.stdout)}

    return rows
