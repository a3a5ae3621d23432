import { createCipheriv, createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Config } from "./config.ts";
import { randomToken } from "./hash.ts";

export interface Secrets {
  sessionSecret: string;
  /** Tells this instance's cookies from those of another on the same host, since cookies ignore ports. */
  instanceTag: string;
  /** The P-256 pair by which push services know this instance, in base64url. */
  vapid: { publicKey: string; privateKey: string };
  seal(plain: string): string;
  unseal(sealed: string): string;
}

export function openSecrets({ secret, dataDir }: Config): Secrets {
  const root = secret ?? readOrCreateSecret(dataDir);
  const derive = (purpose: string) => Buffer.from(hkdfSync("sha256", root, "wayfolk", purpose, 32));
  const sealingKey = derive("provider keys");
  return {
    sessionSecret: derive("sessions").toString("base64url"),
    instanceTag: derive("instance tag").toString("hex", 0, 4),
    vapid: keyPairFrom(derive("web push")),
    seal(plain) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv("aes-256-gcm", sealingKey, nonce);
      const body = Buffer.concat([cipher.update(plain), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
    },
    unseal(sealed) {
      const bytes = Buffer.from(sealed, "base64url");
      const decipher = createDecipheriv("aes-256-gcm", sealingKey, bytes.subarray(0, 12));
      decipher.setAuthTag(bytes.subarray(12, 28));
      return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
    },
  };
}

function keyPairFrom(privateKey: Buffer): Secrets["vapid"] {
  // A key must be below the curve's order, which is just short of 2^256.
  privateKey.writeUInt8(Math.min(privateKey.readUInt8(), 0xfe));
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(privateKey);
  return { publicKey: curve.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

function readOrCreateSecret(dataDir: string): string {
  const file = path.join(dataDir, "secret.key");
  if (!existsSync(file)) {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // A link appears whole or not at all, so processes that start together agree on one secret.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, randomToken(), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8").trim();
}
