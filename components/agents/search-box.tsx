import { useTranslations } from "next-intl";
import { Input } from "../ui/field.tsx";

interface SearchBoxProps {
  words: string;
  onChange(words: string): void;
  className?: string;
}

export function SearchBox({ words, onChange, className }: SearchBoxProps) {
  const t = useTranslations("gallery");
  return (
    <Input
      type="search"
      aria-label={t("search")}
      placeholder={t("search")}
      maxLength={200}
      className={className}
      value={words}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
