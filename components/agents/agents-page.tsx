import dynamic from "next/dynamic";
import { usePathname } from "next/navigation";
import { Activity } from "react";
import { Gallery } from "./gallery.tsx";

// They start from unsaved text in this browser's storage, which a server cannot render.
const AgentEditor = dynamic(() => import("./editor/agent-editor.tsx").then((module) => module.AgentEditor), {
  ssr: false,
  loading: () => null,
});
const NewAgent = dynamic(() => import("./editor/new-agent.tsx").then((module) => module.NewAgent), {
  ssr: false,
  loading: () => null,
});

export function AgentsPage() {
  const handle = usePathname().split("/")[2];
  return (
    <>
      {/* Hidden rather than gone, so that coming back finds the same search and place. */}
      <Activity mode={handle ? "hidden" : "visible"}>
        <Gallery />
      </Activity>
      {handle === "new" ? <NewAgent /> : handle && <AgentEditor key={handle} handle={handle} />}
    </>
  );
}
