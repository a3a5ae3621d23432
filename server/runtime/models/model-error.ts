import {
  APICallError,
  InvalidResponseDataError,
  JSONParseError,
  TypeValidationError,
} from "@ai-sdk/provider";
import * as z from "zod";
import { type ErrorCode, WayfolkError } from "#contracts/errors.ts";
import { because } from "#contracts/reasons.ts";
import { storable } from "#contracts/text.ts";

export class ModelError extends WayfolkError {
  /** Set when the same request may succeed later. `afterMs` is the wait that the provider asked for. */
  retry: { afterMs: number | undefined } | undefined;
  /** Whether the request was refused, or never arrived, so that no model can have worked on it. */
  turnedAway = false;
}

export interface Refusal {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

const longestDetail = 400;
const contextFull =
  /context[_ ](length|size|window)|prompt is too long|input token count.*exceeds|too many tokens|tokens to keep/i;
// A spent quota also comes as 429, or as 400 from Anthropic, and waiting does not help.
const quotaSpent = /insufficient_quota|insufficient (balance|credits)|credit balance is too low|PerDay/i;
// Google answers a bad key with 400.
const badKey = /API_KEY_INVALID|API key not valid/;

function codeOf({ status, body }: Refusal): ErrorCode {
  if (status === 402 || quotaSpent.test(body)) return "MODEL_QUOTA_SPENT";
  if (status === 401 || status === 403 || badKey.test(body)) return "MODEL_KEY_REJECTED";
  if (status === 429) return "MODEL_RATE_LIMITED";
  if (status === 413 || contextFull.test(body)) return "MODEL_CONTEXT_FULL";
  if (status === 404) return "MODEL_NOT_FOUND";
  return status === 400 || status === 422 ? "MODEL_BAD_REQUEST" : "MODEL_FAILED";
}

function waitAskedFor({ headers = {}, body }: Refusal, now: Date): number | undefined {
  const retryAfter = headers["retry-after"] ?? "";
  const waits = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    Number.parseFloat(retryAfter) * 1000,
    Date.parse(retryAfter) - now.getTime(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find(Number.isFinite);
}

const errorFrameSchema = z.object({
  message: z.string(),
  code: z.unknown().optional(),
  statusCode: z.unknown().optional(),
});
const errorBodySchema = z.union([
  z.object({ error: errorFrameSchema }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  errorFrameSchema.transform(({ message }) => message),
]);

function messageIn(body: string): string | undefined {
  try {
    return errorBodySchema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** Providers echo parts of the request in their errors, and a shared route's errors reach every member. */
function withoutKey(detail: string, apiKey: string | undefined): string {
  return storable((apiKey ? detail.replaceAll(apiKey, "[key]") : detail).slice(0, longestDetail));
}

export function refusalError(refusal: Refusal, apiKey: string | undefined, now: Date): ModelError {
  const { status, body } = refusal;
  const redirects = status >= 300 && status < 400;
  const code = redirects ? "MODEL_NOT_FOUND" : codeOf(refusal);
  const error = new ModelError(
    code,
    redirects ? because("redirects") : withoutKey(messageIn(body) ?? `HTTP ${status}`, apiKey),
  );
  // A gateway that gives up leaves the model working.
  error.turnedAway = status >= 300 && status !== 504 && status !== 524;
  const passing = status === 408 || status === 409 || status >= 500;
  if (code === "MODEL_RATE_LIMITED" || (code === "MODEL_FAILED" && passing)) {
    error.retry = { afterMs: waitAskedFor(refusal, now) };
  }
  return error;
}

/** Gives a type to whatever the SDK, the network or a frame in the stream reported. */
export function toModelError(error: unknown, apiKey: string | undefined, now: Date): WayfolkError {
  let root = error;
  while (root instanceof Error && !(root instanceof WayfolkError) && root.cause) root = root.cause;
  if (root instanceof WayfolkError) return root;

  if (APICallError.isInstance(error) && error.statusCode && error.statusCode >= 300) {
    const refusal = {
      status: error.statusCode,
      body: error.responseBody ?? "",
      headers: error.responseHeaders,
    };
    return refusalError(refusal, apiKey, now);
  }
  if (InvalidResponseDataError.isInstance(error)) return new ModelError("MODEL_STREAM_CUT");
  if (TypeValidationError.isInstance(error)) {
    const message = messageIn(JSON.stringify(error.value));
    return message
      ? new ModelError("MODEL_FAILED", withoutKey(message, apiKey))
      : new ModelError("MODEL_BAD_FRAME");
  }
  if (JSONParseError.isInstance(error) || root instanceof SyntaxError)
    return new ModelError("MODEL_BAD_FRAME");
  // A network failure comes wrapped. A bare error is the SDK giving up on what it read.
  if (root instanceof Error && root === error) return new ModelError("MODEL_BAD_FRAME");
  if (root instanceof Error) {
    const code = "code" in root ? String(root.code) : "";
    // Node leaves the message empty when every address of a host refused.
    const unreachable = new ModelError("MODEL_UNREACHABLE", withoutKey(root.message || code, apiKey));
    unreachable.turnedAway = !["UND_ERR_SOCKET", "ECONNRESET"].includes(code);
    return unreachable;
  }
  const frame = errorFrameSchema.safeParse(error).data;
  if (!frame) return new ModelError("MODEL_BAD_FRAME");
  const status = Number(frame.statusCode ?? frame.code) || 200;
  return refusalError({ status, body: JSON.stringify(frame) }, apiKey, now);
}
