import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

// One of OWASP's equivalent scrypt settings, the one that needs 32 MiB.
const cost = { N: 2 ** 15, r: 8, p: 3 };

function stretch(password: string, salt: string, settings: typeof cost): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards and input methods spell the same characters with different code points.
    scrypt(password.normalize("NFKC"), salt, 32, { ...settings, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const key = await stretch(password, salt, cost);
  return ["scrypt", cost.N, cost.r, cost.p, salt, key.toString("base64url")].join("$");
}

export async function matchesPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  if (!stored) {
    // Take as long as a real check, so that timing does not tell which names exist.
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = stored.split("$");
  const given = await stretch(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(given, Buffer.from(key, "base64url"));
}
