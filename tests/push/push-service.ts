// A push service and its browsers, written from RFC 8030, 8291 and 8292 with none of the sender's code.
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { openOutbound } from "#platform";

const origin = "https://push.test";
const fromBase64 = (text: string) => Buffer.from(text, "base64url");
const hkdf = (key, salt, info, bytes) => Buffer.from(hkdfSync("sha256", key, salt, info, bytes));

function decrypt(body: Buffer, curve, auth: Buffer) {
  const [salt, senderKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), curve.getPublicKey(), senderKey]);
  const secret = hkdf(curve.computeSecret(senderKey), auth, info, 32);
  const key = hkdf(secret, salt, "Content-Encoding: aes128gcm\0", 16);
  const decipher = createDecipheriv("aes-128-gcm", key, hkdf(secret, salt, "Content-Encoding: nonce\0", 12));
  decipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
}

function isSignedBy(authorization: string, publicKey: string): boolean {
  const [, signed, signature, k] = /^vapid t=(.+)\.(.+), k=(.+)$/.exec(authorization) ?? [];
  if (k !== publicKey) return false;
  const [x, y] = [1, 33].map((start) => fromBase64(k).toString("base64url", start, start + 32));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const { aud, exp, sub } = JSON.parse(fromBase64(signed.split(".")[1]).toString());
  const secondsLeft = exp - Date.now() / 1000;
  return (
    verify("sha256", Buffer.from(signed), { key, dsaEncoding: "ieee-p1363" }, fromBase64(signature)) &&
    aud === origin &&
    /^(mailto|https):/.test(sub) &&
    secondsLeft > 0 &&
    secondsLeft <= 86_400
  );
}

export async function startPushService() {
  const devices = new Map();
  const server = createServer(async (request, response) => {
    const { device, curve, auth, publicKey } = devices.get(request.url);
    const { headers } = request;
    const body = await buffer(request);
    device.requests.push({ headers, body });
    if (!isSignedBy(headers.authorization ?? "", publicKey)) return response.writeHead(403).end();
    if (!headers.ttl || headers["content-encoding"] !== "aes128gcm") return response.writeHead(400).end();
    if (body.length > 4096) return response.writeHead(413).end();
    const scripted = device.answers.shift();
    if (scripted) return scripted(response);
    device.shown.push(decrypt(body, curve, auth));
    response.writeHead(201).end();
  });
  let connections = 0;
  server.on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const outbound = openOutbound();

  return {
    host,
    connections: () => connections,
    /** Takes the place of the guarded fetch, and reaches this service alone. */
    send: (url: string, init) => outbound.trusted(`http://${host}${new URL(url).pathname}`, init),
    /** A browser that has subscribed under the instance's key. `answers` replace the service's next ones. */
    addDevice(publicKey: string) {
      const curve = createECDH("prime256v1");
      const auth = randomBytes(16);
      const path = `/${randomUUID()}`;
      const keys = { p256dh: curve.generateKeys("base64url"), auth: auth.toString("base64url") };
      const answers: ((response: ServerResponse) => unknown)[] = [];
      const device = { subscription: { endpoint: origin + path, keys }, requests: [], shown: [], answers };
      devices.set(path, { device, curve, auth, publicKey });
      return device;
    },
    async close() {
      server.close().closeAllConnections();
      await outbound.close();
    },
  };
}
