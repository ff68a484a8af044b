/** Never run. The type checker must accept each line, or refuse it where an error is expected. */
import { createRace, joinRace, LucieError, type Move } from "lucie-race/headless";
import type { LucieRace } from "lucie-race/react";
import { createRef } from "react";

const ref = createRef<LucieRace>();
ref.current?.addEventListener("lucie-error", ({ detail }) => detail.code satisfies string);

export const tags = [
  <lucie-race key="a" ref={ref} site="gazette" identity="a.b.c" locked daily style={{ height: 600 }} />,
  <lucie-race
    key="b"
    daily="2026-01-31"
    theme="dark"
    onlucie-navigate={({ detail }) => detail.race?.length}
  />,
  // @ts-expect-error
  <lucie-race key="c" theme="green" />,
  // @ts-expect-error
  <lucie-race key="d" locked="yes" />,
  // @ts-expect-error
  <lucie-race key="e" identify="a.b.c" />,
  // @ts-expect-error
  <lucie-race key="f" onlucie-error={({ detail }) => detail.race} />,
];

const client = await joinRace("server", "code");
client.legalMoves() satisfies Move[];
client.on("close", (error) => error instanceof LucieError && (error.code satisfies string));
// @ts-expect-error
client.board.fans;
// @ts-expect-error
client.on("finished", () => {});
// @ts-expect-error
client.on("finish", (race) => race.winner);
// @ts-expect-error
createRace("server", { rules: "poker" });
