import { expect, test } from "vitest";
import { requestedHooks } from "../../server/runtime/brain/ask-hook.ts";

const mondayNoon = "2027-03-01T12:00";
const next = (time: string) => ({ type: "next", time });
const everyDay = [1, 2, 3, 4, 5, 6, 7];

test.for([
  ["Remind me at 3 to call mum.", next("15:00")],
  ["Remind me at 9 to lock up", next("21:00")],
  ["I was wondering, can you remind me at 6pm to eat?", next("18:00")],
  ["Long day. Set a reminder for 7pm, please.", next("19:00")],
  ["Wake me at 6.", next("06:00")],
  ["Remind me tomorrow at 9 to pay.", { type: "once", date: "2027-03-02", time: "09:00" }],
  ["Remind me on Friday to pay.", { type: "once", date: "2027-03-05", time: "08:00" }],
  ["Remind me in 2 hours to stretch.", { type: "delay", minutes: 120 }],
  ["Remind me every day at 8am to take the pills.", { type: "weekly", days: everyDay, time: "08:00" }],
  ["Text me every Thursday at 7pm about the bins.", { type: "weekly", days: [4], time: "19:00" }],
  ["Don't forget to remind me about the dentist at 3pm.", next("15:00")],
  ["Remind me to run for 30 minutes at 6pm.", next("18:00")],
  ["Remind me at 5pm to book each table for Friday.", next("17:00")],
  ["Remind me at 3pm to call 小王.", next("15:00")],
  ["Remind me tomorrow evening to pack.", { type: "once", date: "2027-03-02", time: "20:00" }],
  ["Remind me every Monday and Thursday at 9am.", { type: "weekly", days: [1, 4], time: "09:00" }],
  ["每周一三五早上八点提醒我跑步。", { type: "weekly", days: [1, 3, 5], time: "08:00" }],
  ["这个特别重要别忘了明天八点提醒我吃药。", { type: "once", date: "2027-03-02", time: "08:00" }],
  ["十分钟后提醒我看看烤箱。", { type: "delay", minutes: 10 }],
  ["明天早上七点叫醒我。", { type: "once", date: "2027-03-02", time: "07:00" }],
  ["每天晚上九点提醒我吃药。", { type: "weekly", days: everyDay, time: "21:00" }],
])("for a model that writes no sidecar, %s is read without it", ([text, trigger]) => {
  expect(requestedHooks(text, mondayNoon)).toMatchObject([{ input: { trigger, asked: true } }]);
});

test.for([
  "Don't text me at 2am again.",
  "Remind me what your cat is called?",
  "不用提醒我了。",
  "It is at 3pm.",
  "The birds wake me at 5 every morning.",
  "My ex used to text me at 3am.",
  "Did you text me at 2am?",
  "我妈每天早上六点叫我起床。",
])("%s asks for nothing", (text) => expect(requestedHooks(text, mondayNoon)).toEqual([]));

test.for([
  "Remind me to call mum.",
  "Remind me every month at 9am to pay.",
  "Remind me every 2 hours to drink.",
])("%s is one that the chat must say it cannot keep", (text) =>
  expect(requestedHooks(text, mondayNoon)).toMatchObject([{ type: "rejected", heldHook: true }]),
);
