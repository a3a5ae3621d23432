// Loaded ahead of the product's own code, in each process that `controlClock` controls.
import { readFileSync } from "node:fs";
import { systemClock } from "../../server/platform/clock.ts";

const file = new URL(import.meta.url).searchParams.get("file") ?? "";

systemClock.now = () => new Date(Date.now() + Number(readFileSync(file, "utf8")));
