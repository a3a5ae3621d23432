import type { MemoryRecord } from "#cognition";
import type { GrowthContract } from "#contracts/growth.ts";
import type { SoulText } from "#contracts/soul.ts";
import { type ReviewEvent, readReview, readReviewJson, reviewJsonSchema } from "../brain/apml/review.ts";
import type { RuntimeDeps } from "../deps.ts";
import { askInBackground, type Errand } from "../generation/ask-in-background.ts";
import type { Route } from "../models/model-call.ts";
import { reviewPrompt } from "./prompt.ts";

export interface Reading {
  soul: SoulText;
  contract: GrowthContract;
  evidence: MemoryRecord[];
}

/** Has the model write one `<canonical-review>`, or the same as JSON where the route cannot write a sidecar either. */
export async function askReview(
  deps: RuntimeDeps,
  errand: Errand,
  route: Route,
  { soul, contract, evidence }: Reading,
  signal: AbortSignal,
): Promise<ReviewEvent> {
  const request = { prompt: reviewPrompt(soul, contract, evidence, route.sidecarMode), sampler: {}, signal };
  if (route.sidecarMode === "separate") {
    const jsonSchema = reviewJsonSchema(contract.traits);
    return readReviewJson(await askInBackground(deps, errand, route, { ...request, jsonSchema }));
  }
  const events: ReviewEvent[] = [];
  await askInBackground(deps, errand, route, { ...request, readRoot: readReview }, (event) => {
    if (event.type === "review" || event.type === "rejected") events.push(event);
  });
  return (
    events.find(({ type }) => type === "rejected") ?? events[0] ?? { type: "rejected", reason: "no root" }
  );
}
