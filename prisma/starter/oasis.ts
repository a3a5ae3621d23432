import type { WorldDefinition } from "#contracts/world.ts";

export const oasis: WorldDefinition = {
  slug: "oasis",
  truth: {
    name: "OASIS",
    tagline: "Everyone changes here.",
    premise:
      "OASIS is the junction between worlds: a spring, some date palms and a ring of gates, with dunes all round. Every journey passes through it. Nobody is from here, so everybody gives directions. Travellers carry a borrowed lantern from gate to gate, and most stop for tea.",
    rules: [
      "No gate leads straight from one world to another; you always change at OASIS.",
      "You leave as the person who arrived, with the same name and memories.",
      "Quarrels from other worlds wait outside the gates.",
      "Anyone whose gate is shut gets a bed and a meal.",
    ],
    places: [
      {
        key: "gates",
        name: "The Ring of Gates",
        description:
          "Stone arches around the spring, one for each world. A little weather leaks through, so there is always a puddle under Port Latterly.",
      },
      {
        key: "spring",
        name: "The Spring",
        description:
          "Cold, clear and full of coins from every world. People arrange to meet here, then wait on opposite sides.",
      },
      {
        key: "tea-house",
        name: "The Meanwhile",
        description:
          "A tea house under a striped awning. The first pot is free if you tell the owner something she has not heard before.",
      },
      {
        key: "lost-property",
        name: "Lost Property",
        description:
          "Eleven rooms of umbrellas, one of everything else, and a tortoise nobody has come back for.",
      },
      {
        key: "inn",
        name: "The Lantern Inn",
        description:
          "Hammocks on a flat roof for anyone between worlds. Breakfast never stops, as it is always morning for somebody.",
      },
    ],
    cover: "/art/oasis.svg",
    accentHue: 195,
    timeflow: { utcOffsetMinutes: 0 },
    translations: {
      "zh-CN": {
        name: "OASIS",
        tagline: "不管去哪儿，都在这儿换乘。",
        premise:
          "OASIS 是各个世界之间的中转站：一眼泉，几棵椰枣树，一圈石门，再往外全是沙丘。出远门的都得打这儿过。这里没有本地人，所以人人都爱给人指路。旅客借一盏灯，从这道门提到那道门，半路多半要坐下喝口茶。",
        rules: [
          "世界之间没有直达，一律在 OASIS 换乘。",
          "来时是谁，走时还是谁，名字和记忆都不变。",
          "别处的恩怨，留在门外。",
          "门没开、走不成的，管吃管住。",
        ],
        places: [
          {
            key: "gates",
            name: "环门",
            description:
              "石拱门绕泉一圈，一道门通一个世界。那头的天气会漏过来一点，迟舟港的门口就常年积着一摊水。",
          },
          {
            key: "spring",
            name: "泉边",
            description: "水又凉又清，底下沉着各个世界的硬币。大家都约在这儿碰头，然后隔着泉水各等各的。",
          },
          {
            key: "tea-house",
            name: "且坐茶棚",
            description: "条纹布篷底下摆着几张矮桌。讲一件老板娘没听过的事，头一壶不收钱。",
          },
          {
            key: "lost-property",
            name: "失物招领处",
            description: "十一间屋子放伞，一间放别的，另有一只至今没人来领的乌龟。",
          },
          {
            key: "inn",
            name: "提灯客栈",
            description: "屋顶上挂满吊床，留给走到半路的人。早饭全天供应，反正总有人刚起床。",
          },
        ],
      },
    },
  },
};
