// A question asks "did you buy" of an answer that says "I bought", and no stemmer joins the two.
// Forms that are mostly other words (left, rose, bit) are left out.
const families = `begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  choose chose chosen, dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten,
  fall fell fallen, feed fed, feel felt, fight fought, find found, fly flew flown, forget forgot forgotten,
  give gave given, go went gone, grow grew grown, hear heard, hide hid hidden, hold held, keep kept, know knew known,
  lead led, learn learnt, lend lent, lose lost, meet met, pay paid, ride rode ridden, run ran, see saw seen,
  sell sold, send sent, shoot shot, sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood,
  steal stole stolen, swim swam swum, teach taught, tell told, think thought, throw threw thrown,
  wake woke woken, wear wore worn, write wrote written, win won,
  child children, foot feet, man men, mouse mice, tooth teeth, wife wives, wolf wolves, woman women`;

/** The plain form of each irregular English verb and plural. */
export const plainForms = new Map(
  families.split(",").flatMap((family) => {
    const [plain = "", ...forms] = family.trim().split(" ");
    return forms.map((form) => [form, plain]);
  }),
);
