import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { inCheckout } from "../../bin/bootstrap/paths.mjs";
import { refreshOutput } from "../../bin/prepare/refresh-output.ts";

function setUp() {
  const dir = `.cache/test-${randomUUID()}`;
  const input = (name: string) => inCheckout(dir, "in/[id]", name);
  mkdirSync(input(""), { recursive: true });
  writeFileSync(input("page.tsx"), "one");
  onTestFinished(() => rmSync(inCheckout(dir), { recursive: true }));
  const outputDir = inCheckout(dir, "out");
  const make = vi.fn(async () => void mkdirSync(outputDir, { recursive: true }));
  return {
    input,
    make,
    refresh: () => refreshOutput({ name: "test output", inputs: [`${dir}/in/**`], outputDir, make }),
  };
}

test("an output is made once for commands that race, and again only when an input differs", async () => {
  const { input, make, refresh } = setUp();
  await Promise.all([refresh(), refresh()]);
  writeFileSync(input("page.tsx"), "one");
  await refresh();
  expect(make).toHaveBeenCalledTimes(1);

  writeFileSync(input("page.tsx"), "two");
  await refresh();
  renameSync(input("page.tsx"), input("layout.tsx"));
  await refresh();
  expect(make).toHaveBeenCalledTimes(3);
});

test("what a failed attempt left is not trusted, even once the input is put back", async () => {
  const { input, make, refresh } = setUp();
  await refresh();
  writeFileSync(input("page.tsx"), "broken");
  make.mockRejectedValueOnce(new Error("syntax error"));
  await expect(refresh()).rejects.toThrow("syntax error");
  writeFileSync(input("page.tsx"), "one");
  await refresh();
  expect(make).toHaveBeenCalledTimes(3);
});
