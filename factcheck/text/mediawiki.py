"""A polite client of MediaWiki's Action API. It contacts the host that it was given, and no other."""

import json
import os
import re
import time
from collections.abc import Iterator
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Any

import httpx2 as httpx
from filelock import FileLock

from factcheck.errors import FactcheckError
from factcheck.text.reply_cache import ReplyCache

TIMEOUT_SECONDS = 15.0
ATTEMPTS = 4
FIRST_PAUSE_SECONDS = 0.5
MAX_PAUSE_SECONDS = 60
MAX_REPLY_BYTES = 20_000_000
MAX_CONTINUATIONS = 60

_COMMON = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_PASSING_STATUSES = (429, 500, 502, 503, 504)
_PASSING_ERRORS = ("maxlag", "ratelimited")
_PAGE_PATH = re.compile(r"/(wiki(/.*)?|index\.php.*)$")
_WIKIMEDIA = re.compile(
    r"(^|\.)(wik(i(pedia|media|books|news|quote|source|versity|voyage|data)|tionary)|mediawiki)\.org$"
)

Reply = dict[str, Any]


class _Passing(Exception):
    """A failure that another attempt may not meet."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        date = parsedate_tz(retry_after)
        self.pause = float(retry_after) if retry_after.isdecimal() else mktime_tz(date) - time.time() if date else 0


class _NoApi(FactcheckError):
    """Something answers at this address, but not MediaWiki's API."""


class MediaWiki:
    def __init__(self, url: str) -> None:
        try:
            site = httpx.URL(url).copy_with(query=None, fragment=None)
        except httpx.InvalidURL as error:
            raise FactcheckError(f"the site's URL is not valid: {error}") from None
        if not site.host:
            raise FactcheckError("the site's URL has no host; write it as https://en.wikipedia.org")
        self.name = str(site.copy_with(userinfo=b""))
        self._client = httpx.Client(headers={"User-Agent": _user_agent(site.host)}, timeout=TIMEOUT_SECONDS)
        self._cache = ReplyCache()
        self._turn = FileLock(self._cache.folder / "requests.lock")  # requests go in series, across processes too
        self._not_before = 0.0
        self._api = self._find_api(site)

    def query(self, **parameters: str) -> Reply:
        """The `query` part of the first reply."""
        return self._get(self._api, parameters).get("query", {})

    def query_all(self, **parameters: str) -> Iterator[Reply]:
        """The `query` part of each reply, for as long as the site has more."""
        more: Reply = {}
        for _ in range(MAX_CONTINUATIONS):
            reply = self._get(self._api, parameters | more)
            yield reply.get("query", {})
            if not (more := reply.get("continue", {})):
                return
        raise FactcheckError(f"{self.name}: the reply goes on without end")

    def _find_api(self, site: httpx.URL) -> httpx.URL:
        for api in _api_addresses(site):
            try:
                about = self._get(api, {"meta": "siteinfo", "siprop": "extensions"})
            except _NoApi as error:
                failure = error
                continue
            if '"TextExtracts"' not in json.dumps(about):
                raise FactcheckError(f"{self.name}: this wiki lacks the TextExtracts extension, which gives plain text")
            return api
        raise FactcheckError(f"{failure}; give the full address of the site's api.php")

    def _get(self, api: httpx.URL, parameters: Reply) -> Reply:
        request = [str(api), parameters]
        if (reply := self._cache.get(request)) is None:
            with self._turn:
                reply = self._persist(api, _COMMON | parameters)
            self._cache.put(request, reply)
        return reply

    def _persist(self, api: httpx.URL, parameters: Reply) -> Reply:
        for attempt in range(ATTEMPTS):
            pause = self._not_before - time.monotonic()
            if pause > MAX_PAUSE_SECONDS:
                raise FactcheckError(f"{self.name}: the site asks for a pause of {pause:,.0f} seconds; try again then")
            time.sleep(max(0, pause))
            try:
                return self._request(api, parameters)
            except _Passing as failure:
                cause = str(failure)
                self._not_before = time.monotonic() + max(failure.pause, FIRST_PAUSE_SECONDS * 2**attempt)
        raise FactcheckError(f"{self.name}: {cause}, after {ATTEMPTS} attempts")

    def _request(self, api: httpx.URL, parameters: Reply) -> Reply:
        try:
            with self._client.stream("GET", api, params=parameters) as response:
                status, retry_after = response.status_code, response.headers.get("Retry-After", "")
                if status in _PASSING_STATUSES:
                    raise _Passing(f"HTTP {status}", retry_after)
                if response.is_redirect:
                    raise _NoApi(f"{self.name}: redirects to {response.headers.get('Location', '').split('?')[0]:.200}")
                if status != 200:
                    raise _NoApi(f"{self.name}: HTTP {status}")
                if "json" not in response.headers.get("Content-Type", ""):
                    raise _NoApi(f"{self.name}: does not answer as MediaWiki's API does")
                reply = json.loads(self._body(response))
        except httpx.TimeoutException:
            raise _Passing("timed out") from None
        except httpx.RequestError as error:
            raise _Passing(f"the request failed ({error})") from None
        except (ValueError, RecursionError):
            raise _Passing("the reply was cut short") from None
        match reply:
            case {"error": {"code": code}} if code in _PASSING_ERRORS:
                raise _Passing(f"the site is too busy ({code})", retry_after)
            case {"error": {"code": code, "info": info}}:
                raise FactcheckError(f"{self.name}: the site refused the request: {info!s:.200} ({code!s:.40})")
            case {"query": dict()}:
                return reply
        raise _NoApi(f"{self.name}: does not answer as MediaWiki's API does")

    def _body(self, response: httpx.Response) -> bytes:
        body, deadline = bytearray(), time.monotonic() + 2 * TIMEOUT_SECONDS
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise FactcheckError(f"{self.name}: a reply may have {MAX_REPLY_BYTES // 1_000_000} MB at most")
            if time.monotonic() > deadline:
                raise _Passing("timed out")
        return bytes(body)


def _api_addresses(site: httpx.URL) -> list[httpx.URL]:
    """Where api.php may be, given its own address, the site's or a page's. A wiki may itself live under /wiki."""
    path = site.path.rstrip("/")
    if path.endswith("/api.php"):
        return [site]
    root = _PAGE_PATH.sub("", path)
    folders = [f"{root}/w", root, *([f"{root}/wiki"] if path.startswith(f"{root}/wiki") else [])]
    return [site.copy_with(path=f"{folder}/api.php") for folder in folders]


def _user_agent(host: str) -> str:
    contact = os.environ.get("FACTCHECK_CONTACT", "").strip()
    if not contact and _WIKIMEDIA.search(host):
        raise FactcheckError(f"{host} asks every client for a contact; set FACTCHECK_CONTACT to your email or web page")
    if not (contact.isascii() and contact.isprintable()):
        raise FactcheckError("FACTCHECK_CONTACT must be one line of ASCII, such as an email address")
    return f"factcheck/{version('factcheck-toolkit')} ({contact or 'FACTCHECK_CONTACT is not set'})"
