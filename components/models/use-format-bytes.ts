import { useFormatter } from "next-intl";

export function useFormatBytes(): (bytes: number) => string {
  const format = useFormatter();
  return (bytes) =>
    bytes >= 1e9
      ? format.number(bytes / 1e9, { style: "unit", unit: "gigabyte", maximumFractionDigits: 1 })
      : format.number(bytes / 1e6, { style: "unit", unit: "megabyte", maximumFractionDigits: 0 });
}
