import { redirect } from "next/navigation";
import { requireAccount, serverApi } from "./server-api.ts";

/** Picks up where the visitor left off. */
export default async function Home() {
  await requireAccount();
  const { conversations } = await (await serverApi()).chat.list({});
  redirect(conversations[0] ? `/chat/${conversations[0].id}` : "/welcome");
}
