"""A body that is compressed once, and sent only to a browser that does not hold it yet."""

import gzip
import hashlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from litestar import Request, Response

from lettrine.web.accept import accepted


class Content:
    def __init__(self, body: bytes, media_type: str) -> None:
        self.body = body
        self.media_type = media_type
        self.digest = hashlib.sha256(body).hexdigest()[:16]

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.body, compresslevel=6, mtime=0)

    def respond(
        self, request: Request[Any, Any, Any], headers: Mapping[str, str], status: int = 200
    ) -> Response[bytes]:
        # The tag is weak because it stands for both encodings.
        tag = f'"{self.digest}"'
        sent = {"ETag": f"W/{tag}", "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff", **headers}
        body = self.body
        if status == 200 and tag in request.headers.get("If-None-Match", ""):
            body, status = b"", 304
        elif "gzip" in accepted(request.headers.get("Accept-Encoding", "")):
            body, sent["Content-Encoding"] = self._compressed, "gzip"
        return Response(body, status_code=status, headers=sent, media_type=self.media_type)
