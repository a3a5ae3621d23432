/** A small cloth-bound book in a colour of its own, with its initial on the cover. */
export function BookSpine({ id, name }: { id: string; name: string }) {
  const hue = Number.parseInt(id.slice(-4), 16) % 360;
  return (
    <span
      aria-hidden
      className="grid h-13 w-10 shrink-0 place-items-center rounded-s-sm rounded-e-lg border-s-4 font-serif text-lg shadow-sm"
      style={{
        color: "#fffdf9",
        background: `oklch(0.48 0.09 ${hue})`,
        borderColor: `oklch(0.38 0.08 ${hue})`,
      }}
    >
      {[...name][0]}
    </span>
  );
}
