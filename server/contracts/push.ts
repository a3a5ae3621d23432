import * as z from "zod";

const base64url = (characters: number) => z.string().regex(new RegExp(`^[\\w-]{${characters}}={0,2}$`));

/** A browser's `PushSubscription`, as its `toJSON` gives it. */
export const subscriptionSchema = z.object({
  endpoint: z
    .url({ protocol: /^https$/, error: "must be an https:// address" })
    .max(2048)
    .regex(/^https:\/\/[^/@]+\/[!-~]*$/, "must be a plain address with no password"),
  keys: z.object({ p256dh: base64url(87), auth: base64url(22) }),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

/** What `public/service-worker.js` is sent. */
export interface PushPayload {
  title: string;
  body: string;
  /** The conversation's link. */
  path: string;
}
