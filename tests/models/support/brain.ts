import { openOutbound } from "#platform";
import { think } from "../../../server/runtime/brain/think.ts";
import { manualClock } from "../../support/manual-clock.ts";
import { routeSettings } from "../../support/route-settings.ts";
import { startScriptedModel } from "../../support/scripted-model.ts";

export const apiKey = "sk-test-0123456789";

const prompt = {
  system: "You keep an inn.",
  turns: [
    { speaker: "user", text: "Hello" },
    { speaker: "agent", text: "Welcome" },
    { speaker: "user", text: "A room?" },
  ],
};

/** The Brain's way to a model, over real HTTP and with no database. */
export async function startBrain() {
  const model = await startScriptedModel();
  const clock = manualClock();
  const outbound = openOutbound();

  /** `heard` fills as the model speaks. `result` is all of it, with the finish or the error. */
  function ask(settings = {}, request = {}) {
    const route = { ...routeSettings(model.url), id: "test", apiKey, trusted: true, ...settings };
    const heard = { text: "", reasoning: "" };
    const signal = new AbortController().signal;
    const result = think(
      { clock, outbound },
      route,
      { prompt, signal, prepaid: true, ...request },
      (event) => {
        if ("text" in event) heard[event.type] += event.text;
        else Object.assign(heard, { [event.type]: event.status ?? true });
      },
    ).then(
      (finish) => ({ ...heard, ...finish }),
      ({ code, detail }) => ({ ...heard, code, detail }),
    );
    return { heard, result };
  }

  return { model, clock, ask, close: () => Promise.all([outbound.close(), model.close()]) };
}
