import { hindsightKey, startFailingHindsight } from "../substrates/support/failing-hindsight.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { expect, phone, test } from "./support/fixtures.ts";
import { visit } from "./support/visit.ts";

test.use({ role: "admin", ...phone });

test("an admin tries a Hindsight, uses it, and is told of the copies left when it has gone", async ({
  page,
  user,
}) => {
  const hindsight = await startFailingHindsight();
  const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await visit(page, "/settings/memory-engine");
  await expect(page.getByText("The built-in engine is searching.")).toBeVisible();

  await page.getByLabel("Hindsight at an address").check();
  await page.getByLabel("Address", { exact: true }).fill(hindsight.url);
  await click("Test");
  await expect(page.getByText("Hindsight did not accept the API key.")).toBeVisible();
  await page.getByLabel("API key").fill(hindsightKey);
  await click("Test");
  await expect(page.getByText("Hindsight 1.1.0 answered.")).toBeVisible();
  await click("Use this Hindsight");
  await expect(page.getByText("Hindsight is searching.")).toBeVisible();
  await expect(page.getByLabel("API key")).toBeEmpty();
  await expectAccessible(page);

  hindsight.fault = "hangUp";
  await page.getByLabel("Built-in", { exact: true }).check();
  await click("Use the built-in engine");
  await expect(page.getByText("Not deleted yet")).toBeVisible();
  await expectAccessible(page);
  await click("Stop trying");
  await page.getByRole("dialog").getByRole("button", { name: "Stop trying" }).click();
  await expect(page.getByText("Copies still to delete")).toBeHidden();
  expect((await user.api.memoryEngine.status.query()).substrate.kind).toBe("builtIn");
  hindsight.close();
});
