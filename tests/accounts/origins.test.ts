import { afterAll, describe, expect, test } from "vitest";
import { password, startInstance } from "../support/instance.ts";
import { signIn } from "../support/sign-in.ts";
import { mutate } from "./http.ts";

const publicUrl = "https://folk.example";
const instance = await startInstance({ env: { WAYFOLK_URL: publicUrl } });
const { url } = instance;
const { cookie } = await instance.signUp("Ada", "admin");
afterAll(instance.close);

const invite = (headers: Record<string, string>) =>
  mutate(url, "members.invite", { role: "user" }, { cookie, ...headers });

// `fetch` sets Host itself, so the name that the browser asked for travels as X-Forwarded-Host.
const proxied = (host: string) => ({ "x-forwarded-host": host, "x-forwarded-proto": "https" });

test.for([
  ["plain HTTP on a LAN", "http://192.168.1.20:3000", { "x-forwarded-host": "192.168.1.20:3000" }],
  ["an HTTPS proxy", "https://other.example", proxied("other.example")],
  ["a proxy that drops the port", "https://other.example:8443", proxied("other.example")],
  ["a proxy that passes nothing on, at WAYFOLK_URL", publicUrl, {}],
  ["a proxy that passes nothing on, elsewhere", "https://other.example", { "sec-fetch-site": "same-origin" }],
] as const)("signing in and writing work through %s", async ([, origin, forwarded]) => {
  const headers = { ...forwarded, origin };
  const signedIn = await signIn(url, "Ada", password, headers);

  const line = signedIn.response.headers.getSetCookie().find((each) => each.includes(".session="));
  const flags = line?.split("; ");
  expect(flags).toEqual(expect.arrayContaining(["HttpOnly", "SameSite=Lax", "Path=/"]));
  expect(flags?.includes("Secure")).toBe(origin.startsWith("https:"));
  expect(signedIn.next.origin).toBe(origin);
  expect((await invite({ ...headers, cookie: signedIn.cookie })).status).toBe(200);
});

test("links for other people carry the public address", async () => {
  expect((await (await invite({})).json()).result.data.link).toContain(`${publicUrl}/join?token=`);
});

describe.for([
  ["another site", { origin: "https://elsewhere.example" }],
  ["another port of the same host", { origin: "http://127.0.0.1:1" }],
  ["a sandboxed frame", { origin: "null" }],
  [
    "another port behind a proxy",
    { ...proxied("folk.example"), origin: "https://folk.example:8443", "sec-fetch-site": "same-site" },
  ],
] as const)("a page on %s", ([, headers]) => {
  test("cannot use the visitor's session", async () => {
    const response = await invite(headers);
    expect(response.status).toBe(401);
    expect(response.headers.has("access-control-allow-origin")).toBe(false);
  });

  test("cannot sign the visitor in or out", async () => {
    for (const action of ["callback/credentials", "signout"]) {
      expect((await fetch(`${url}/api/auth/${action}`, { method: "POST", headers })).status).toBe(403);
    }
  });
});

test("a link or a form that names no origin changes nothing", async () => {
  const input = encodeURIComponent(JSON.stringify({ role: "admin" }));
  const link = await fetch(`${url}/api/trpc/members.invite?input=${input}`, { headers: { cookie } });
  expect(link.status).toBe(400);

  const form = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    body: new URLSearchParams({ name: "Ada", password }),
    redirect: "manual",
  });
  expect(form.headers.get("location")).toContain("error=MissingCSRF");
  expect(form.headers.getSetCookie().join()).not.toContain(".session=");
});

test("a session cookie is of no use at /v1, which every origin may call", async () => {
  expect((await fetch(`${url}/v1/models`, { headers: { cookie } })).status).toBe(401);
});
