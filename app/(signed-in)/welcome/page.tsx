import { getLocale } from "next-intl/server";
import { Welcome } from "#components/entry/welcome.tsx";
import { requireAccount, serverApi } from "../../server-api.ts";

export default async function Page() {
  await requireAccount();
  const api = await serverApi();
  const [host] = await api.agents.list({ locale: await getLocale(), order: "oldest", limit: 1 });
  return <Welcome host={host} />;
}
