"""A push service of our own, on loopback with TLS. It is also the browser: it holds the keys, and decrypts.

Start a server with `**service.variables`, and give `PUT /me/subscription` a mailbox's `subscription`.
"""

import base64
import datetime
import ipaddress
import json
import secrets
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from tests.support.waiting import wait_for

HOST = "127.0.0.1"


def to_base64(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(text):
    return base64.urlsafe_b64decode(text + "==")


class Mailbox:
    """One subscription. Set `status`, and `location` for a redirect, to choose the service's answer."""

    def __init__(self, origin):
        self.path = f"/push/{secrets.token_urlsafe(16)}"
        self.status, self.location = 201, None
        self.posts = []
        """Each one's headers and body, as they came."""
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": to_base64(point), "auth": to_base64(self._auth)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}

    @property
    def messages(self):
        opening = {"private_key": self._key, "auth_secret": self._auth, "version": "aes128gcm"}
        return [json.loads(http_ece.decrypt(body, **opening)) for _, body in self.posts]

    def wait_for(self, **fields):
        """Return the first message that has these fields."""

        def found():
            return next((each for each in self.messages if fields.items() <= each.items()), None)

        return wait_for(found, f"a message with {fields}", 60)


def verified_claims(authorization, public_key):
    """Return the claims of a VAPID header. Raise unless `public_key` is named in it, and has signed them."""
    scheme, _, rest = authorization.partition(" ")
    parts = dict(each.strip().split("=", 1) for each in rest.split(","))
    assert (scheme, parts["k"]) == ("vapid", public_key)
    signed, _, signature = parts["t"].rpartition(".")
    raw = from_base64(signature)
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), from_base64(public_key)).verify(
        utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        signed.encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    return json.loads(from_base64(signed.partition(".")[2]))


class PushService:
    def __init__(self, folder):
        self._mailboxes = mailboxes = {}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                mailbox = mailboxes[self.path]
                mailbox.posts.append(
                    (self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0)))
                )
                self.send_response(mailbox.status)
                if mailbox.location:
                    self.send_header("Location", mailbox.location)
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        certificate, key = _write_certificate(Path(folder))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self._server = ThreadingHTTPServer((HOST, 0), Handler)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        address = f"{HOST}:{self._server.server_port}"
        self.origin = f"https://{address}"
        self.variables = {"LETTRINE_PUSH_HOSTS": address, "SSL_CERT_FILE": str(certificate)}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def mailbox(self):
        mailbox = Mailbox(self.origin)
        self._mailboxes[mailbox.path] = mailbox
        return mailbox

    def subscribe(self, caller, language="en"):
        mailbox = self.mailbox()
        caller.insist(
            "PUT", "/me/subscription", mailbox.subscription | {"language": language}
        ).raise_for_status()
        return mailbox


def _write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Test push service"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(HOST))]), False)
        .sign(key, hashes.SHA256())
    )
    files, pem = (folder / "push-certificate.pem", folder / "push-key.pem"), serialization.Encoding.PEM
    files[0].write_bytes(certificate.public_bytes(pem))
    files[1].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return files
