import os
import ssl
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from scrapers.refusals import PageRefused
from tests.support.site_pages import made_up_recipe, recipe_page


class SoupPage(BaseHTTPRequestHandler):
    def do_GET(self):
        body = recipe_page(made_up_recipe("soup"))
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def certificate(tmp_path):
    """A self-signed certificate for 127.0.0.1, in one file with its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test site")
    now, day = datetime.now(UTC), timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    unsigned = unsigned.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "site.pem").write_bytes(unsigned.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return file


@pytest.fixture
def https_url(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with ThreadingHTTPServer(("127.0.0.1", 0), SoupPage) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}/soup"
        server.shutdown()


def test_a_certificate_that_nobody_vouches_for_is_refused(researcher, https_url):
    with pytest.raises(PageRefused, match="certificate"):
        researcher.read_url(https_url)


def test_a_trusted_site_is_read_and_the_process_ends_quietly(settings, https_url, certificate, request):
    trusting = {**os.environ, "SSL_CERT_FILE": str(certificate), "TRIVET_ALLOW_NETWORKS": "127.0.0.1"}
    trusting["TRIVET_DATA_DIR"] = str(settings.data_dir)
    command = [sys.executable, str(request.config.rootpath / "manage.py"), "extract", https_url, "--json"]
    done = subprocess.run(command, env=trusting, cwd=certificate.parent, capture_output=True, text=True)
    assert "Classic Soup" in done.stdout
    assert (done.returncode, done.stderr) == (0, "")
