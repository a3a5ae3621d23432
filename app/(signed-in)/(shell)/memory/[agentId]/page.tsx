import { notFound } from "next/navigation";
import { getLocale } from "next-intl/server";
import { MemoryScreen } from "#components/memory/memory-screen.tsx";
import { idSchema } from "#contracts/text.ts";
import { serverApi } from "../../../../server-api.ts";

interface MemoryPageProps {
  params: Promise<{ agentId: string }>;
  searchParams: Promise<{ record?: string; in?: string }>;
}

export default async function MemoryPage({ params, searchParams }: MemoryPageProps) {
  const [given, query, locale, api] = await Promise.all([params, searchParams, getLocale(), serverApi()]);
  const id = idSchema.safeParse(given.agentId).data ?? notFound();
  const name = (await api.memory.agentName({ agentId: id, locale })) ?? notFound();
  const start = {
    recordId: idSchema.safeParse(query.record).data,
    conversationId: idSchema.safeParse(query.in).data,
  };
  return <MemoryScreen key={JSON.stringify([id, start])} agent={{ id, name }} start={start} />;
}
