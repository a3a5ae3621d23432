import { notFound } from "next/navigation";
import { LorebookScreen } from "#components/lore/lorebook-screen.tsx";
import { idSchema } from "#contracts/text.ts";

export default async function LorebookPage({ params }: { params: Promise<{ id: string }> }) {
  const bookId = idSchema.safeParse((await params).id).data ?? notFound();
  return <LorebookScreen key={bookId} bookId={bookId} />;
}
