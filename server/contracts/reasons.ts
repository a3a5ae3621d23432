import type { Detail } from "./errors.ts";

/** What can be said of an error beyond its code. Each language but English words these under `reasons`. */
export const reasons = {
  // Things that are not there
  messageDeleted: "That message was deleted.",
  noPersona: "There is no such persona.",
  noLorebook: "There is no such lorebook.",
  noEntry: "There is no such entry.",
  noModel: "There is no such model.",
  noAgent: 'There is no agent "{name}".',
  noVersion: "There is no version {version} of this Soul.",

  // Chats and agents
  notYourMessage: "Only your own message can be sent again.",
  agentSpokeLast: "The agent spoke last.",
  notAReply: "Only a reply can be retried.",
  notLastReply: "Only the last reply can be continued.",
  macrosLeaveNothing: "Its macros leave nothing of the message.",
  macrosTooLong: "Its macros make the message too long.",
  macroTooLarge: "A macro expands to too much text.",
  promptTooLong:
    "The Soul, the notes and the newest message alone take about {tokens} tokens, and the context holds {contextTokens}.",
  alwaysShared: "The instance's own agents are always shared.",
  soulTooLarge: "A Soul may hold {size} MiB of text.",
  portraitTooLarge: "A portrait may be {size} MiB.",
  notAPicture: "A portrait must be a PNG, JPEG, WebP, GIF or AVIF picture.",
  tooManyPixels: "The picture has more than {millions} million pixels.",
  pictureDamaged: "The picture is damaged.",
  tooManyEntries: "A lorebook holds at most {most} entries.",

  // Memory
  episodeIsVerbatim: "This is what was said, word for word. Edit the message instead.",
  worldRecordIsFixed: "What a world knows can be forgotten, but not pinned or corrected.",
  notShareable: "Only a fact from a companion chat can be shared.",
  inNoWorld: "This agent is in no world.",
  messageWithheld: "A moderator has withheld this message.",

  // Actions and growth
  scopeNeeded: "It needs the scope {scope}.",
  mostPending: "At most {most} may wait at once.",
  worldKnows: "The world has been told already.",
  growthOff: "No trait may change.",
  traitFixed: "That trait may not change.",
  traitMoved: "The trait no longer reads as it did.",
  growsTooFar: "One step may change at most {words} words.",
  growsTooSoon: "The Soul has grown within the last {days} days.",
  privateEvidence: "The agent is shared, so it cannot grow from private memories.",
  notEvidence: "It rests on a memory that the agent cannot grow from.",

  // Life
  inThePast: "That time has passed.",
  tooFarAhead: "A plan may be at most {days} days ahead.",
  duplicate: "The same is planned already.",
  tooMany: "At most {most} plans may wait at once.",
  overBudget: "That day's budget has no room for another message.",
  noCompanionChat: "Begin a companion chat with this agent first.",
  needsUser: "In an agent's own day, a plan needs a time.",

  // Models
  capResets: "The cap resets on {date} at 00:00 ({zone}).",
  badAddress: "The address must look like http://host:port/v1.",
  replyOverHalf: "The longest reply may take at most half of the context.",
  otherSecret: "It was stored under another secret.key. Enter it again.",
  listTooLong: "Its list of models is too long.",
  notAList: "It did not answer with a list of models.",
  notAStream: "It did not answer with an event stream.",
  redirects: "It redirects to another address.",
  notDownloaded: "{name} is not downloaded.",
  spaceNeeded: "{needed} needed, {free} free.",
  badChecksum: "Its checksum did not match, so it was discarded.",
  noBuild: "It has no build for {system}.",
  needsFullPath: "Give the file's full path on the server.",
  notAFile: "{file} is not a file.",
  writesNoText: "It does not hold a model that writes text.",
  fileCutShort: "The file is cut short.",

  // Cards and lorebooks
  fileTooLarge: "A chat may be {chat} MB, and a card or a lorebook {other} MB.",
  unpacksTooLarge: "It unpacks to more than {size} MB.",
  tooManyFiles: "It holds more than {most} files.",
  pathLeaves: "The path {path} leaves its folder.",
  noCardInZip: "The zip has no {file} at its root, so it holds no character.",
  zipLocked: "The zip is locked with a password.",
  zipWrongSize: "A file in the zip does not unpack to the size that the zip gives for it.",
  zipDamaged: "The zip is damaged: {message}.",
  pngBadText: "The PNG is damaged: its compressed text cannot be unpacked.",
  pngCutShort: "The PNG is cut short.",
  pngBadChecksum: "The PNG is damaged: its text fails its checksum.",
  empty: "It is empty.",
  yamlTooLong: "It is not JSON, and too long to be a YAML card.",
  badSyntax: "It is not valid {format}: {cause}",
  notUtf8: "It is not UTF-8 text. If it is a card or a lorebook, save it as UTF-8.",
  tooManyValues: "Its JSON has more than {most} values.",
  bookTooLarge: "The lorebook has more than {most} entries.",
  entryNotObject: "The lorebook's entry {key} is not an object.",
  neitherCardNorBook: "It has neither a character's name and fields nor a list of entries.",
  tooDeep: "Its values are nested too deeply.",

  // Hindsight
  badHindsightAddress: "The address must look like http://host:8888.",
  answeredWithStatus: "It answered with HTTP status {status}.",
  notHindsight: "Something other than Hindsight answers at that address.",
  hindsightNeedsModel: "Hindsight needs an embedding model, and WAYFOLK_EMBEDDER is none.",
  noPython: "It needs Python 3.11 or later, and none was found.",

  // Chat files
  chatIsWith: 'The chat is with "{name}".',
  couldBe: '"{name}" could be {handles}.',
  lineTooLong: "Line {line} is longer than {size} MB.",
  lineNotJson: "Line {line} is not valid JSON, or is cut short.",
  lineNotUtf8: "Line {line} is not UTF-8 text.",
  lineNotObject: "Line {line} is not a JSON object.",
  lineBadDate: "Line {line} has a date that cannot be read: {date}. Write it as 2024-07-12T01:31:37Z.",
  lineBadField: 'Line {line} has a bad "{field}": {problem}.',
  lineNestedBranch: "Line {line} has a branch inside a branch.",
  lineLostBranch: "Line {line} has a branch that follows a message it does not hold.",
};

export type ReasonKey = keyof typeof reasons;
export type ReasonValues = Record<string, string | number | undefined>;

/** The detail of an error: in English for the API and the command line, and by its key for the screens. */
export function because(key: ReasonKey, given: ReasonValues = {}): Detail {
  const values = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
  return {
    detail: reasons[key].replace(/\{(\w+)\}/g, (_, name) => values[name] ?? ""),
    reason: { key, values },
  };
}
