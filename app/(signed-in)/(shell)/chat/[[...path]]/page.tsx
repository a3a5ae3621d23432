import { MainView } from "#components/shell/main-view.tsx";
import { serverApi } from "../../../../server-api.ts";

export default async function Page({ params }: { params: Promise<{ path?: string[] }> }) {
  const conversationId = (await params).path?.[0];
  const api = await serverApi();
  // Only a head start. If this fails the page asks again itself, and can then say what is wrong.
  const thread = conversationId ? await api.chat.thread({ conversationId }).catch(() => null) : null;
  return <MainView thread={thread} />;
}
