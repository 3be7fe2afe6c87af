"""The real `playhall serve`, with a certificate of its own."""

import ssl

from tests.support.certificates import make_certificate
from tests.support.server import Server, fetch


class TlsServer(Server):
    def __init__(self, folder, *flags, env=None):
        self.certificate, key = make_certificate(folder)
        self.trust = ssl.create_default_context(cafile=self.certificate)
        super().__init__(folder, "--tls-cert", self.certificate, "--tls-key", key, *flags, env=env)

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}/"

    @property
    def ws(self):
        return f"wss://127.0.0.1:{self.port}/ws"

    def get(self, path, method="GET", **headers):
        return fetch(self.url + path, method, self.trust, **headers)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        assert self.stop() == 0
        assert '"level": "error"' not in self.log
