import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "../ui/button.tsx";
import { Select } from "../ui/field.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import type { LibraryFilter } from "./use-library.ts";

const tagsAtFirst = 8;

interface GalleryFiltersProps {
  filter: LibraryFilter;
  onChange(filter: LibraryFilter): void;
  commonTags: string[];
}

export function GalleryFilters({ filter, onChange, commonTags }: GalleryFiltersProps) {
  const t = useTranslations("gallery");
  const [allTags, setAllTags] = useState(false);
  const chosen = filter.tags;
  const offered = [...new Set([...(allTags ? commonTags : commonTags.slice(0, tagsAtFirst)), ...chosen])];
  const toggle = (tag: string) =>
    onChange({
      ...filter,
      tags: chosen.includes(tag) ? chosen.filter((other) => other !== tag) : [...chosen, tag],
    });
  return (
    <div className="space-y-3">
      <div className="grid grid-cols-2 gap-2 lg:grid-cols-[1fr_10rem_10rem]">
        <SearchBox
          label={t("search")}
          className="max-lg:col-span-2"
          value={filter.words}
          onChange={(words) => onChange({ ...filter, words })}
        />
        <Select<"all" | "mine" | "shared">
          aria-label={t("scope")}
          value={filter.scope ?? "all"}
          options={(["all", "mine", "shared"] as const).map((scope) => [scope, t(`scopes.${scope}`)])}
          onChange={(scope) => onChange({ ...filter, scope: scope === "all" ? undefined : scope })}
        />
        <Select
          aria-label={t("order")}
          value={filter.order}
          options={(["newest", "oldest", "name"] as const).map((order) => [order, t(`orders.${order}`)])}
          onChange={(order) => onChange({ ...filter, order })}
        />
      </div>
      {offered.length > 0 && (
        <fieldset aria-label={t("tags")} className="flex min-w-0 flex-wrap gap-1.5">
          {offered.map((tag) => (
            <button
              key={tag}
              type="button"
              aria-pressed={chosen.includes(tag)}
              onClick={() => toggle(tag)}
              className="min-h-8 max-w-48 truncate rounded-full bg-tint px-3 text-sm aria-pressed:bg-accent aria-pressed:text-on-accent"
            >
              {tag}
            </button>
          ))}
          {commonTags.length > tagsAtFirst && (
            <Button look="quiet" small aria-expanded={allTags} onClick={() => setAllTags(!allTags)}>
              {t(allTags ? "fewerTags" : "moreTags")}
            </Button>
          )}
        </fieldset>
      )}
    </div>
  );
}
