import { FolderUp, Upload } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ComponentProps, useRef } from "react";
import { Button } from "../ui/button.tsx";
import { requestImport } from "./import-request.ts";

type ImportButtonProps = ComponentProps<typeof Button> & {
  /** The agent that chats and lorebooks go to. */
  agentHandle?: string;
  /** Asks for a whole folder instead of files. */
  folder?: boolean;
};

export function ImportButton({ agentHandle, folder, children, ...rest }: ImportButtonProps) {
  const t = useTranslations("transfer");
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        look="secondary"
        icon={folder ? FolderUp : Upload}
        onClick={() => input.current?.click()}
        {...rest}
      >
        {children ?? t(folder ? "importFolder" : "import")}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          requestImport({ picked: [...(target.files ?? [])], agentHandle });
          target.value = "";
        }}
      />
    </>
  );
}
