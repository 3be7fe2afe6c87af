"""Loading the certificate and its key, and naming what is wrong with them."""

import ssl
from pathlib import Path
from typing import NoReturn

from playhall_protocol.errors import PlayhallError


def tls_context(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    """Return the context to serve HTTPS with, or None if neither file is given."""
    if certificate is None and key is None:
        return None
    if certificate is None or key is None:
        raise PlayhallError("--tls-cert and --tls-key go together; give both")
    for name, file in (("certificate", certificate), ("key", key)):
        try:
            file.open("rb").close()
        except OSError as error:
            raise PlayhallError(f"cannot read the TLS {name} {file}: {error.strerror}") from None
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(certificate)
    except ssl.SSLError:
        raise PlayhallError(f"{certificate} is not a TLS certificate in PEM form") from None

    def refuse_passphrase() -> NoReturn:
        advice = f"make a plain copy with: openssl pkey -in {key} -out plain.key"
        raise PlayhallError(f"the TLS key {key} is encrypted; {advice}")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_passphrase)
    except ssl.SSLError as error:
        # A key of another kind than the certificate's gives the second reason.
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            cause = f"the TLS key {key} does not match the certificate {certificate}"
        elif error.reason and "TOO_" in error.reason:
            cause = f"the TLS certificate {certificate} is too weak ({error.reason})"
        else:
            cause = f"{key} is not a TLS private key in PEM form"
        raise PlayhallError(cause) from None
    return context
