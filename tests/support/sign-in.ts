const cookiesOf = (response: Response) => response.headers.getSetCookie().map((line) => line.split(";")[0]);

/** Signs in over HTTP as the page does. `cookie` is empty when that failed, and `code` then says why. */
export async function signIn(
  url: string,
  name: string,
  password: string,
  headers: Record<string, string> = {},
) {
  const csrf = await fetch(`${url}/api/auth/csrf`, { headers });
  const { csrfToken } = await csrf.json();
  const response = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { ...headers, cookie: cookiesOf(csrf).join("; "), "x-auth-return-redirect": "1" },
    body: new URLSearchParams({ csrfToken, name, password }),
  });
  const next = new URL((await response.json()).url);
  const cookie = cookiesOf(response).find((pair) => pair?.includes(".session=")) ?? "";
  return { cookie, code: next.searchParams.get("code"), next, response };
}
