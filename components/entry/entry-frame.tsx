import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Wordmark } from "../ui/wordmark.tsx";
import { LanguageSwitch } from "./language-switch.tsx";

const steps = ["account", "model", "meet"] as const;

interface EntryFrameProps {
  title: string;
  lead: string;
  /** Where the first run has got to. */
  step?: (typeof steps)[number];
  children?: ReactNode;
}

/** The page around everything that comes before the first chat. */
export function EntryFrame({ title, lead, step, children }: EntryFrameProps) {
  const t = useTranslations("entry");
  const signedIn = step === "model" || step === "meet";
  return (
    <div className="min-h-dvh lg:grid lg:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]">
      <img
        src="/art/port-latterly.svg"
        alt=""
        className="h-36 w-full object-cover lg:sticky lg:top-0 lg:h-dvh"
      />
      <main className="mx-auto flex w-full max-w-lg flex-col gap-8 px-5 py-6 lg:py-10">
        <div className="flex items-center justify-between">
          <Wordmark />
          {!signedIn && <LanguageSwitch />}
        </div>
        <div className="my-auto space-y-6 pb-10">
          {step && (
            <ol aria-label={t("progress")} className="grid grid-cols-3 gap-2 text-xs">
              {steps.map((each, index) => (
                <li
                  key={each}
                  aria-current={each === step ? "step" : undefined}
                  className={clsx(
                    "border-t-3 pt-2",
                    index <= steps.indexOf(step) && "border-accent",
                    each === step ? "font-medium" : "text-muted",
                  )}
                >
                  {t(`steps.${each}`)}
                </li>
              ))}
            </ol>
          )}
          <div className="space-y-2">
            <h1 className="font-serif text-3xl sm:text-4xl">{title}</h1>
            <p className="text-muted">{lead}</p>
          </div>
          {children}
        </div>
      </main>
    </div>
  );
}
