import { expect, onTestFinished, test } from "vitest";
import { embeddingModels } from "#contracts/embedder.ts";
import { openRememberer, smallTalk } from "../recall/support/rememberer.ts";
import { catchUp } from "../substrates/support/circles.ts";
import { startInstance } from "../support/instance.ts";
import { linkEmbedderCacheInto } from "./support/embedder-cache.ts";

/** No question shares a word with its answer. */
const answers = {
  "What name did I give the dog?": "My dachshund is called Biscuit.",
  "Which musical instrument?": "I have practised the cello since I was nine.",
  "我对什么食物过敏？": "I am allergic to peanuts.",
  "Where does my older sister work?": "我姐姐在青岛的一家医院上班。",
  "你还记得我怕蜘蛛吗？": "Spiders terrify me.",
};

test.each(embeddingModels)("$name finds records by their meaning, across languages", async ({ id, name }) => {
  const instance = await startInstance({ env: { WAYFOLK_EMBEDDER: "" } });
  onTestFinished(instance.close);
  await linkEmbedderCacheInto(instance.config.dataDir);
  const { engine } = instance.wayfolk.cognition;
  await engine.configure((await instance.signUp("Admin", "admin")).account.id, { embedder: id });
  const mind = await openRememberer(instance);
  await mind.talk(smallTalk);
  for (const answer of Object.values(answers)) await mind.talk([answer]);
  await mind.talk(["雨一直下。".repeat(20_000)]);

  await catchUp(instance);
  expect((await engine.status()).embedder).toEqual({ state: "ready", modelName: name });
  for (const [asked, answer] of Object.entries(answers))
    expect.soft(await mind.best(asked), asked).toBe(answer);
  for (const asked of ["Explain the proof of Fermat's last theorem.", "量子色动力学"])
    expect.soft(await mind.recall(asked), asked).toEqual([]);
});
