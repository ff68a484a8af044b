"""A real nginx on loopback, in front of a server."""

import contextlib

from tests.processes import Process, free_port, program

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
user {user} {group};
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port};
        location {path} {{
            proxy_pass {target};
            proxy_http_version 1.1;
            {headers}
        }}
    }}
}}
"""


@contextlib.asynccontextmanager
async def nginx(target, headers, folder, *, path="/", port=None, without=None):
    passed = [name for name in ("Upgrade", "Connection") if name != without]
    headers += "".join(f" proxy_set_header {name} $http_{name.lower()};" for name in passed)
    port = port or free_port()
    # Started by root, nginx looks up its built-in user, whom this system may not have.
    owner = {"user": folder.owner(), "group": folder.group()}
    (folder / "nginx.conf").write_text(
        CONFIG.format(port=port, path=path, target=target, headers=headers, **owner)
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    async with Process(command, ready="event method"):  # said once the port is open
        yield port
