/** Runs each line of its input as the body of an async function, and prints the result or the error. */
import { createInterface } from "node:readline";
import * as headless from "lucie-race/headless";

Object.assign(globalThis, headless);
const AsyncFunction = (async () => {}).constructor;

for await (const line of createInterface({ input: process.stdin })) {
  const answer = await AsyncFunction(JSON.parse(line))().then(
    (value) => ({ value: value ?? null }),
    (error) => (error instanceof headless.LucieError ? { refused: { ...error } } : { failed: error.stack }),
  );
  console.log(JSON.stringify(answer));
}
