import type { JsonObject } from "../documents/json-object.ts";
import type { Row, Swipe } from "./row.ts";

const extraOf = (kept: JsonObject | undefined) => kept?.extra as JsonObject | undefined;
const unlessSame = <Value>(value: Value, other: Value) => (value === other ? undefined : value);

export function writeRow({ swipes, chosen }: Row): JsonObject {
  const infoOf = (swipe: Swipe) => ({
    send_date: swipe.sentAt,
    ...swipe.kept.info,
    // What its line held would go with the choice of another swipe.
    extra: writeExtra(swipe, chosen, {
      ...(swipe !== chosen && extraOf(swipe.kept.line)),
      ...extraOf(swipe.kept.info),
    }),
  });
  return {
    name: chosen.name,
    is_user: chosen.isUser,
    is_system: chosen.hidden,
    send_date: chosen.sentAt,
    mes: chosen.text,
    ...(chosen.kept.line ?? swipes.find(({ kept }) => kept.line)?.kept.line),
    extra: writeExtra({ ...chosen, after: [] }, chosen, extraOf(chosen.kept.line ?? chosen.kept.info)),
    ...((swipes.length > 1 || chosen.after.length > 0 || chosen.kept.info) && {
      swipe_id: swipes.indexOf(chosen),
      swipes: swipes.map(({ text }) => text),
      swipe_info: swipes.map(infoOf),
    }),
  };
}

function writeExtra(swipe: Swipe, chosen: Swipe, kept: JsonObject | undefined): JsonObject {
  const after = swipe.after.map((row) => ({ follows: row.follows, line: writeRow(row) }));
  const wayfolk = {
    ...swipe.marks,
    name: unlessSame(swipe.name, chosen.name),
    isUser: unlessSame(swipe.isUser, chosen.isUser),
    hidden: unlessSame(swipe.hidden, chosen.hidden),
    after: after.length > 0 ? after : undefined,
  };
  return {
    ...kept,
    ...(swipe.reasoning && { reasoning: swipe.reasoning }),
    ...(Object.values(wayfolk).some((value) => value !== undefined) && { wayfolk }),
  };
}
