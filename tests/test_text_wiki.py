"""The MediaWiki source: against a real site (run under .ci/mediawiki), and against a stand-in for faults."""

import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from tiny import call
from tiny_text import make_encoder

from factcheck.errors import FactcheckError
from factcheck.text import mediawiki
from factcheck.text.mediawiki import MediaWiki
from factcheck.text.wiki import Wiki

SITE = os.environ.get("FACTCHECK_TEST_WIKI", "")
real = pytest.mark.skipif(not SITE, reason="run under .ci/mediawiki")
FINE = {"query": {"extensions": [{"name": "TextExtracts"}], "pages": [], "search": []}}


@pytest.fixture(autouse=True)
def quick_and_uncached(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("FACTCHECK_CONTACT", raising=False)
    monkeypatch.setattr(mediawiki, "FIRST_PAUSE_SECONDS", 0.01)


@pytest.fixture
def stand_in():
    """Answers with `faults` in turn, and then as an empty wiki would."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((time.monotonic(), parse_qs(urlsplit(self.path).query), self.headers))
            fault = server.faults.pop(0) if server.faults else {}
            body = fault.get("body", json.dumps(FINE)).encode()
            if fault.get("stall"):
                return time.sleep(0.3)
            self.send_response(fault.get("status", 200))
            headers = {"Content-Type": "application/json", "Content-Length": len(body)} | fault.get("headers", {})
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults, server.requests, server.url = [], [], f"http://127.0.0.1:{server.server_port}/api.php"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def titles(claim, url=SITE):
    return [hit.document.id for hit in Wiki(url).search(claim)]


@real
@pytest.mark.parametrize("path", ["", "/", "/api.php", "/index.php?title=Senn", "/wiki/Senn"])
def test_any_address_of_the_site_works(path):
    assert titles("Senn Bridge opened in 1950.", SITE + path) == ["Senn Bridge"]


@real
@pytest.mark.parametrize(
    ("claim", "title"),
    [
        ("Old Steel Crossing is purple.", "Senn Bridge"),  # a redirect
        ("harrowmere is vast", "Harrowmere"),  # a title that the site normalises
        ("A working loom stands in a shed.", "Harrowmere"),  # words of the body, not all of which are there
        (" ".join(f"Q{number}" for number in range(60)) + " Senn", "Senn"),  # more titles than a request takes
    ],
)
def test_pages_are_found(claim, title):
    assert titles(claim)[0] == title


@real
def test_markup_in_a_claim_is_text():
    assert titles('Special:Version | {{x}} [y] "z*" -Q #1 <b>') == []


@real
def test_continuation_brings_every_extract():
    replies = MediaWiki(SITE).query_all(titles="Senn|Harrowmere|Senn Bridge", prop="extracts", explaintext="1")
    assert sum("extract" in page for reply in replies for page in reply["pages"]) == 3


@real
def test_errors_sent_as_http_200_are_errors(monkeypatch):
    site = MediaWiki(SITE)
    with pytest.raises(FactcheckError, match="refused the request.*missingparam"):
        site.query(list="search")
    monkeypatch.setattr(mediawiki, "ATTEMPTS", 1)
    with pytest.raises(FactcheckError, match=r"too busy \(maxlag\)"):
        site.query(titles="Senn", maxlag="-2")


@real
def test_retrieve_cites_the_whole_page_without_its_headings(tmp_path, capfd):
    call("retrieve", SITE, "Senn Bridge opened in 1932.", "--json", "--ranker", make_encoder(tmp_path / "r", ["x"]))
    evidence = json.loads(capfd.readouterr().out)["evidence"]
    assert {one["sentence"]: one["text"] for one in evidence if one["document"] == "Senn Bridge"} == {
        0: "Senn Bridge is a steel arch bridge in Harrowmere.",
        1: "It opened in 1932.",
        2: "The bridge was designed by Zoe Varga.",
        3: "Tolls were abolished in 1978.",
    }


def test_requests_keep_the_rules_and_are_cached(stand_in, monkeypatch):
    monkeypatch.setenv("FACTCHECK_CONTACT", "me@example.org")
    titles("Oslo OR insource:/x/ is big.", stand_in.url)
    for _, parameters, headers in stand_in.requests:
        assert parameters["maxlag"] == ["5"]
        assert headers["User-Agent"].startswith("factcheck/") and headers["User-Agent"].endswith(" (me@example.org)")
        assert all(word.isalpha() and word.islower() for word in parameters.get("srsearch", [""])[0].split())
    asked = len(stand_in.requests)
    titles("Oslo OR insource:/x/ is big.", stand_in.url)
    assert len(stand_in.requests) == asked
    monkeypatch.setenv("FACTCHECK_WIKI_CACHE_SECONDS", "0")
    titles("Oslo OR insource:/x/ is big.", stand_in.url)
    assert len(stand_in.requests) == 2 * asked


def test_wikimedia_needs_a_contact():
    with pytest.raises(FactcheckError, match="FACTCHECK_CONTACT"):
        mediawiki._user_agent("en.wikipedia.org")


def test_retry_after_is_obeyed(stand_in):
    stand_in.faults = [{"status": 429, "headers": {"Retry-After": "1"}}]
    MediaWiki(stand_in.url)
    first, second = (when for when, *_ in stand_in.requests)
    assert second - first >= 1


def test_a_long_pause_is_an_error_and_stops_later_requests(stand_in):
    wiki = Wiki(stand_in.url)
    stand_in.faults = [{"status": 429, "headers": {"Retry-After": "3600"}}]
    for claim in ("Oslo is big.", "Rome is old."):
        with pytest.raises(FactcheckError, match="asks for a pause of 3,"):
            wiki.search(claim)
    assert len(stand_in.requests) == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 429}, "HTTP 429"),
        ({"status": 503}, "HTTP 503"),
        ({"body": '{"query": {"pa'}, "cut short"),
        ({"headers": {"Content-Length": 9_999}}, "request failed"),
        ({"stall": True}, "timed out"),
    ],
)
def test_faults_are_retried_a_few_times_and_never_cached(stand_in, monkeypatch, fault, message):
    monkeypatch.setattr(mediawiki, "TIMEOUT_SECONDS", 0.1 if "stall" in fault else 15)
    stand_in.faults = [fault] * (mediawiki.ATTEMPTS + 1)
    with pytest.raises(FactcheckError, match=f"{message}.*after 4 attempts"):
        MediaWiki(stand_in.url)
    monkeypatch.setattr(mediawiki, "TIMEOUT_SECONDS", 15)
    MediaWiki(stand_in.url)
    assert len(stand_in.requests) == mediawiki.ATTEMPTS + 2


def test_a_redirect_is_reported_and_not_followed(stand_in):
    stand_in.faults = [{"status": 302, "headers": {"Location": "/elsewhere"}}]
    with pytest.raises(FactcheckError, match="redirects to /elsewhere") as caught:
        MediaWiki(stand_in.url.replace("//", "//me:secret@"))
    assert len(stand_in.requests) == 1
    assert "secret" not in str(caught.value)


def test_a_failed_request_is_an_error_and_no_verdict(stand_in, tmp_path, write, capfd):
    models = ["--ranker", make_encoder(tmp_path / "r", ["x"])]
    models += ["--model", make_encoder(tmp_path / "v", ["entailment", "neutral", "contradiction"])]
    stand_in.faults = [{}, *[{"status": 500}] * 100]
    call("verify", stand_in.url, "--input", write("claims.jsonl", [{"statement": "Oslo is big."}]), *models)
    record = json.loads(capfd.readouterr().out)
    assert "HTTP 500" in record["error"] and "verdict" not in record
