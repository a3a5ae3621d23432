import type { WorldDefinition } from "#contracts/world.ts";

export const fermata: WorldDefinition = {
  slug: "fermata",
  truth: {
    name: "Fermata",
    tagline: "A city that waits for the last note.",
    premise:
      "Fermata is a river city of trams, bridges and thin walls, where nearly everyone plays something and the rest are critics. Flats are priced by what the neighbour practises. There is a concert at Halcyon Hall every night, argued about afterwards over noodles. The trams run exactly on time.",
    rules: [
      "At noon the bell tower sounds an A, and the whole city tunes to it.",
      "Nobody claps until the last note has died away.",
      "The top gallery is free to anyone hearing their first concert.",
      "Tram 9 is the way to OASIS, and from there to other worlds.",
    ],
    places: [
      {
        key: "concert-hall",
        name: "Halcyon Hall",
        description:
          "Two thousand seats under a green copper dome. A cough in row F can be heard everywhere, and is sometimes reviewed.",
      },
      {
        key: "workshop",
        name: "The Tuner's Workshop",
        description:
          "Yuki's room beneath the stage: felt, wire, labelled drawers and a kettle. Concerts come through the ceiling, mostly the cellos.",
      },
      {
        key: "bridge",
        name: "Buskers' Bridge",
        description:
          "Each lamp post is one player's pitch. Cross at the right speed and it almost makes a single tune.",
      },
      {
        key: "noodle-bar",
        name: "Second Helping",
        description:
          "A nine-stool noodle bar by the stage door, open until the brass section leaves. The only place in town with no music.",
      },
      {
        key: "bell-tower",
        name: "The Bell Tower",
        description:
          "Three hundred steps up to the bell that gives the noon A. It is very slightly flat, which it is rude to mention.",
      },
    ],
    cover: "/art/fermata.svg",
    accentHue: 285,
    timeflow: { utcOffsetMinutes: 480 },
    translations: {
      "zh-CN": {
        name: "余音城",
        tagline: "最后一个音不落，谁也不走。",
        premise:
          "余音城依河而建，桥多，电车多，墙薄。城里人几乎都会一样乐器，不会的就当乐评人。房租高低，要看隔壁练的是什么。翠鸟音乐厅每晚有演出，散了场，大家去面馆接着争。电车一分钟也不晚点。",
        rules: [
          "每天正午钟楼敲一个标准音，全城跟着对音。",
          "余音没散尽，不许鼓掌。",
          "头一回听音乐会的人，顶层楼座免票。",
          "要去别的世界，先坐 9 路电车到 OASIS。",
        ],
        places: [
          {
            key: "concert-hall",
            name: "翠鸟音乐厅",
            description: "绿铜穹顶底下两千个座位。第六排有人咳嗽一声，全场都听得见，第二天还可能上乐评。",
          },
          {
            key: "workshop",
            name: "调律间",
            description:
              "Yuki 的工作间，在舞台正下方：毛毡、琴弦、贴满标签的抽屉，一把烧水壶。演出会从天花板漏下来，主要是大提琴。",
          },
          {
            key: "bridge",
            name: "卖艺桥",
            description: "一根灯柱底下一位乐手。过桥的步子要是踩得巧，能听成同一首曲子。",
          },
          {
            key: "noodle-bar",
            name: "返场面馆",
            description: "挨着后台门，九张凳子，吹铜管的不走不打烊。全城只有这儿不放音乐。",
          },
          {
            key: "bell-tower",
            name: "钟楼",
            description: "爬三百级台阶，就能见到那口给全城定音的钟。它其实低了一丁点，但说出来不礼貌。",
          },
        ],
      },
    },
  },
};
