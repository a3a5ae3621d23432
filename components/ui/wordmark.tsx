export function Wordmark() {
  return (
    <span className="flex items-center gap-2.5 font-medium font-serif text-xl">
      <img src="/icon.svg" alt="" className="size-7" />
      Wayfolk
    </span>
  );
}
