type HeaderValues = Record<string, string>;

/** Calls a tRPC mutation over HTTP, with exactly these headers. */
export function mutate(url: string, path: string, input: unknown, headers: HeaderValues) {
  return fetch(`${url}/api/trpc/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(input),
  });
}

/** The name of the account that the server takes these headers for, or null. */
export async function whoIs(url: string, headers: HeaderValues): Promise<string | null> {
  const response = await fetch(`${url}/api/trpc/account.me`, { headers });
  return (await response.json()).result.data?.name ?? null;
}

export async function signOut(url: string, cookie: string) {
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const csrfCookies = csrf.headers.getSetCookie().map((line) => line.split(";")[0]);
  return fetch(`${url}/api/auth/signout`, {
    method: "POST",
    headers: { cookie: [cookie, ...csrfCookies].join("; "), "x-auth-return-redirect": "1" },
    body: new URLSearchParams(await csrf.json()),
  });
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
export const tokenIn = (link: string) => /token=(\S+)/.exec(link)?.[1] ?? "";
