"""What `lucie serve` does: take the ports, find a store, and run until told to stop."""

import contextlib
import dataclasses
import threading
from functools import partial
from urllib.parse import urlsplit

import click

from lucie.hosting import addresses, banner, https_check, running, stores, systemd
from lucie.hosting.children import ChildError
from lucie.hosting.managed_caddy import private_caddy
from lucie.hosting.options import Options
from lucie.store.folder import Folder
from lucie.web import create_app
from lucie.web.moved import create_moved_app


def serve(options: Options) -> None:
    running.prepare_process()
    manager = systemd.Manager()
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(addresses.listen(options.host, options.port))
        local = urlsplit(addresses.local_url(listener))
        try:
            trusted = options.trusted_proxies(local.hostname or "")
            settings = options.settings(addresses.lan_url(listener, options.lan_address))
            domain, new_address = options.https(), options.new_address()
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

        if new_address:
            app, rows = (
                partial(create_moved_app, new_address, settings.public_url),
                banner.moved_rows(new_address),
            )
        else:
            backups = settings.backup_folder
            store = stack.enter_context(
                stores.choose(
                    options.redis_url,
                    options.data,
                    options.workers,
                    options.max_memory,
                    options.allow_data_loss,
                    backups,
                )
            )
            # The store is checked. A worker that is replaced must start even while a replica is away.
            settings = dataclasses.replace(
                settings, redis=store.url, backups=backups or "none", allow_data_loss=True
            )
            app, rows = partial(create_app, settings), banner.store_rows(settings, store, options.workers)

        # After the store, so that a server that keeps failing does not keep asking for a certificate.
        try:
            caddy = domain and stack.enter_context(
                private_caddy(domain, Folder(options.data).path, local.netloc)
            )
        except ChildError as error:
            raise click.ClickException(str(error)) from None

        def announce() -> None:
            problem = https_check.find_problem(caddy, settings.public_url or "") if caddy else None
            banner.show(settings, listener, rows, problem)
            manager.ready(problem)

        # The check needs the server to be answering.
        on_ready = threading.Thread(target=announce, daemon=True).start if caddy else announce
        running.run(app, listener, options.workers, trusted, on_ready, limits=settings.limits)
