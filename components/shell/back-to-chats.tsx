import { ChevronLeft } from "lucide-react";
import { useTranslations } from "next-intl";
import { IconButton } from "../ui/button.tsx";
import { useNavigate } from "./navigation.tsx";

/** For phones, where the list is a page of its own. */
export function BackToChats() {
  const t = useTranslations("shell");
  const navigate = useNavigate();
  return (
    <span className="-ms-2 flex md:hidden">
      <IconButton icon={ChevronLeft} label={t("chats")} onClick={() => navigate("/chat")} />
    </span>
  );
}
