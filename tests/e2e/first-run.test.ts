import { type RunningProduct, startProduct } from "../support/running-product.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { ChatScreen, greeting } from "./support/chat-screen.ts";
import { expect, test } from "./support/fixtures.ts";
import { alertsOn, sayHello, submitCredentials, visit } from "./support/visit.ts";

const sidecar =
  '<chat-track-sidecar><status emotion="joy" posture="engage" attention="user"/></chat-track-sidecar>';

const firstRun = test.extend<{ untouched: RunningProduct }>({
  untouched: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const product = await startProduct({ WAYFOLK_MODEL_URL: "" });
      await use(product);
      await product.close();
    },
    { timeout: 300_000 },
  ],
  baseURL: ({ untouched }, use) => use(untouched.url),
});

firstRun(
  "the printed link leads through an account and a tested model to a chat with Mira",
  async ({ page, untouched }) => {
    const { model, setupLink } = untouched;
    await visit(page, "/");
    await expect(page.getByText("Open the set-up link")).toBeVisible();

    await visit(page, setupLink);
    await expectAccessible(page);
    await submitCredentials(page, { name: "Ilo", password: "a harbour at dusk" });
    await expect(page.getByText("Recommended for this computer")).toBeVisible();
    await expectAccessible(page);

    await page.getByRole("radio", { name: "Local server" }).check();
    await page.getByLabel("Address").fill(model.url);
    model.script((call) => call.answerJson(200, { data: [{ id: "innkeeper" }] }));
    await page.getByRole("button", { name: "List models" }).click();
    await expect(page.getByLabel("Model", { exact: true })).toHaveValue("innkeeper");

    model.script((call) => call.answerJson(401, { error: { message: "A key is needed." } }));
    await page.getByRole("button", { name: "Test and use" }).click();
    await expect(alertsOn(page)).toContainText("did not accept the API key");
    await expect(page.getByLabel("Address")).toHaveValue(model.url);
    await expectAccessible(page);

    await page.getByLabel("Key, if it needs one").fill("the-right-key");
    model.script((call) => call.say("One room left.\n", sidecar).finish());
    await page.getByRole("button", { name: "Test and use" }).click();
    await expect(page.getByRole("status")).toContainText(/The model works.*One room left\./);
    await sayHello(page);

    const chat = new ChatScreen(page);
    model.script((call) => call.say("A tulip, then.\n", sidecar).finish());
    await chat.send("A long one.");
    await expect(chat.texts).toHaveText([greeting, "A long one.", "A tulip, then."]);
    await expect(page.getByRole("complementary")).toContainText("Delighted");
    expect(model.calls.at(-1)?.request.headers.authorization).toBe("Bearer the-right-key");

    await visit(page, setupLink);
    await expect(page.getByRole("heading")).toHaveText("This link no longer works");
  },
);
