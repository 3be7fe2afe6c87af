import pytest

from playhall_protocol.errors import PlayhallError
from playhall_server.edge.tls import tls_context
from tests.support.certificates import make_certificate


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    make_certificate(folder / "ours", "ed25519")
    make_certificate(folder / "other", "ed25519")
    make_certificate(folder / "rsa")
    make_certificate(folder / "locked", "ed25519", passphrase="sesame")
    (folder / "empty").touch()
    return folder


@pytest.mark.parametrize(
    ("certificate", "key", "cause"),
    [
        ("ours/cert.pem", None, "go together"),
        (None, "ours/key.pem", "go together"),
        ("missing", "ours/key.pem", "cannot read the TLS certificate .*missing: No such file"),
        ("ours/cert.pem", "other", "cannot read the TLS key .*other: "),
        ("empty", "ours/key.pem", "empty is not a TLS certificate"),
        ("ours/key.pem", "ours/cert.pem", "key.pem is not a TLS certificate"),
        ("ours/cert.pem", "empty", "empty is not a TLS private key"),
        ("ours/cert.pem", "other/key.pem", "key.pem does not match the certificate .*cert.pem"),
        ("ours/cert.pem", "rsa/key.pem", "does not match"),
        ("locked/cert.pem", "locked/key.pem", "key.pem is encrypted"),
    ],
)
def test_what_is_wrong_with_a_certificate_is_named(folder, certificate, key, cause):
    with pytest.raises(PlayhallError, match=cause):
        tls_context(certificate and folder / certificate, key and folder / key)
