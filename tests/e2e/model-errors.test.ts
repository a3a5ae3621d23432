import type { ModelCall } from "../support/scripted-model.ts";
import { greeting } from "./support/chat-screen.ts";
import { beginReply } from "./support/conversations.ts";
import { expect, test } from "./support/fixtures.ts";
import { reload } from "./support/visit.ts";

const refusals = [
  { name: "a wrong key", status: 401, shown: "did not accept the API key" },
  { name: "a 429", status: 429, shown: "getting too many requests" },
];

for (const { name, status, shown } of refusals) {
  test(`${name} is explained, keeps the user's text, and can be retried`, async ({ chat, model }) => {
    model.script((call) =>
      call.answerJson(status, { error: { message: "The provider's own words." } }, { "retry-after": "60" }),
    );
    await chat.send("Are you there?");
    await expect(chat.lastReply.getByRole("alert")).toContainText(shown);
    await expect(chat.lastReply.getByRole("alert")).toContainText("The provider's own words.");
    await expect(chat.texts).toHaveText([greeting, "Are you there?"]);

    await chat.button("Retry").click();
    await expect(chat.texts).toHaveText([greeting, "Are you there?", "Good to see you."]);
  });
}

const breaks = [
  {
    name: "a dropped connection",
    fail: (call: ModelCall) => call.cut(),
    shown: "broke before the reply ended",
  },
  {
    name: "an error inside the stream",
    fail: (call: ModelCall) => call.frame({ error: { message: "busy" } }).response.end(),
    shown: /reported an error.*busy/,
  },
];

for (const { name, fail, shown } of breaks) {
  test(`${name} is explained, keeps both texts, and can be continued`, async ({ chat, model }) => {
    fail(await beginReply(chat, model, "What do you see?", "The gate"));
    await expect(chat.lastReply.getByRole("alert")).toContainText(shown);
    await reload(chat.page);
    await expect(chat.lastReply.getByRole("alert")).toContainText(shown);
    await expect(chat.texts).toHaveText([greeting, "What do you see?", "The gate"]);

    model.script((call) => call.say(" is open.").finish());
    await chat.button("Continue").click();
    await expect(chat.texts).toHaveText([greeting, "What do you see?", "The gate is open."]);
  });
}
