import { XmlElement, XmlText } from "@rgrove/parse-xml";
import * as z from "zod";
import { type GrowthTrait, growthTraits } from "#contracts/growth.ts";
import { textSchema } from "#contracts/text.ts";
import { contentOf, hasAttributes, parseRoot } from "./parse-root.ts";

const sentence = textSchema.trim().max(2000).default("");
const changeSchema = z.strictObject({
  trait: z.enum(growthTraits),
  /** The numbers of the memories that were shown. */
  evidence: z.array(z.int().min(1)).min(1).max(20),
  add: sentence,
  drop: sentence,
});
export type ProposedChange = z.infer<typeof changeSchema>;

const reviewSchema = z.strictObject({
  changes: z.array(changeSchema).refine((all) => new Set(all.map(({ trait }) => trait)).size === all.length),
});

export type ReviewEvent =
  { type: "review"; changes: ProposedChange[] } | { type: "rejected"; reason: string };

const rejected = (reason: string): ReviewEvent => ({ type: "rejected", reason });

function readFields(fields: unknown): ReviewEvent {
  const { data } = reviewSchema.safeParse(fields);
  return data ? { type: "review", ...data } : rejected("unknown or missing review value");
}

/** Null for anything but a `change` with its own attributes and each of its elements at most once. */
function fieldsOfChange(node: XmlElement["children"][number]): object | null {
  if (!(node instanceof XmlElement) || node.name !== "change") return null;
  const { trait, evidence = "", ...unknown } = node.attributes;
  if (Object.keys(unknown).length > 0) return null;
  const fields = new Map<string, unknown>([
    ["trait", trait],
    [
      "evidence",
      evidence
        .trim()
        .split(/[\s,]+/)
        .map(Number),
    ],
  ]);
  for (const part of contentOf(node)) {
    if (!(part instanceof XmlElement) || fields.has(part.name) || hasAttributes(part)) return null;
    if (!part.children.every((child) => child instanceof XmlText)) return null;
    fields.set(part.name, part.text);
  }
  return Object.fromEntries(fields);
}

/** Reads one whole `<canonical-review>`. Anything unknown in it rejects all of it. */
export function readReview(xml: string): ReviewEvent[] {
  const content = parseRoot(xml, "canonical-review", "not a review");
  return [
    typeof content === "string" ? rejected(content) : readFields({ changes: content.map(fieldsOfChange) }),
  ];
}

export function readReviewJson(answer: string): ReviewEvent {
  try {
    return readFields(JSON.parse(answer));
  } catch {
    return rejected("not JSON");
  }
}

export function reviewJsonSchema(traits: GrowthTrait[]): object {
  const change = z.strictObject({
    trait: z.enum(traits),
    evidence: z.array(z.int()).min(1).max(4),
    add: z.string().max(200),
    drop: z.string().max(200),
  });
  const { $schema: _, ...schema } = z.toJSONSchema(
    z.strictObject({ changes: z.array(change).max(traits.length) }),
  );
  return schema;
}
