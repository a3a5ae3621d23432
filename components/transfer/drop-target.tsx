import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { type ImportRequest, requestImport } from "./import-request.ts";

const ImportPanel = dynamic(() => import("./import-panel.tsx").then((module) => module.ImportPanel));

/** Takes files dropped anywhere on the page. All that imports them is loaded with the first one. */
export function DropTarget() {
  const t = useTranslations("transfer");
  const [hovering, setHovering] = useState(false);
  const [requests, setRequests] = useState<ImportRequest[]>([]);

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(
      type: Type,
      listener: (event: WindowEventMap[Type]) => void,
    ) => addEventListener(type, listener, { signal: listening.signal });
    // A picture that is dragged within the page counts as a file too.
    let fromPage = false;
    /** Leaves alone what a field under the pointer has taken for itself. */
    function accept(event: DragEvent): boolean {
      if (fromPage || event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return false;
      event.preventDefault();
      return true;
    }
    on("dragstart", () => (fromPage = true));
    on("dragend", () => (fromPage = false));
    on("dragover", (event) => setHovering(accept(event)));
    on("dragleave", ({ relatedTarget }) => relatedTarget || setHovering(false));
    on("drop", (event) => {
      setHovering(false);
      const items = accept(event) ? [...(event.dataTransfer?.items ?? [])] : [];
      requestImport({ picked: items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []) });
    });
    on("wayfolk-import", ({ detail }) => setRequests((earlier) => [...earlier, detail]));
    return () => listening.abort();
  }, []);

  return (
    <>
      {hovering && (
        <div className="pointer-events-none fixed inset-0 z-30 grid place-items-center bg-scrim p-6">
          <p className="rounded-3xl border-2 border-accent border-dashed bg-paper px-10 py-12 text-center">
            <span className="block font-serif text-2xl">{t("dropTitle")}</span>
            <span className="text-muted">{t("dropHint")}</span>
          </p>
        </div>
      )}
      {requests.length > 0 && <ImportPanel requests={requests} onClose={() => setRequests([])} />}
    </>
  );
}
