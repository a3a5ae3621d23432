// next-auth's own handler is bound to Next's routes and to one configured address. Its engine is mounted here
// instead, beside tRPC, where it can follow the address of each request.
import { Auth, type AuthConfig } from "@auth/core";
import { CredentialsSignin } from "@auth/core/errors";
import Credentials from "next-auth/providers/credentials";
import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import { textSchema } from "#contracts/text.ts";
import { sessionLifetimeMs } from "#platform";
import type { Services } from "../services.ts";
import { isCrossOrigin, requestOrigin } from "./request-origin.ts";
import { cookieName } from "./session-cookie.ts";

const credentialsSchema = z.object({
  name: textSchema.max(256),
  password: z.string().max(limits.passwordMaxCharacters),
});

export async function handleAuth(services: Services, request: Request): Promise<Response> {
  const { config } = services.platform;
  const { method, headers } = request;
  // A page on another port of this host can plant cookies, and with them a CSRF token of its own.
  if (isCrossOrigin(config, headers)) return new Response(null, { status: 403 });
  const origin = requestOrigin(config, headers);
  const { pathname, search } = new URL(request.url);
  const body = method === "POST" ? await request.text() : undefined;
  return Auth(
    new Request(origin + pathname + search, { method, headers, body }),
    authConfig(services, origin),
  );
}

function authConfig({ platform, accounts }: Services, origin: string): AuthConfig {
  // Browsers drop a Secure cookie that is set over plain HTTP, as on a LAN.
  const options = {
    httpOnly: true,
    sameSite: "lax",
    path: "/",
    secure: origin.startsWith("https:"),
  } as const;
  return {
    basePath: "/api/auth",
    trustHost: true,
    secret: platform.secrets.sessionSecret,
    session: { strategy: "jwt", maxAge: sessionLifetimeMs / 1000 },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    cookies: {
      sessionToken: { name: cookieName(platform, "session"), options },
      csrfToken: { name: cookieName(platform, "csrf"), options },
      callbackUrl: { name: cookieName(platform, "callback"), options },
    },
    providers: [
      Credentials({
        async authorize(form) {
          const credentials = credentialsSchema.safeParse(form).data;
          try {
            if (!credentials) throw new WayfolkError("WRONG_PASSWORD");
            return { id: await accounts.signIn(credentials.name, credentials.password) };
          } catch (error) {
            throw error instanceof WayfolkError
              ? Object.assign(new CredentialsSignin(), { code: error.code })
              : error;
          }
        },
      }),
    ],
    callbacks: {
      jwt: async ({ token }) => (token.sub && (await accounts.findSessionAccount(token.sub)) ? token : null),
    },
    events: {
      async signOut(event) {
        if ("token" in event && event.token?.sub) await accounts.signOut(event.token.sub);
      },
    },
    logger: {
      error(error) {
        if (!(error instanceof CredentialsSignin))
          platform.log.warn({ err: error }, "a sign-in request failed");
      },
    },
  };
}
