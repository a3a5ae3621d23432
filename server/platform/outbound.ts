import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector, type Dispatcher, fetch as undiciFetch } from "undici";
import { WayfolkError } from "#contracts/errors.ts";

export interface Outbound {
  /** For addresses that an admin chose. */
  trusted: typeof fetch;
  /** For addresses that anyone else chose: it connects to public addresses only. */
  guarded: typeof fetch;
  close(): Promise<void>;
}

function isPublic(address: string): boolean {
  return ipaddr.process(address).range() === "unicast";
}

const lookUpPublic: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }, (error, addresses) => {
    const refused = !error && !addresses.every(({ address }) => isPublic(address));
    callback(refused ? new WayfolkError("ADDRESS_NOT_ALLOWED") : error, addresses);
  });
};

/** The check is made on the address being dialled, so neither DNS nor a redirect can slip past it. */
function connectPublic(): buildConnector.connector {
  // Choosing the family automatically makes Node ask the lookup for all addresses.
  const connect = buildConnector({ lookup: lookUpPublic, autoSelectFamily: true });
  return (target, callback) => {
    if (isIP(target.hostname) && !isPublic(target.hostname)) {
      callback(new WayfolkError("ADDRESS_NOT_ALLOWED"), null);
    } else connect(target, callback);
  };
}

/**
 * A web stream that fails throws away what it has received but not yet handed over. Ending a broken event stream
 * instead keeps those last words, and its reader still sees that the closing event never came.
 */
const endBrokenEventStreams: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) => {
  let streaming = false;
  return dispatch(options, {
    onRequestStart: (...event) => handler.onRequestStart?.(...event),
    onResponseStart(controller, status, headers, message) {
      streaming = String(headers["content-type"]).includes("text/event-stream");
      handler.onResponseStart?.(controller, status, headers, message);
    },
    onResponseData: (...event) => handler.onResponseData?.(...event),
    onResponseEnd: (...event) => handler.onResponseEnd?.(...event),
    onResponseError(controller, error) {
      if (streaming && !controller.aborted) handler.onResponseEnd?.(controller, {});
      else handler.onResponseError?.(controller, error);
    },
  });
};

export function openOutbound(): Outbound {
  // Each caller has its own deadlines, and a local model may think for longer than undici's five minutes.
  const patience = { headersTimeout: 0, bodyTimeout: 0 };
  const trusted = new Agent(patience);
  const guarded = new Agent({ ...patience, connect: connectPublic() });
  const through = (agent: Agent) => {
    const dispatcher = agent.compose(endBrokenEventStreams);
    return ((url: string, init: object) =>
      undiciFetch(url, { ...init, dispatcher })) as unknown as typeof fetch;
  };
  return {
    trusted: through(trusted),
    guarded: through(guarded),
    async close() {
      await Promise.all([trusted.destroy(), guarded.destroy()]);
    },
  };
}
