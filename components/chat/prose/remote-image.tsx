import { ImageIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "../../ui/button.tsx";

/** Loads only on a click, because fetching a picture tells its host who is reading, and its address can carry text. */
export function RemoteImage({ src, alt }: { src: string; alt: string }) {
  const t = useTranslations("chat");
  const [allowed, setAllowed] = useState(false);
  if (allowed)
    return <img src={src} alt={alt} referrerPolicy="no-referrer" className="max-h-96 rounded-xl" />;
  return (
    <Button look="secondary" small icon={ImageIcon} className="max-w-full" onClick={() => setAllowed(true)}>
      {t("showPicture", { host: /\/\/(?:[^/@]*@)?([^/?#]*)/.exec(src)?.[1] ?? "" })}
    </Button>
  );
}
