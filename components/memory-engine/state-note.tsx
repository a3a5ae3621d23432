import clsx from "clsx";
import { CircleCheck, Info } from "lucide-react";
import { Spinner } from "../ui/button.tsx";
import { ProgressBar } from "../ui/progress-bar.tsx";

interface StateNoteProps {
  tone: "well" | "working" | "plain";
  title: string;
  detail?: string;
  progress?: { done: number; total: number };
}

const icons = {
  well: <CircleCheck className="size-4 text-success" />,
  working: <Spinner />,
  plain: <Info className="size-4 text-muted" />,
};

export function StateNote({ tone, title, detail, progress }: StateNoteProps) {
  return (
    <div
      className={clsx(
        "flex gap-2.5 rounded-2xl p-3.5 text-sm",
        tone === "well" ? "bg-success-tint" : "border bg-card",
      )}
    >
      <span className="mt-0.5 shrink-0">{icons[tone]}</span>
      <div className="min-w-0 flex-1 space-y-1.5">
        {/* Only the title is announced, since the counts change every few seconds. */}
        <p role="status" className="font-medium">
          {title}
        </p>
        {progress && <ProgressBar label={title} {...progress} />}
        {detail && <p className="wrap-anywhere text-muted tabular-nums">{detail}</p>}
      </div>
    </div>
  );
}
