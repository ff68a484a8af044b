"""A whole race in a real Firefox."""

import asyncio

import pytest

from lucie_protocol.messages import Start
from tests.browser.firefox import open_firefox
from tests.racing import MERCI_WIN, Table, reach

pytestmark = pytest.mark.release


async def test_a_race_is_played_from_the_invitation_to_the_results(server):
    """Seed 12 takes a drag, taps, a reload, both redeals and the merci."""
    first_build, redeal = MERCI_WIN.index("build QC"), MERCI_WIN.index("redeal")

    def play():
        ada.drag("QC", "KC")
        ada.see("[data-gauge=moves]", f"{first_build + 1}")
        ada.play(*MERCI_WIN[first_build + 1 : redeal + 1])
        ada.driver.refresh()
        ada.play(*MERCI_WIN[redeal + 1 :])

    async with Table(server.url) as table, open_firefox() as ada:
        ben = await table.join("Ben")
        await asyncio.to_thread(ada.join, f"{server.url}/r/{table.code}", "Ada")
        await ben.send(Start())
        await asyncio.to_thread(play)
        await ben.until(lambda: ben.race.players[1].status == "won")
        await ben.play(*MERCI_WIN)
        await reach("finished", ben)
        assert [(one.name, one.home, one.place) for one in ben.race.players] == [
            ("Ben", 52, 2),
            ("Ada", 52, 1),
        ]
        await asyncio.to_thread(ada.see, ".results h2", "You win")
