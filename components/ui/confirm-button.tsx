import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";

interface ConfirmButtonProps {
  label: string;
  question: string;
  consequence: string;
  onConfirm(): void;
}

/** For what cannot be undone. */
export function ConfirmButton({ label, question, consequence, onConfirm }: ConfirmButtonProps) {
  const t = useTranslations("common");
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button look="quiet" small onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <Dialog title={question} onClose={close}>
          <p className="text-muted">{consequence}</p>
          <div className="mt-6 flex justify-end gap-2">
            <Button look="secondary" onClick={close}>
              {t("cancel")}
            </Button>
            <Button
              look="danger"
              onClick={() => {
                close();
                onConfirm();
              }}
            >
              {label}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
