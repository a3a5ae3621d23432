import { expect, type Page } from "@playwright/test";

/** Resolves once React has taken over the page's HTML. Until then a click does nothing. */
export async function whenInteractive(page: Page) {
  await page.waitForFunction(
    () =>
      [...document.querySelectorAll("main, main button")].every((element) =>
        Object.keys(element).some((key) => key.startsWith("__reactProps")),
      ) && document.querySelector("main"),
  );
}

export async function visit(page: Page, url: string) {
  await page.goto(url);
  await whenInteractive(page);
}

export async function reload(page: Page) {
  await page.reload();
  await whenInteractive(page);
}

/** Fills in and sends the form of the sign-in page or of a one-time link. */
export async function submitCredentials(page: Page, { name, password }: { name?: string; password: string }) {
  if (name) await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await page.getByLabel("Password").press("Enter");
}

/** From the first run's last step into a chat with Mira. */
export async function sayHello(page: Page) {
  await expect(page.getByRole("heading", { name: "Meet Mira" })).toBeVisible();
  await whenInteractive(page);
  await page.getByRole("button", { name: "Say hello" }).click();
  await expect(page).toHaveURL(/\/chat\/[\da-f-]{36}$/);
}

/** The page's own error notes, without the empty alert in which Next announces routes. */
export const alertsOn = (page: Page) =>
  page.getByRole("alert").filter({ hasText: /\S/, has: page.locator("p") });
