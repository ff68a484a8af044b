"""The contests' rows as tables, and as a chart."""

from html import escape

from rich import box
from rich.table import Column, Table

from bench.contestants import DEFAULT, LAST_RELEASE
from bench.contests import PACE, STEPS, most_players

TITLES = {
    "closed": "Closed loop, 200 rooms of four",
    "paced": f"{PACE} moves a second per player, 200 rooms of four",
    "capacity": f"One worker, {PACE} moves a second per player",
    "growth": f"Growth, {PACE} moves a second per player",
    "layers": "Lucie's application on other servers, closed loop",
}
SPEED = "moves_per_cpu_s_with_redis"
COLUMNS = {
    SPEED: ("moves\n/CPU-s", ",.0f"),
    "moves_per_s": ("moves\n/s", ",.0f"),
    "server_us_per_delivery": ("µs/de-\nlivery", ".1f"),
    "redis_us_per_move": ("Redis\nµs/move", ".0f"),
    "server_cpu_percent": ("server\nCPU %", ".0f"),
    "driver_cpu_percent": ("driver\nCPU %", ".0f"),
    "ack_p50_ms": ("ack\np50 ms", ",.1f"),
    "ack_p99_ms": ("ack\np99 ms", ",.0f"),
    "rival_p99_ms": ("rival\np99 ms", ",.0f"),
}
SATURATED = 90


def headlines(contests):
    figures = {}
    for contest in contests.keys() & {"closed", "paced"}:
        (first, ours), *others = contests[contest].items()
        for other, row in others:
            figures[f"{contest}: {first}, times {other}"] = round(ours[SPEED] / row[SPEED], 2)
    if paced := contests.get("paced"):
        ours, last = (paced[name]["ack_p50_ms"] for name in (DEFAULT, LAST_RELEASE))
        figures[f"median ack: times {LAST_RELEASE}"] = round(ours / last, 2)
    for name in STEPS if "capacity" in contests else ():
        figures[f"players on one worker: {name}"] = most_players(contests["capacity"], name)
    return figures


def tables(results):
    for contest, rows in results["contests"].items():
        columns = [Column(heading, justify="right") for heading, _ in COLUMNS.values()]
        table = Table("", *columns, title=TITLES[contest], box=box.SIMPLE_HEAD, collapse_padding=True)
        for label, row in rows.items():
            if row["driver_cpu_percent"] >= SATURATED:
                label, table.caption = f"{label} *", "* The driver was saturated, which can understate this."
            table.add_row(label, *(format(row[name], style) for name, (_, style) in COLUMNS.items()))
        yield table
    table = Table("", Column(justify="right"), box=None, show_header=False)
    for label, figure in results["headlines"].items():
        table.add_row(label, f"{figure:,}")
    yield table


def chart(contests):
    """SVG bars of moves per CPU-second, each with a line from its slowest run to its fastest."""
    left, width, y = 230, 400, 30
    parts = [
        f'<text x="16" y="{y}" font-size="17" font-weight="bold">Moves per CPU-second, with Redis</text>'
    ]
    parts.append(f'<text x="754" y="{y}" text-anchor="end" fill="#555">a rival sees a move, p99</text>')
    shown = {
        contest: {label: row for label, row in contests[contest].items() if label != LAST_RELEASE}
        for contest in ("paced", "closed")
    }
    scale = width / max(max(row["each_moves_per_cpu_s"]) for rows in shown.values() for row in rows.values())
    for contest, rows in shown.items():
        y += 34
        parts.append(f'<text x="16" y="{y}" fill="#555">{TITLES[contest]}</text>')
        for label, row in rows.items():
            y += 26
            speed, each = row[SPEED], row["each_moves_per_cpu_s"]
            low, high = (round(left + scale * bound(each)) for bound in (min, max))
            colour = "#1f7a54" if label.startswith("Lucie") else "#aab2b8"
            parts += [
                f'<text x="{left - 8}" y="{y}" text-anchor="end">{escape(label)}</text>',
                f'<rect x="{left}" y="{y - 14}" width="{scale * speed:.0f}" height="19" fill="{colour}"/>',
                f'<path d="M{low} {y - 8}v7m0-3.5H{high}m0-3.5v7" stroke="#222" fill="none"/>',
                f'<text x="{high + 8}" y="{y}">{speed:,.0f}</text>',
                f'<text x="754" y="{y}" text-anchor="end" fill="#555">{row["rival_p99_ms"]:,.0f} ms</text>',
            ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 770 {y + 22}" style="font:13px sans-serif">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
