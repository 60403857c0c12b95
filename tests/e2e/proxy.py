"""The real nginx in front of a venue, with the `location` block that docs/access.md gives."""

import re
import socket
from contextlib import contextmanager
from types import SimpleNamespace

from programs import PATIENCE, ROOT
from venue import start, wait_for


def is_listening(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(venue, scheme):
    """Gives what a Caller needs in place of the venue."""
    folder, certificate = venue.data.parent, venue.data / "self-signed.pem"
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/access.md").read_text(), re.S)[1]
    spools = "".join(f"{kind}_temp_path {folder}/{kind};"
                     for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
            http {{ access_log off; {spools}
                server {{
                    listen 127.0.0.1:{port} {"ssl" if scheme == "https" else ""};
                    ssl_certificate {certificate}; ssl_certificate_key {certificate};
                    {location.replace("8420", str(venue.http_port))}
                }}
            }}""")
        process = start(ROOT / "build/nginx/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf")
        try:
            wait_for(lambda: is_listening(port), "nginx to listen")
            yield SimpleNamespace(http_port=port)
        finally:
            process.terminate()
            process.wait(PATIENCE)
