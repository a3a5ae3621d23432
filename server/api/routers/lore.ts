import * as z from "zod";
import { editSchema } from "#contracts/edit.ts";
import { limits } from "#contracts/limits.ts";
import { locales } from "#contracts/locale.ts";
import { lorebookFieldsSchema, loreEntrySchema } from "#contracts/lore.ts";
import { idSchema, labelSchema, textSchema } from "#contracts/text.ts";
import { router, sessionProcedure } from "../trpc.ts";

const aBook = z.object({ bookId: idSchema });
const anEntry = aBook.extend({ entryId: idSchema });

export const loreRouter = router({
  list: sessionProcedure.query(({ ctx }) => ctx.runtime.lore.list(ctx.account)),

  book: sessionProcedure
    .input(aBook)
    .query(({ ctx, input }) => ctx.runtime.lore.describe(ctx.account, input.bookId)),

  create: sessionProcedure
    .input(z.object({ name: labelSchema }))
    .mutation(({ ctx, input }) => ctx.runtime.lore.create(ctx.account, input.name)),

  edit: sessionProcedure
    .input(editSchema(lorebookFieldsSchema).extend(aBook.shape))
    .mutation(({ ctx, input }) => ctx.runtime.lore.edit(ctx.account, input.bookId, input)),

  delete: sessionProcedure
    .input(aBook)
    .mutation(({ ctx, input }) => ctx.runtime.lore.delete(ctx.account, input.bookId)),

  restore: sessionProcedure
    .input(aBook)
    .mutation(({ ctx, input }) => ctx.runtime.lore.restore(ctx.account, input.bookId)),

  setLink: sessionProcedure
    .input(aBook.extend({ agentId: idSchema, linked: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.runtime.lore.setLink(ctx.account, input)),

  entries: sessionProcedure
    .input(
      aBook.extend({
        search: textSchema.trim().max(200).default(""),
        page: z.int().min(0).max(limits.loreEntries).default(0),
      }),
    )
    .query(({ ctx, input }) => ctx.runtime.lore.pageEntries(ctx.account, input)),

  entry: sessionProcedure
    .input(anEntry)
    .query(({ ctx, input }) => ctx.runtime.lore.readEntry(ctx.account, input)),

  addEntry: sessionProcedure
    .input(aBook.extend({ entry: loreEntrySchema.prefault({}) }))
    .mutation(({ ctx, input }) => ctx.runtime.lore.addEntry(ctx.account, input.bookId, input.entry)),

  editEntry: sessionProcedure
    .input(editSchema(loreEntrySchema).extend(anEntry.shape))
    .mutation(({ ctx, input }) => ctx.runtime.lore.editEntry(ctx.account, input, input)),

  duplicateEntry: sessionProcedure
    .input(anEntry)
    .mutation(({ ctx, input }) => ctx.runtime.lore.duplicateEntry(ctx.account, input)),

  deleteEntry: sessionProcedure
    .input(anEntry)
    .mutation(({ ctx, input }) => ctx.runtime.lore.deleteEntry(ctx.account, input)),

  restoreEntry: sessionProcedure
    .input(anEntry)
    .mutation(({ ctx, input }) => ctx.runtime.lore.restoreEntry(ctx.account, input)),

  slowKeys: sessionProcedure
    .input(aBook)
    .query(({ ctx, input }) => ctx.runtime.lore.listSlowKeys(ctx.account, input.bookId)),

  // A mutation, because its text may be longer than an address, and each call draws afresh.
  test: sessionProcedure
    .input(
      aBook.extend({
        text: textSchema.max(limits.messageCharacters),
        chatLength: z.int().min(1).default(2),
        locale: z.enum(locales).default("en"),
      }),
    )
    .mutation(({ ctx, input }) => ctx.runtime.lore.test(ctx.account, input)),
});
