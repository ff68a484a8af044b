"""The projector: a watching host takes a class through a series, and a wall never disturbs a race."""

import asyncio
import csv
import io
import json
import re
from collections import Counter

from playwright.async_api import expect

from lucie_protocol import create_player, create_race
from lucie_protocol.messages import Assist, Rematch, Resign, Start
from tests.browser.elsewhere import open_site
from tests.racing import MERCI_WIN, Table, reach

PUPILS = [f"Pupil {n}" for n in range(1, 29)] + ["W" * 24, "=<b>Zoé, 6B</b>"]
RANKS = "A23456789TJQK"
HELP = re.compile("undo|hint|help", re.IGNORECASE)


async def wall_of(visitor, server, code, token):
    """Open the projector in a browser that is this token's player."""
    await visitor.page.goto(f"{server}/healthz")
    me = await (await visitor.page.request.get(f"{server}/api/me", headers=bearer(token))).json()
    await visitor.page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)",
        [f"lucie player {server}/ ", json.dumps(me | {"token": token})],
    )
    await visitor.page.goto(f"{server}/r/{code}?projector")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


async def play_some(client, most):
    """Play up to so many moves on an unknown deal, stopping short of the last layout. Returns them."""
    board, moves = client.state.board, []
    fans, home = [list(fan) for fan in board.fans], dict(board.foundations)
    while len(moves) < most:
        tops = {fan[-1]: fan for fan in fans if fan}
        above = {card: RANKS[(RANKS.index(card[0]) + 1) % 13] + card[1] for card in tops if card[0] != "K"}
        if card := next((card for card in tops if RANKS.index(card[0]) == home[card[1]]), None):
            home[tops[card].pop()[1]] += 1
            moves.append(f"home {card}")
        elif card := next((card for card in above if above[card] in tops), None):
            tops[above[card]].append(tops[card].pop())
            moves.append(f"build {card}")
        elif "redeal" in moves or not tops:
            break
        else:
            moves.append("redeal")
        if dealt := (await client.play(moves[-1])).board:
            fans = [list(fan) for fan in dealt.fans]
    return moves


def count(number, moves, times):
    """One race's rows of the CSV, from what the scripts played and the manual's rule for points."""
    home = {name: sum(move.startswith("home") for move in played) for name, played in moves.items()}
    rank = {name: (-home[name], times[name]) for name in moves}
    taking_part = [name for name in moves if len(moves[name]) > home[name]]
    return [
        {
            "number": number,
            "place": 1 + sum(other < rank[name] for other in rank.values()),
            "name": name,
            "home": home[name],
            "seconds": f"{times[name] / 1000:.3f}",
            "status": "won" if home[name] == 52 else "resigned",
            "points": 1 + sum(rank[other] > rank[name] for other in taking_part) + (home[name] == 52)
            if name in taking_part
            else 0,
        }
        for name in sorted(moves, key=rank.get)
    ]


def standings(rows):
    """`(place, name, points)`, by points and then by first places."""
    points, firsts = Counter(), Counter()
    for row in rows:
        points[row["name"]] += row["points"]
        firsts[row["name"]] += row["place"] == 1
    rank = {name: (-points[name], -firsts[name]) for name in points}
    return sorted((1 + sum(o < rank[name] for o in rank.values()), name, points[name]) for name in rank)


async def rows_of(wall, part):
    return await wall.page.locator(f"{part} li").evaluate_all(
        "(rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent))"
    )


async def smallest_name(wall):
    """The size of the names in px, or 0 if any row is cut off or out of view."""
    await wall.settle()
    return await wall.page.locator(".wall-list li").evaluate_all("""(rows) => Math.min(...rows.map((row) => {
        const [own, box] = [row, row.closest(".wall-list")].map((el) => el.getBoundingClientRect());
        const whole = own.bottom <= Math.min(box.bottom, innerHeight) && own.right <= innerWidth;
        return whole ? parseFloat(getComputedStyle(row).fontSize) : 0;
    }))""")


async def test_a_watching_host_takes_thirty_players_through_a_series(launch, visit):
    server, wall = await launch("--no-limits"), await visit()
    page, rows, totals = wall.page, [], Counter()
    await page.set_viewport_size({"width": 1280, "height": 720})
    async with Table(server.url, races=3, title="Class 6B") as table:
        table.tokens["Teacher"] = (await create_player(server.url, "Teacher")).token
        await wall_of(wall, server.url, table.code, table.tokens["Teacher"])
        await expect(page.locator(".qr svg")).to_be_visible()
        await expect(page.locator("h1")).to_have_text("Class 6B")
        await expect(wall.action("start")).to_be_disabled()

        await table.join("Intruder")
        await wall.press("remove")
        await page.get_by_label("Choose a name").select_option(label="Intruder")
        await wall.press("confirm")
        await expect(page.locator(".wall-names li")).to_have_count(0)

        for number in (1, 2, 3):
            await expect(page.locator(".wall-number")).to_have_text(f"Race {number} of 3")
            code = (await page.locator(".wall-code").text_content()).replace(" ", "")
            assert page.url == f"{server.url}/r/{code}?projector"
            # One pupil misses the second race, and keeps their points.
            names = [name for name in PUPILS if (number, name) != (2, "Pupil 7")]
            pupils = {name: await table.join(name, code=code) for name in names}
            await expect(page.locator(".wall-names li")).to_have_text(names)
            if number == 1:
                async with await table.join("Teacher", watch=True) as phone:
                    await phone.send(Assist(pupils["Pupil 3"].state.you, undo=True, hints=True))
                    await pupils["Pupil 3"].until(lambda: pupils["Pupil 3"].me.assists.hints)  # noqa: B023
                assert await smallest_name(wall) >= 20
            await wall.press("start")
            await reach("running", *pupils.values())

            if number == 1:
                moves = {name: MERCI_WIN[: 4 * i] for i, name in enumerate(names)} | {"Pupil 9": MERCI_WIN}
                await asyncio.gather(*(pupils[name].play(*moves[name]) for name in names if moves[name]))
            else:
                games = (play_some(pupils[name], (7 * i + number) % 23) for i, name in enumerate(names))
                moves = dict(zip(names, await asyncio.gather(*games), strict=True))
            for row in count(number, moves, dict.fromkeys(names, 0)):
                lane = page.locator(".wall-race li", has=page.get_by_text(row["name"], exact=True))
                await expect(lane.locator(".wall-score")).to_have_text(str(row["home"]))
            await expect(page.locator(".wall-markers span")).to_have_count(len(names))
            assert await smallest_name(wall) >= 24
            await expect(page.locator("[data-card], .face")).to_have_count(0)
            await expect(page.locator(".wall")).not_to_contain_text(HELP)

            if number == 2:
                await server.restart()
                for pupil in pupils.values():
                    await pupil.until(lambda pupil=pupil: pupil.connections > 1)
            if number == 3:
                await wall.press("end", "confirm")
                await expect(page.locator(".wall-time")).to_contain_text("Last call")
            for name in names:
                if moves[name] != MERCI_WIN:
                    await pupils[name].send(Resign())
            await reach("finished", *pupils.values())
            players = pupils["Pupil 1"].race.players
            assert [player.name for player in players] == names
            result = count(number, moves, {player.name: player.time_ms for player in players})
            totals.update({row["name"]: row["points"] for row in result})
            rows += [
                row | {"player": pupils[row["name"]].state.you, "total": totals[row["name"]]}
                for row in result
            ]
            await asyncio.gather(*(pupil.close() for pupil in pupils.values()))

            await expect(page.locator(".wall-best .name")).to_have_text([row["name"] for row in result[:5]])
            await expect(page.locator(".wall-points li")).to_have_count(30)
            shown = [(int(place), name, int(n)) for place, name, n in await rows_of(wall, ".wall-points")]
            assert sorted(shown) == standings(rows)
            await expect(page.locator(".podium")).to_have_count(int(number == 3))
            if number < 3:
                await wall.action("rematch").dblclick()

        # The first race's link still leads here.
        await page.goto(f"{server.url}/r/{table.code}?projector")
        await expect(page.locator(".podium")).to_be_visible()
        assert page.url == f"{server.url}/r/{code}?projector"
        for place in (1, 2, 3):
            step = await page.locator(f".podium [data-place='{place}'] .name").all_text_contents()
            assert sorted(step) == [name for at, name, _ in standings(rows) if at == place]

        async with page.expect_download() as download:
            await wall.press("csv")
        text = (await (await download.value).path()).read_text("utf-8-sig")
        expected = [row | {"name": "'" * row["name"].startswith("=") + row["name"]} for row in rows]
        assert list(csv.DictReader(io.StringIO(text))) == [
            {column: str(value) for column, value in row.items()} for row in expected
        ]

        await wall.press("rematch", "confirm")
        await expect(page.locator(".wall-number")).to_have_text("Race 1 of 3")
        await wall.press("watch")
        await expect(page.locator(".lobby")).to_be_visible()
        await page.go_back()
        await expect(wall.action("start")).to_be_disabled()


async def test_a_second_tab_leaves_the_hosts_seat_alone(server, visit):
    ada = await visit()
    race = await create_race(server.url, seed="12", countdown=0, open_boards=True)
    await ada.join(race.url, "Ada")
    wall = await visit(beside=ada)
    await wall.page.goto(f"{race.url}?projector")
    await wall.press("start")
    await ada.play("home AC", "home AD", *MERCI_WIN[2:4])
    await expect(wall.page.locator(".wall-race .name")).to_have_text(["Ada"])
    await expect(wall.page.locator(".wall-score")).not_to_have_text("0")
    await expect(wall.page.locator("[data-card], .face")).to_have_count(0)
    await wall.page.close()
    await ada.press("resign", "confirm")
    await expect(ada.action("rematch")).to_be_visible()


async def test_someone_elses_wall_has_no_controls_and_does_not_take_the_rematch(server, visit):
    wall = await visit()
    async with Table(server.url) as table:
        (ada,) = await table.start("Ada")
        await wall_of(wall, server.url, table.code, (await create_player(server.url, "Hall")).token)
        await expect(wall.page.locator(".wall-race .name")).to_have_text(["Ada"])
        await expect(wall.page.locator("[data-action]:visible")).to_have_count(0)
        await ada.send(Resign())
        await expect(wall.page.locator(".wall-best .name")).to_have_text(["Ada"])
        await expect(wall.page.locator(".podium")).to_have_count(0)  # first place needs a rival
        await ada.send(Rematch())
        await expect(wall.page.locator(".wall-lobby")).to_be_visible()
        await ada.until(lambda: ada.race.next)
        again = await table.join("Ada", code=ada.race.next)
        assert (again.race.host, len(again.race.players)) == (again.state.you, 1)
        await expect(wall.page.locator(".wall-names .name")).to_have_text(["Ada"])


async def test_a_hundred_players_are_all_in_view(server, visit):
    wall = await visit()
    await wall.page.set_viewport_size({"width": 1280, "height": 720})
    async with Table(server.url, races=3) as table:
        players = [await table.join(f"Player {n}") for n in range(100)]
        await wall.page.goto(f"{server.url}/r/{table.code}?projector")
        await expect(wall.page.locator(".wall-names li")).to_have_count(100)
        assert await smallest_name(wall) >= 14
        await players[0].send(Start())
        await expect(wall.page.locator(".wall-markers span")).to_have_count(100)
        for size in [(1280, 720), (1024, 768), (1920, 1080)]:
            await wall.resize(*size)
            assert await smallest_name(wall) >= 12, size


async def test_an_embedded_wall_speaks_french_sends_events_and_downloads(launch, visit):
    wall = await visit()
    await wall.page.add_init_script("""
        window.heard = new Set();
        for (const name of ["start", "progress", "finish"])
            addEventListener(`lucie-${name}`, () => heard.add(name));
    """)
    async with open_site() as site:
        site.server = await launch("--allow-origin", site.origin)
        async with Table(site.server.url) as table:
            await wall.page.goto(url := site.embed("<lucie-race></lucie-race>", lang="fr"))
            await wall.press("host")
            await expect(wall.page.locator(".wall-number")).to_have_text("Course 1 sur 3")
            tag = f'<lucie-race race="{table.code}" projector></lucie-race>'
            await wall.page.goto(site.embed(tag, lang="fr"))
            await expect(wall.action("start")).to_have_text("Commencer")
            ada = await table.join("Ada")
            await wall.press("start")
            await reach("running", ada)
            await ada.play(*MERCI_WIN[:2])
            await expect(wall.page.locator(".wall-race .wall-score")).to_have_text("2")
            await ada.play(*MERCI_WIN[2:])
            await expect(wall.page.locator(".podium")).to_contain_text("Réussi")
            assert await wall.page.evaluate("[...heard].sort()") == ["finish", "progress", "start"]
            async with wall.page.expect_download() as download:
                await wall.press("csv")
            assert "1;1;Ada;52;" in (await (await download.value).path()).read_text("utf-8-sig")
            assert wall.page.url == url


async def test_a_teacher_without_a_name_hosts_a_class_in_one_tap(server, visit):
    wall, ada = await visit(), await visit()
    await wall.page.goto(server.url)
    await wall.press("host")
    await expect(wall.page.locator(".wall-options")).to_have_text("Easy · With merci · 6 min · Undo allowed")
    await ada.join(await wall.page.locator(".wall-address").text_content(), "Ada")
    await wall.page.reload()
    await expect(wall.page.locator(".wall-names .name")).to_have_text(["Ada"])
    await expect(ada.action("start")).to_have_count(0)
    await wall.press("start")
    await expect(wall.page.locator(".wall-countdown")).to_be_visible()
    await expect(wall.action("end")).to_be_enabled()
    await ada.press("resign", "confirm")
    await wall.press("rematch")
    await expect(wall.page.locator(".wall-number")).to_have_text("Race 2 of 3")
    await expect(wall.action("start")).to_be_visible()
