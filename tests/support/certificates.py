"""A self-signed certificate for 127.0.0.1."""

import subprocess

from tests.support.programs import require


def make_certificate(folder, algorithm="rsa:2048", passphrase=None):
    """Write `cert.pem` and `key.pem`, and return their paths."""
    folder.mkdir(exist_ok=True)
    certificate, key = folder / "cert.pem", folder / "key.pem"
    command = [require("openssl"), "req", "-x509", "-newkey", algorithm]
    command += ["-passout", f"pass:{passphrase}"] if passphrase else ["-nodes"]
    command += ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return certificate, key
