"""Replays the logs of a race's result through the engine, and compares them with what clients were told."""

import asyncio
import contextlib

from lucie.engine import IllegalMoveError
from lucie.races.model import views
from lucie.races.store.races import NoSuchRaceError
from lucie.store import keys
from lucie_protocol.messages import Ack, Error, Progress, State

CONCLUDED_WITHIN = 40


async def audit(features, record):
    """What is wrong with a race, in sentences."""
    findings, replays = [], {}
    stored = await concluded(features, record.code)
    if not (stored and stored.is_result):
        findings.append("it has no result")
    for client, moves in record.games.items():
        player = client.state.you
        log = (
            await features.races.results.log(stored.race, player)
            if stored and player in stored.race.seats
            else []
        )
        if [move for _, move in log] != list(moves):
            findings.append(f"{player} made {len(moves)} moves, and the log of {len(log)} differs from them")
        if [ms for ms, _ in log] != sorted(ms for ms, _ in log):
            findings.append(f"the times in the log of {player} go backwards")
        try:
            replays[player] = list(_replay(record, log))
        except IllegalMoveError as error:
            findings.append(f"the log of {player} cannot be replayed: {error}")
        else:
            findings += _check_answers(client, replays[player])
    if len(replays) == len(record.games):
        for client in record.clients:
            findings += _check_progress(client, replays)
            if not record.abandoned:
                findings += _check_results(client, _expected(replays, record))
        findings += [finding async for finding in _check_kept(features, stored, _expected(replays, record))]
    return [f"Race {record.code}: {finding}." for finding in dict.fromkeys(findings)]


async def concluded(features, code):
    """The race once the nodes have done with it, or have had long enough."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CONCLUDED_WITHIN):
            while await features.store.database.call("ZSCORE", keys.DEADLINES, code):
                await asyncio.sleep(0.05)
    with contextlib.suppress(NoSuchRaceError):
        return await features.race_store.load(code)


async def _check_kept(features, stored, expected):
    if not stored:
        return
    race = stored.race
    kept = {p.id: (p.status, p.home, p.time_ms, p.moves, p.place) for p in views.whole(race, 0).players}
    if kept != expected:
        yield f"the result holds {kept}, and the logs give {expected}"
    for player, (status, home, ms, _, place) in expected.items():
        rows = [
            (row.race, row.status, row.home, row.time_ms, row.place)
            for *_, row in (await features.races.records.page(player, 0, 10_000))[0]
            if row.race == race.code or not race.club  # a club's players have other games too
        ]
        if rows != [(race.code, status, home, ms, place)]:
            yield f"the history of {player} is {rows}"
        if await features.store.database.call("EXISTS", keys.log(race.code, player)):
            yield f"the live log of {player} is left beside the result"


def _replay(record, log):
    """The board, the time of the last card home and the ending, before any move and after each."""
    game = record.new_game(undo=record.options["undo"])
    homes = [0] * (game.board.home + 1)
    yield game.board, 0, "resigned"
    opening = True
    for ms, move in log:
        game.play(move)
        opening = opening and move.startswith("home")
        homes = [*homes, 0 if opening else ms][: game.board.home + 1]
        # Who resigns with only undo left is stuck too.
        stuck = record.new_game(board=game.board).stuck
        yield game.board, homes[-1], "won" if game.won else "stuck" if stuck else "resigned"


def _check_answers(client, replay):
    player, acknowledged = client.state.you, 0
    for message in client.inbox:
        match message:
            case Ack(seq=seq, board=board):
                acknowledged = max(acknowledged, seq + 1)
                if seq + 1 >= len(replay):
                    yield f"an acknowledged move of {player} is lost from the log"
                elif board and not _shows(board, replay):
                    yield f"the ack of move {seq} showed {player} a wrong board"
            case State(board=board):
                # Resending would mend the log, so a loss must be caught as it shows.
                if (board.seq if board else 0) < acknowledged:
                    yield f"an acknowledged move of {player} was lost for a time"
                if board and not _shows(board, replay):
                    yield f"a state showed {player} a wrong board"
            case Error(seq=int(seq), code=code):
                yield f"move {seq} of {player} was refused as {code}"


def _shows(shown, replay):
    if shown.seq >= len(replay):
        return False
    board = replay[shown.seq][0]
    return (shown.fans, shown.layout, shown.merci_used) == (board.fans, board.layout, board.merci_used)


def _check_progress(client, replays):
    seen = {}
    for message in client.inbox:
        if not isinstance(message, State | Progress):
            continue
        for entry in message.race.players if isinstance(message, State) else message.players:
            if entry.moves < seen.get(entry.id, 0):
                yield f"the progress of {entry.id} went backwards"
            seen[entry.id] = entry.moves
            stood = replays.get(entry.id, [])[entry.moves : entry.moves + 1]
            if [(board.home, ms) for board, ms, _ in stood] != [(entry.home, entry.time_ms)]:
                yield f"progress was shown that the log of {entry.id} does not bear out"


def _expected(replays, record):
    scores = {player: (-replay[-1][0].home, replay[-1][1]) for player, replay in replays.items()}
    expected = {}
    for player, replay in replays.items():
        board, ms, status = replay[-1]
        place = 1 + sum(score < scores[player] for score in scores.values())
        expected[player] = (
            "timed_out" if record.abandoned else status,
            board.home,
            ms,
            len(replay) - 1,
            place,
        )
    return expected


def _check_results(client, expected):
    shown = {p.id: (p.status, p.home, p.time_ms, p.moves, p.place) for p in client.race.players}
    if shown != expected:
        yield f"the results shown were {shown}, and the logs give {expected}"
