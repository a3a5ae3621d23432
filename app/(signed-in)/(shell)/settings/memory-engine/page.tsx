import { redirect } from "next/navigation";
import { MemoryEngineSettings } from "#components/memory-engine/memory-engine-settings.tsx";
import { requireAccount } from "../../../../server-api.ts";

export default async function MemoryEnginePage() {
  if ((await requireAccount()).role !== "admin") redirect("/settings");
  return <MemoryEngineSettings />;
}
