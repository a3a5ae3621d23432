// Who is using a private Postgres. Each user has a file and holds its lock, so a killed one stops counting.
import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { tryLock } from "../bootstrap/lock.mjs";

const prefix = "user-";

/** Returns the function that ends this use. */
export async function registerUser(dir: string): Promise<() => void> {
  const file = path.join(dir, `${prefix}${randomUUID()}`);
  const release = await tryLock(file);
  writeFileSync(file, "");
  return () => release?.();
}

export async function hasUsers(dir: string): Promise<boolean> {
  let found = false;
  for (const name of readdirSync(dir).filter((entry) => entry.startsWith(prefix))) {
    const file = path.join(dir, name);
    const release = await tryLock(file);
    if (release) rmSync(file);
    else found = true;
    release?.();
  }
  return found;
}
