import * as fc from "fast-check";
import { expect, test } from "vitest";
import { weekdays } from "#contracts/hook.ts";
import { minutesOf, type Routine, type RoutineEntry, stretchesOn } from "#contracts/routine.ts";
import type { AgentContext } from "../../server/runtime/agents/agents.ts";
import { routineStatus } from "../../server/runtime/life/routine-status.ts";
import { stretchAround } from "../../server/runtime/life/wall-clock.ts";

const minuteMs = 60_000;
const dayMs = 1440 * minuteMs;
const runs = { seed: 5, numRuns: 1500 };

const statusOf = (routine: Routine, now: number | string, zone: string | null, utcOffsetMinutes = 0) =>
  routineStatus({ soul: { routine }, utcOffsetMinutes } as AgentContext, new Date(now), zone);
const daily = (from: string, to: string, activity: string) => ({ days: [...weekdays], from, to, activity });

const time = fc
  .tuple(fc.oneof(fc.nat(23), fc.integer({ min: 1, max: 3 })), fc.constantFrom("00", "15", "30", "45"))
  .map(([hour, minute]) => `${String(hour).padStart(2, "0")}:${minute}`);
const entries = fc
  .array(fc.record({ days: fc.subarray([...weekdays], { minLength: 1 }), from: time, to: time }), {
    maxLength: 5,
  })
  .map((all) => all.map((entry, at) => ({ ...entry, activity: `doing ${at}` })));

const [spring, autumn] = [Date.parse("2027-03-28T01:00Z"), Date.parse("2027-10-31T01:00Z")];
const near = (instant: number) =>
  fc
    .oneof(fc.integer({ min: -24, max: 24 }), fc.integer({ min: -400, max: 400 }))
    .map((steps) => instant + steps * 5 * minuteMs);

/** Berlin by hand. A skipped time and a repeated one are both read with the offset from before the change. */
const inBerlin = (wallMs: number) =>
  wallMs - (wallMs >= spring + 120 * minuteMs && wallMs < autumn + 120 * minuteMs ? 120 : 60) * minuteMs;

/** Lays out every stretch of the days around, and takes the last to begin of those that hold the instant. */
function expected(all: RoutineEntry[], now: number, instantOf: (wallMs: number) => number) {
  const midnights = [-2, -1, 0, 1].map((days) => (Math.floor(now / dayMs) + days) * dayMs);
  const [held] = all
    .flatMap(({ days, from, to, activity }) =>
      midnights
        .filter((midnight) => days.includes(new Date(midnight).getUTCDay() || 7))
        .map((midnight) => ({
          activity,
          start: instantOf(midnight + minutesOf(from) * minuteMs),
          end: instantOf(midnight + minutesOf(to) * minuteMs + (to <= from ? dayMs : 0)),
        })),
    )
    .filter(({ start, end }) => start <= now && now < end)
    .reverse()
    .sort((a, b) => b.start - a.start || a.end - b.end);
  return held && { activity: held.activity, start: new Date(held.start), end: new Date(held.end) };
}

const gistOf = (status: ReturnType<typeof routineStatus>) =>
  status ? { activity: status.activity, start: status.start, end: status.end } : undefined;

test("the status is right around both of Berlin's clock changes", async () => {
  await fc.assert(
    fc.property(entries, fc.oneof(near(spring), near(autumn)), (all, now) => {
      const status = statusOf({ clock: "user", entries: all }, now, "Europe/Berlin", 540);
      expect(gistOf(status)).toEqual(expected(all, now, inBerlin));
    }),
    runs,
  );
});

test("a stretch of every day holds the same instants", async () => {
  await fc.assert(
    fc.property(time, time, fc.oneof(near(spring), near(autumn)), (from, to, now) => {
      expect(stretchAround(new Date(now), "Europe/Berlin", from, to)?.end).toEqual(
        expected([daily(from, to, "")], now, inBerlin)?.end,
      );
    }),
    runs,
  );
});

test("a world's clock ignores the user's zone, and the timeline marks the same stretch", async () => {
  const offset = fc.integer({ min: -48, max: 56 }).map((quarters) => quarters * 15);
  const instant = fc.nat(7 * 288).map((steps) => spring + steps * 5 * minuteMs);
  await fc.assert(
    fc.property(entries, instant, offset, (all, now, offsetMinutes) => {
      const routine: Routine = { clock: "world", entries: all };
      const status = statusOf(routine, now, "Europe/Berlin", offsetMinutes);
      expect(gistOf(status)).toEqual(expected(all, now, (wallMs) => wallMs - offsetMinutes * minuteMs));

      const there = new Date(now + offsetMinutes * minuteMs);
      const minute = there.getUTCHours() * 60 + there.getUTCMinutes();
      const marked = stretchesOn(routine, there.getUTCDay() || 7).findLast(
        ({ start, end }) => start <= minute && minute < end,
      );
      expect(marked?.activity).toBe(status?.activity);
    }),
    runs,
  );
});

test("a user in Seoul finds the agent on Wednesday morning, while the server is on Tuesday night", () => {
  const routine: Routine = {
    clock: "user",
    entries: [
      { days: [3], from: "07:00", to: "08:00", activity: "at breakfast" },
      { days: [2], from: "22:00", to: "07:00", activity: "asleep" },
    ],
  };
  expect(statusOf(routine, "2027-01-05T22:10Z", "Asia/Seoul")).toMatchObject({
    activity: "at breakfast",
    to: "08:00",
  });
  expect(statusOf(routine, "2027-01-05T22:10Z", null)).toMatchObject({ activity: "asleep" });
});

test("a night that began at the first 02:30 goes on through the second 02:10", () => {
  const routine: Routine = { clock: "user", entries: [daily("02:30", "01:00", "on watch")] };
  expect(statusOf(routine, "2027-10-31T01:10Z", "Europe/Berlin")?.activity).toBe("on watch");
});

test("of two stretches that begin together, the shorter is seen first", () => {
  const routine: Routine = {
    clock: "user",
    entries: [daily("09:00", "18:00", "at the shop"), daily("09:00", "10:00", "opening up")],
  };
  const activities = ["09:30", "10:00"].map((at) => statusOf(routine, `2027-01-05T${at}Z`, "UTC")?.activity);
  expect(activities).toEqual(["opening up", "at the shop"]);
});
