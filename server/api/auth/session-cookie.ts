import { getToken } from "next-auth/jwt";
import type { Platform } from "#platform";

export function cookieName({ secrets }: Platform, purpose: "session" | "csrf" | "callback"): string {
  return `wayfolk-${secrets.instanceTag}.${purpose}`;
}

/** The cookie holds only a session's id. Whether that session still stands is the database's to say. */
export async function sessionIdIn(platform: Platform, headers: Headers): Promise<string | undefined> {
  const token = await getToken({
    req: { headers: { cookie: headers.get("cookie") ?? "" } },
    secret: platform.secrets.sessionSecret,
    cookieName: cookieName(platform, "session"),
  });
  return token?.sub;
}
