import type { Account } from "#contracts/account.ts";
import type { TokenScope } from "#contracts/token-scopes.ts";
import type { Services } from "../services.ts";
import { isCrossOrigin } from "./request-origin.ts";
import { sessionIdIn } from "./session-cookie.ts";

export type Caller =
  | { via: "session"; account: Account; expiresAt: Date; sessionId: string }
  | { via: "token"; account: Account; expiresAt: Date | null; tokenId: string; scopes: TokenScope[] };

export async function identifyBearer({ accounts }: Services, headers: Headers): Promise<Caller | null> {
  const token = /^Bearer\s+(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  const found = token && (await accounts.findTokenAccount(token));
  return found ? { via: "token", ...found } : null;
}

export async function identify(services: Services, headers: Headers): Promise<Caller | null> {
  const { platform, accounts } = services;
  const bearer = await identifyBearer(services, headers);
  if (bearer || isCrossOrigin(platform.config, headers)) return bearer;
  const sessionId = await sessionIdIn(platform, headers);
  const found = sessionId && (await accounts.findSessionAccount(sessionId));
  return found ? { via: "session", ...found, sessionId } : null;
}

export function mayChat(caller: Caller): boolean {
  return caller.via === "session" || caller.scopes.includes("chat");
}
