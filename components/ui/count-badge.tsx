/** `label` says what is counted, with the number, to screen readers. */
export function CountBadge({ count, label }: { count: number; label: string }) {
  return (
    <span className="relative ms-auto min-w-5 shrink-0 rounded-full bg-accent px-1.5 text-center font-medium text-on-accent text-xs leading-5">
      <span aria-hidden>{count > 99 ? "99+" : count}</span>
      <span className="sr-only">{label}</span>
    </span>
  );
}
