import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";

interface ChatBody {
  messages: { role: string; content: string }[];
  [field: string]: unknown;
}

/** One request to the scripted model, and the means to answer it well or badly. */
export class ModelCall {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly body: ChatBody;
  /** Resolves when the answer has ended or the caller has hung up. */
  readonly closed: Promise<unknown>;

  constructor(request: IncomingMessage, response: ServerResponse, body: ChatBody) {
    this.request = request;
    this.response = response;
    this.body = body;
    this.closed = once(response, "close");
  }

  get prompt() {
    return this.body.messages.map(({ role, content }) => `${role}: ${content}`).join("\n");
  }

  write(bytes: string | Uint8Array) {
    if (!this.response.headersSent) this.response.writeHead(200, { "content-type": "text/event-stream" });
    this.response.write(bytes);
    return this;
  }

  /** Writes each piece in its own turn of the event loop, so that they are read apart. */
  async trickle(pieces: (string | Uint8Array)[]) {
    for (const piece of pieces) {
      this.write(piece);
      await setImmediate();
    }
    return this;
  }

  frame(data: unknown) {
    return this.write(`data: ${JSON.stringify(data)}\n\n`);
  }

  say(...pieces: string[]) {
    for (const content of pieces) this.frame({ choices: [{ index: 0, delta: { content } }] });
    return this;
  }

  finish(reason = "stop") {
    this.frame({ choices: [{ index: 0, delta: {}, finish_reason: reason }] });
    this.frame({ choices: [], usage: { prompt_tokens: 11, completion_tokens: 7 } });
    this.response.end("data: [DONE]\n\n");
  }

  /** The whole answer to a request that is not streamed. */
  answer(content: string) {
    const choice = { index: 0, message: { role: "assistant", content }, finish_reason: "stop" };
    this.answerJson(200, { choices: [choice], usage: { prompt_tokens: 11, completion_tokens: 7 } });
  }

  answerJson(status: number, body: unknown, headers = {}) {
    this.response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify(body));
  }

  /** Drops the connection once what was written has left. */
  cut() {
    this.response.socket?.destroySoon();
  }
}

type Script = (call: ModelCall) => unknown;

/** An OpenAI-compatible server on loopback. Each request takes the next script, or else the standing one. */
export async function startScriptedModel() {
  const scripts: Script[] = [];
  const server = createServer(async (request, response) => {
    const body = (request.method === "POST" ? await json(request) : {}) as ChatBody;
    const call = new ModelCall(request, response, body);
    model.calls.push(call);
    await (scripts.shift() ?? model.standing)(call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const model = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    calls: [] as ModelCall[],
    standing: ((call) => call.say("Good ", "to see you.").finish()) as Script,
    script: (...next: Script[]) => void scripts.push(...next),
    /** The next request, left open for the test to answer. */
    nextCall: () => new Promise<ModelCall>((resolve) => scripts.push(resolve)),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return model;
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>;
