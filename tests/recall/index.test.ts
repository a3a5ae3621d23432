import { randomUUID } from "node:crypto";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { keywordsOf } from "../../server/cognition/keywords.ts";
import { openBuiltInSubstrate } from "../../server/cognition/substrates/built-in/index.ts";
import { openCircle } from "../substrates/support/circles.ts";
import { runSql } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { startInstance } from "../support/instance.ts";

const instance = await startInstance();
afterAll(instance.close);

/** As another process would hold it: it hears of a change only by the circle's head. */
function openSubstrate(options?) {
  const substrate = openBuiltInSubstrate(instance.wayfolk.platform, options);
  onTestFinished(substrate.close);
  return async (circle, text, more?) => substrate.rank(await circle.question(text, more));
}

test("what is written, reworded or withdrawn holds from the next question on", async () => {
  const [rank, circle, other] = [openSubstrate(), await openCircle(instance), await openCircle(instance)];
  await other.remember("The parrot is somebody else's.");
  await circle.remember("Tea at five.");
  expect(await rank(circle, "parrot")).toEqual([]);
  const id = await circle.remember("Ilo keeps a parrot.");
  expect(await rank(circle, "parrot")).toEqual([id]);
  expect(await rank(circle, "parrot", { exceptIds: [id] })).toEqual([]);
  await circle.reword(id, "Ilo keeps a tortoise.");
  expect([await rank(circle, "parrot"), await rank(circle, "tortoise")]).toEqual([[], [id]]);
  await circle.withdraw(id);
  expect(await rank(circle, "tortoise")).toEqual([]);
});

test("messages that leave for a story are no longer found where they were", async () => {
  const [rank, circle, conversationId] = [openSubstrate(), await openCircle(instance), randomUUID()];
  expect(await circle.write(["I slew the dragon."], conversationId)).toEqual(await rank(circle, "dragon"));
  await circle.turnIntoStory(conversationId);
  expect(await rank(circle, "dragon")).toEqual([]);
});

test("a circle too large to hold keeps its facts and its newest messages", async () => {
  const [rank, circle] = [openSubstrate({ maxBytes: 400_000 }), await openCircle(instance)];
  const fact = await circle.remember("Ilo keeps a parrot.");
  const ids = await circle.write(
    Array.from({ length: 1500 }, (_, index) => `Ticket ${index}`),
    randomUUID(),
  );
  expect(await rank(circle, "parrot")).toEqual([fact]);
  expect(await rank(circle, "1499", { limit: 1 })).toEqual([ids[1499]]);
  expect(await rank(circle, "7")).toEqual([]);
});

test("a circle that gave way to others is loaded again", async () => {
  const rank = openSubstrate({ maxBytes: 100_000 });
  const circles = await Array.fromAsync({ length: 4 }, async () => {
    const circle = await openCircle(instance);
    return { circle, ids: await circle.write(Array.from({ length: 60 }, (_, index) => `Ticket ${index}`)) };
  });
  for (const { circle, ids } of [...circles, ...circles])
    expect(await rank(circle, "7", { limit: 1 })).toEqual([ids[7]]);
});

test("search goes on after its connections to Postgres are cut", async () => {
  const [rank, circle] = [openSubstrate(), await openCircle(instance)];
  await circle.remember("Tea at five.");
  await rank(circle, "tea");
  const cut = await runSql(
    instance.config.databaseUrl,
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'wayfolk-search'",
  );
  expect(cut).not.toEqual([]);
  const id = await circle.remember("Ilo keeps a parrot.");
  await eventually(async () => expect(await rank(circle, "parrot")).toEqual([id]));
});

test("numbers and dates are keywords", () => {
  expect(keywordsOf("Ilo's birthdays were on 12 May, 2027-03-09, at 1.5 metres")).toEqual(
    "ilo birthdai 12 mai 2027 03 09 1.5 metr".split(" "),
  );
  expect(keywordsOf("我的生日是3月12日")).toEqual(["生日", "3", "12"]);
});
