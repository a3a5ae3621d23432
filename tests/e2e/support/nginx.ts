import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";
import { execa } from "execa";
import { probePort } from "#platform";
import { findProgram } from "./find-program.ts";

const host = "wayfolk.test";

/** A real nginx that ends HTTPS in front of `upstream`. All but `directives` is at nginx's defaults, buffering too. */
export async function startNginx(upstream: string, directives: string) {
  const cwd = await mkdtemp(path.join(tmpdir(), "wayfolk-nginx-"));
  const port = await probePort("127.0.0.1", 0);
  await execa({ cwd })`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes
    -subj /CN=${host} -keyout key.pem -out cert.pem`;
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  await writeFile(
    path.join(cwd, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporaryPaths.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location / { proxy_pass ${upstream}; ${directives} }
      }
    }`,
  );
  const nginx = execa({
    reject: false,
  })`${findProgram("NGINX", ["nginx"])} -p ${cwd} -c nginx.conf -e stderr`;
  const listening = expect(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  }).toPass({ timeout: 20_000 });
  const ended = await Promise.race([nginx, listening]);
  if (ended) throw new Error(`nginx ended early: ${ended.stderr}`);
  return {
    url: `https://${host}:${port}`,
    async [Symbol.asyncDispose]() {
      nginx.kill("SIGKILL");
      await nginx;
      await rm(cwd, { recursive: true });
    },
  };
}
