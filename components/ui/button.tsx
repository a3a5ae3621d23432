import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const looks = {
  primary: "bg-accent text-on-accent hover:opacity-90",
  secondary: "border border-edge bg-card hover:bg-shelf",
  quiet: "text-muted hover:bg-ink/5 hover:text-ink",
  danger: "bg-danger text-on-accent hover:opacity-90",
};

interface Style {
  look?: keyof typeof looks;
  small?: boolean;
}

const base = "inline-flex shrink-0 items-center justify-center rounded-full transition disabled:opacity-50";

function classesFor({ look = "primary", small }: Style, className?: string): string {
  const size = small ? "min-h-8 gap-1.5 px-3 text-sm" : "min-h-11 gap-2 px-5";
  return clsx(base, "font-medium", size, looks[look], className);
}

type ButtonProps = ComponentProps<"button"> & Style & { icon?: LucideIcon; busy?: boolean };

export function Button({
  look,
  small,
  icon: Icon,
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={classesFor({ look, small }, className)}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon className="size-4" />}
      {children}
    </button>
  );
}

/** Loads its page afresh. These are few and seldom followed, and `next/link` would weigh on every page. */
export function ButtonLink({ look, small, className, ...rest }: ComponentProps<"a"> & Style) {
  return <a className={classesFor({ look, small }, className)} {...rest} />;
}

type IconButtonProps = ComponentProps<"button"> & Style & { icon: LucideIcon; label: string };

export function IconButton({
  look = "quiet",
  small,
  icon: Icon,
  label,
  className,
  ...rest
}: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(base, small ? "size-8" : "size-10", looks[look], className)}
      {...rest}
    >
      <Icon className={small ? "size-4" : "size-5"} />
    </button>
  );
}

export function Spinner() {
  return <LoaderCircle className="size-4 shrink-0 animate-spin" />;
}
