"""What can happen to a club's players. Each step is taken by the server and by the model.

A step begins 30 seconds into a slot of three minutes. Days and rounds end between two steps, so the
real time that a step takes decides nothing. A feature adds its steps here, and its pages to `pages.py`.
"""

import copy
from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from functools import wraps
from itertools import count, product

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.model import pages
from tests.model.plain import DAY, PARIS, Game, Model, Run, day_of
from tests.model.weekly import Weekly
from tests.model.world import ADMIN, winning_line

SLOT = timedelta(minutes=3)
INTO_SLOT = timedelta(seconds=30)
NAMES = ("Ada", "Ben", "Cy", "Dan")
LIMITS = {"daily": timedelta(minutes=30), "round": timedelta(minutes=15)}
LATE = {"daily": 90, "round": 80}
"""Seconds into its step at which an abandoned attempt starts. They differ, so no two end together."""
WIN = 999
LAST_DAY = date(2027, 6, 1)

PICK = st.sampled_from([*range(12), -1, -1])
"""One of whatever there is to choose from at that step. The newest is a little more likely."""
MOVES = st.sampled_from([8, 12, 2, WIN, 22, 1, 0])
"""Of the winning line. With 0 or 1 a player has not taken part, and runs of 2 are equal."""
RUNS = st.lists(st.tuples(PICK, MOVES), min_size=2, max_size=3, unique_by=lambda run: run[0])
OF_MEMBERS = st.lists(MOVES, min_size=3, max_size=3).map(lambda moves: list(enumerate(moves)))
CUT = st.sampled_from([None] * 160 + list(product([*range(2, 20), *range(20, 120, 5)], [False, True])))
HOURS = st.sampled_from(["00:45", "00:09", "23:54", "12:00"])


def picked(number, choices):
    choices = list(choices)
    return choices[number % len(choices)]


def step(method):
    """Run a step in the world's loop, let the watchers finish what it left, and compare every page."""

    @wraps(method)
    def take(self, *arguments, **named):
        async def whole():
            await method(self, *arguments, **named)
            await self._next_slot()
            await self._compare()

        self.has_agreed = False
        self.run(whole())
        self.has_agreed = True

    return take


class Machine(RuleBasedStateMachine):
    def __init__(self, world, run):
        """`run` runs a coroutine to its end."""
        super().__init__()
        self.world, self.run, self.tokens, self.steps = world, run, {}, count()
        self.key, self.has_agreed, self.if_lost = None, False, None
        """After a request without an answer: the model as it is if nothing came of that."""

    def players(self):
        return [player for player in self.model.names if player not in self.model.gone]

    def can_spare_a_member(self):
        """With fewer than two members there are no points, and little to compare."""
        return len(self.model.members) > 2

    def games(self, kind):
        return [name for name, game in self.model.games.items() if game.kind == kind]

    @initialize(
        start=st.sampled_from(["31T23:36", "31T21:00", "30T23:36"]), race=OF_MEMBERS, round_=OF_MEMBERS
    )
    @step
    async def found_a_club(self, start, race, round_):
        """Late in March, with three members and a guest. They have played a race and begun a round."""
        now = datetime.fromisoformat(f"2027-03-{start}").replace(tzinfo=PARIS).astimezone(UTC) + INTO_SLOT
        await self.world.empty()
        await self.world.set(now)
        ids = [await self._new_player(name) for name in NAMES]
        self.model = Model(now, zip(ids, NAMES, strict=True), ids[0])
        self.key = (await self.world.answer("POST", "/api/clubs", self.tokens[ids[0]], name="Fridays"))[
            "club"
        ]
        for player in (1, 2):
            await self._next_slot()
            await self._join(ids[player])
        if race:
            await self._next_slot()
            await self._race(race)
        if round_:
            await self._next_slot()
            await self._open_round(0, 2 * DAY)
            await self._attempts(self.games("round")[0], round_)

    # Members

    @rule(who=st.none() | PICK, cut=CUT)
    @step
    async def join(self, who, cut=None):
        await self._join(await self._newcomer("Eve") if who is None else picked(who, self.players()), cut)

    @precondition(can_spare_a_member)
    @rule(who=PICK, cut=CUT)
    @step
    async def leave(self, who, cut=None):
        player = picked(who, self.players())
        address = f"/api/me/clubs?club={self.key}"
        await self._ask(cut, lambda: self.model.leave(player), "DELETE", address, player)

    @precondition(can_spare_a_member)
    @rule(who=PICK, cut=CUT)
    @step
    async def remove(self, who, cut=None):
        owner, player = self.model.owner, picked(who, self.players())
        address = f"/api/club/members?club={self.key}&player={player}"
        await self._ask(cut, lambda: self.model.remove(owner, player), "DELETE", address, owner)

    @rule(who=PICK, to=st.none() | PICK, cut=CUT)
    @step
    async def move(self, who, to=None, cut=None):
        """To a new device, or to a player who may have joined and played already. The old one confirms."""
        model = self.model
        old = picked(who, (player for player in self.players() if player in model.members))
        others = [player for player in self.players() if player != old and player not in model.removed]
        others = [player for player in others if player not in model.members or self.can_spare_a_member()]
        new = await self._newcomer("Bold Lynx") if to is None or not others else picked(to, others)
        await self.world.answer("POST", f"/api/club/claims?club={self.key}", self.tokens[new], member=old)
        address = f"/api/club/claims/confirm?club={self.key}"
        await self._ask(cut, lambda: model.move(old, new), "POST", address, old, player=new)

    @rule(who=PICK, moves=MOVES)
    def move_and_play(self, who, moves):
        """The new device tries all that is open, whatever the old one has played."""
        self.move(who)
        for which in range(len(self.games("round"))):
            self.play_round(which, [(-1, moves)])
        self.play_daily([(-1, moves)])

    @precondition(lambda self: self.model.moved.keys() - self.model.gone)
    @rule(who=PICK, cut=CUT)
    @step
    async def take_back(self, who, cut=None):
        player = picked(who, (player for player in self.players() if player in self.model.moved))
        address = f"/api/club/take-back?club={self.key}"
        await self._ask(cut, lambda: self.model.take_back(player), "POST", address, player)

    @precondition(can_spare_a_member)
    @rule(who=PICK, cut=CUT)
    @step
    async def delete(self, who, cut=None):
        player = picked(who, self.players())
        await self._ask(cut, lambda: self.model.delete(player), "DELETE", "/api/me", player)

    @rule(who=PICK, is_open=st.booleans(), cut=CUT)
    @step
    async def set_open(self, who, is_open, cut=None):
        player, address = picked(who, self.players()), f"/api/club?club={self.key}"
        await self._ask(
            cut, lambda: self.model.set_open(player, is_open), "PATCH", address, player, open=is_open
        )

    # The schedule

    @precondition(lambda self: not self.model.schedule and len(self.games("round")) < 6)
    @rule(slots=st.sampled_from([2, 5, 500]), cut=CUT)
    @step
    async def start_schedule(self, slots, cut=None):
        model, first = (
            self.model,
            self.model.now + slots * SLOT - INTO_SLOT - timedelta(seconds=5 + len(self.games("round"))),
        )

        def start():
            model.schedule = Weekly(first.astimezone(PARIS))
            return True

        address, closes_at = f"/api/club/schedule?club={self.key}", int(first.timestamp() * 1000)
        await self._ask(cut, start, "PUT", address, model.owner, closes_at=closes_at)

    @precondition(lambda self: self.model.schedule)
    @rule(cut=CUT)
    @step
    async def stop_schedule(self, cut=None):
        def stop():
            self.model.schedule = None
            return True

        await self._ask(cut, stop, "DELETE", f"/api/club/schedule?club={self.key}", self.model.owner)

    # Games

    @rule(runs=RUNS, cut=CUT)
    @step
    async def race(self, runs, cut=None):
        await self._race(runs, cut)

    @precondition(lambda self: len(self.games("round")) < 3)
    @rule(who=PICK, open_for=st.sampled_from([DAY, 4 * SLOT, 3 * DAY]), cut=CUT)
    @step
    async def open_round(self, who, open_for, cut=None):
        await self._open_round(who, open_for, cut)

    @precondition(lambda self: self.games("round"))
    @rule(which=PICK, runs=RUNS, cut=CUT)
    @step
    async def play_round(self, which, runs, cut=None):
        await self._attempts(picked(which, self.games("round")), runs, cut)

    @precondition(lambda self: self.games("round"))
    @rule(which=PICK, who=PICK, cut=CUT)
    @step
    async def close_round(self, which, who, cut=None):
        code, player = picked(which, self.games("round")), picked(who, self.players())
        game, address = self.model.games[code], f"/api/rounds/{code}/close"
        await self._ask(cut, lambda: self.model.close(player, game), "POST", address, player)

    @rule(runs=RUNS, cut=CUT)
    @step
    async def play_daily(self, runs, cut=None):
        await self._attempts(str(day_of(self.model.now)), runs, cut)

    @rule(which=PICK, who=PICK, moves=st.sampled_from([8, 2, 0]))
    @step
    async def abandon_attempt(self, which, who, moves):
        """It starts late in its slot, and so runs out between two steps."""
        name = picked(which, [str(day_of(self.model.now)), *self.games("round")])
        await self.world.wait(LATE[self.model.games[name].kind])
        await self._attempts(name, [(who, moves)], abandon=True)

    # The operator

    @precondition(can_spare_a_member)
    @rule(who=PICK, cut=CUT)
    @step
    async def bar(self, who, cut=None):
        player = picked(who, self.players())
        await self._ask(cut, lambda: self.model.bar(player), "POST", f"/api/admin/players/{player}/bar", None)

    def finished_runs(self):
        games = self.model.games.items()
        return [
            (name, one)
            for name, game in games
            for one in self.players()
            if self.model.has_played({one}, game)
        ]

    @precondition(finished_runs)
    @rule(which=st.sampled_from(range(60)), remove=st.booleans(), cut=CUT)
    @step
    async def judge(self, which, remove=False, cut=None):
        """Mark a run, clear one that is marked, or remove a daily's entry."""
        name, player = picked(which, self.finished_runs())
        run = self.model.games[name].runs[player]
        method, verdict = ("DELETE", "counts") if run.verdict == "suspect" else ("POST", "suspect")
        address = f"/api/admin/races/{run.race}/{player}/suspect"
        if remove and name in self.games("daily"):
            method, verdict, address = "DELETE", "removed", f"/api/admin/daily/{name}/{player}"

        def judge():
            if is_allowed := run.verdict != "removed":
                run.verdict = verdict
            return is_allowed

        await self._ask(cut, judge, method, address, None)

    # Time

    @rule(hour=HOURS, days=st.sampled_from([0, 0, 0, 0, 1, 30]))
    @step
    async def wait_until(self, hour, days=0):
        """Long waits stop before any result expires."""
        model = self.model
        days = min(days, max(0, (LAST_DAY - day_of(model.now)).days))
        then = datetime.combine(day_of(model.now) + days * DAY, time.fromisoformat(hour), PARIS)
        model.now = (then if then > model.now else then + DAY).astimezone(UTC) + INTO_SLOT - SLOT

    def teardown(self):
        """Every story ends with a race, whose winner goes once the month has ended, though not in UTC."""
        if self.has_agreed:
            winner, other, *_ = (who for who, one in enumerate(self.players()) if one in self.model.members)
            self.race([(winner, 12), (other, 8)])
            today = day_of(self.model.now)
            self.wait_until("00:45", monthrange(today.year, today.month)[1] - today.day + 1)
            self.delete(winner)

    async def _new_player(self, name):
        player = await self.world.answer("POST", "/api/players", name=name)
        self.tokens[player["id"]] = player["token"]
        return player["id"]

    async def _newcomer(self, name):
        self.model.names[player := await self._new_player(name)] = name
        return player

    async def _ask(self, cut, change, method, address, by, /, **body):
        """The server allows what the model does. A request that is cut off happens whole or not at all."""
        before = copy.deepcopy(self.model)
        with self.world.cut_off(cut):
            status, answer = await self.world.ask(method, address, self.tokens[by] if by else ADMIN, **body)
        is_allowed = change()
        if cut and status == 503:
            self.if_lost = before
        else:
            assert status < 500
            assert (status < 300) == is_allowed, answer

    async def _join(self, player, cut=None):
        await self._ask(cut, lambda: self.model.join(player), "POST", "/api/me/clubs", player, club=self.key)

    async def _race(self, runs, cut=None):
        model = self.model
        member = self.tokens[next(player for player in self.players() if player in model.members)]
        code = (await self.world.answer("POST", f"/api/club/race?club={self.key}", member))["code"]
        model.games[code] = game = Game("race", model.now)
        await self._play(game, code, {picked(who, self.players()): moves for who, moves in runs}, cut=cut)

    async def _open_round(self, who, open_for, cut=None):
        model, world = self.model, self.world
        maker = picked(who, (player for player in self.players() if player in model.members))
        open_for -= INTO_SLOT + timedelta(seconds=15 + 5 * len(self.games("round")))  # no two end together
        with world.cut_off(cut):
            options = {"club": self.key, "open_for": int(open_for.total_seconds())}
            status, _ = await world.ask("POST", "/api/rounds", self.tokens[maker], **options)
        made = {one.code for one in await world.features.round_store.all_with_codes()} - model.games.keys()
        assert (status, len(made)) in ((201, 1), *([(503, 0), (503, 1)] if cut else []))
        model.games |= {code: Game("round", model.now + open_for, maker) for code in made}

    async def _attempts(self, name, runs, cut=None, *, abandon=False):
        game = self.model.games[name]
        address = "/api/daily/attempts" if game.kind == "daily" else f"/api/rounds/{name}/attempts"
        for turn, (who, moves) in enumerate(runs):
            player = picked(who, self.players())
            status, answer = await self.world.ask("POST", address, self.tokens[player])
            may_play = self.model.may_play(player, game)
            assert status == (200 if player in game.runs else 201 if may_play else 409), answer
            if may_play:
                await self._play(game, answer["code"], {player: moves}, turn, abandon=abandon, cut=cut)

    async def _play(self, game, code, runs, turn=0, **how):
        times = await self.world.play(code, [(self.tokens[one], runs[one]) for one in runs], **how)
        starts = self.model.now + timedelta(seconds=turn)
        ends = (
            starts + LIMITS[game.kind] + timedelta(seconds=LATE[game.kind]) if how.get("abandon") else starts
        )
        for (player, moves), time_ms in zip(runs.items(), times, strict=True):
            line = winning_line()[:moves]
            home = sum(move.startswith("home") for move in line)
            game.runs[player] = Run(player, home, time_ms, len(line) > home, code, starts, ends)

    async def _next_slot(self):
        now = self.model.now + SLOT
        await self.world.wait(6)  # what was cut off is due again
        await self.world.set(now)
        today = day_of(now)
        if str(today) not in self.model.games:
            await self.world.deal_daily(today)
        for model in filter(None, (self.model, self.if_lost)):
            midnight = datetime.combine(today + DAY, time(), PARIS).astimezone(UTC)
            model.games.setdefault(str(today), Game("daily", midnight))
            model.pass_to(now)
        await self.world.wait(0)
        if self.key:
            await self._follow_schedule()

    async def _follow_schedule(self):
        """The model says whether a round has opened and when it closes. Only its code is the server's."""
        member = next(
            player
            for player in self.players()
            if player in self.model.members and (not self.if_lost or player in self.if_lost.members)
        )
        await self.world.answer("GET", "/api/me/clubs", self.tokens[member])
        made = {
            one.code for one in await self.world.features.round_store.all_with_codes()
        } - self.model.games.keys()
        assert len(made) <= 1
        for model in filter(None, (self.model, self.if_lost)):
            if (weekly := model.schedule) and (closes := weekly.due(model)):
                weekly.round, weekly.closes = min(made, default="none has opened"), closes
                model.games[weekly.round] = Game("round", closes.astimezone(UTC))

    async def _compare(self):
        viewer = picked(next(self.steps), [*self.players(), None])
        reading = self.key, self.tokens, viewer
        if self.if_lost and "none has opened" in self.model.games:
            self.model, self.if_lost = self.if_lost, None
        shown = await pages.shown(self.world, self.model, *reading)
        expected = pages.expected(self.model, *reading)
        if self.if_lost and shown != expected and shown == pages.expected(self.if_lost, *reading):
            self.model, expected = self.if_lost, shown
        self.if_lost = None
        wrong = [
            f"{page}\n  shows {shown[page]}\n  model {it}"
            for page, it in expected.items()
            if shown[page] != it
        ]
        assert not wrong, "\n".join([f"At {self.model.now.astimezone(PARIS)}, {self.model.names}", *wrong])
