import { CopyButton } from "../ui/copy-button.tsx";
import { TextField } from "../ui/field.tsx";

/** A secret that the server will not show again. */
export function ShownOnce({ label, hint, secret }: { label: string; hint: string; secret: string }) {
  return (
    <div className="animate-arrive rounded-2xl border border-accent bg-card p-4">
      <TextField
        label={label}
        hint={hint}
        value={secret}
        readOnly
        autoFocus
        onFocus={(event) => event.target.select()}
        action={<CopyButton text={secret} />}
      />
    </div>
  );
}
