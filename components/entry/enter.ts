import { signIn } from "next-auth/react";
import { WayfolkError } from "#contracts/errors.ts";

/** Signs in and loads the page afresh, now as that account. */
export async function enter(name: string, password: string): Promise<void> {
  const { error, code } = await signIn("credentials", { name, password, redirect: false, redirectTo: "/" });
  if (code === "WRONG_PASSWORD" || code === "TOO_MANY_ATTEMPTS") throw new WayfolkError(code);
  if (error) throw new WayfolkError("INTERNAL");
  location.assign("/");
}
