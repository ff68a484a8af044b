"""Pebble, the certificate authority for tests, on loopback."""

import json
import ssl

import httpx
import trustme

from tests.processes import Process, free_port, program


class Authority(Process):
    """It proves a name by calling `https_port`. A Caddy needs the variables in `trusted` to reach it."""

    def __init__(self, folder, https_port):
        port, self._management, self._folder = free_port(), free_port(), folder
        self._own, self.directory = trustme.CA(), f"https://127.0.0.1:{port}/dir"
        self._own.cert_pem.write_to_path(folder / "directory-root.pem")
        self._own.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "pebble.pem")
        settings = {
            "listenAddress": f"127.0.0.1:{port}",
            "managementListenAddress": f"127.0.0.1:{self._management}",
            "certificate": "pebble.pem",
            "privateKey": "pebble.pem",
            "httpPort": free_port(),
            "tlsPort": https_port,
        }
        (folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
        self.trusted = {"SSL_CERT_FILE": folder / "directory-root.pem"}
        prompt = {"PEBBLE_VA_NOSLEEP": 1, "PEBBLE_WFE_NONCEREJECT": 0}
        command = [program("pebble"), "-config", "pebble.json"]
        super().__init__(command, ready="ACME directory available", env=prompt, cwd=folder)

    async def root(self):
        """The file of the root that signs what it issues."""
        self._own.configure_trust(context := ssl.create_default_context())
        async with httpx.AsyncClient(verify=context) as http:
            root = await http.get(f"https://127.0.0.1:{self._management}/roots/0")
        (file := self._folder / "root.pem").write_text(root.text)
        return file
