import type { ApmlEvent } from "./apml/apml-parser.ts";

/** Collects a model's prose, for a call whose answer is wanted whole. */
export function gatherAnswer() {
  const answer = {
    text: "",
    hear(event: ApmlEvent): void {
      if (event.type === "text") answer.text += event.text;
      if (event.type === "text-was-reasoning") answer.text = "";
    },
  };
  return answer;
}
