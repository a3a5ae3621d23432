import type { WorldDefinition } from "#contracts/world.ts";

export const portLatterly: WorldDefinition = {
  slug: "port-latterly",
  truth: {
    name: "Port Latterly",
    tagline: "Red roofs, steep steps, and a ferry due any minute.",
    premise:
      "Port Latterly is a small harbour town of red roofs stacked up a hill, with cliff trails on either side. It lives on sardines, boat repairs and other people's news. The ferry has not been on time in living memory, and the town is quietly proud of that. There is no magic, only weather.",
    rules: [
      "The tide table outranks the clock.",
      "Favours are repaid in food, and a dish never goes back empty.",
      "When the fog bell rings, everyone puts a lamp in a window.",
      "The ferry is the way to OASIS, and from there to other worlds.",
    ],
    places: [
      {
        key: "flower-shop",
        name: "Thrift & Thistle",
        description:
          "Mira's flower shop, once a net loft, halfway up the steps. The buckets have spread over most of the pavement.",
      },
      {
        key: "quay",
        name: "The Quay",
        description:
          "Fishing boats, crates and the ferry bench. The timetable is chalked on a board, under the word “ideally”.",
      },
      {
        key: "coast-trail",
        name: "The Coast Trail",
        description:
          "Gorse, sea pinks and wind. The low path is an easy hour to a cove with seals; the high path is four hours and a grudge.",
      },
      {
        key: "bakery",
        name: "Odile's Bakery",
        description:
          "Fennel buns and the town's news, both out by seven. Odile has been about to retire for twelve years.",
      },
      {
        key: "lighthouse",
        name: "The Lighthouse",
        description:
          "Still working, and also the lending library. The shelves follow the stairs, so only the fit have read past M.",
      },
    ],
    cover: "/art/port-latterly.svg",
    accentHue: 50,
    timeflow: { utcOffsetMinutes: 60 },
    translations: {
      "zh-CN": {
        name: "迟舟港",
        tagline: "红屋顶，长台阶，渡船说是快到了。",
        premise:
          "迟舟港是个海边小镇，红屋顶顺着山坡一层层往上摞，两头都是沿着海崖走的小路。镇上人靠沙丁鱼、修船和别人家的新鲜事过日子。渡船从没准点过，大家说起来还有点得意。这里没有魔法，只有天气。",
        rules: [
          "约时间先看潮水，再看钟。",
          "欠了人情拿吃的还，借来的碗不能空着送回去。",
          "雾钟一响，家家在窗口点一盏灯。",
          "要去别的世界，先搭渡船到 OASIS。",
        ],
        places: [
          {
            key: "flower-shop",
            name: "半坡花店",
            description: "Mira 的店，开在台阶半腰，从前是间晾渔网的屋子。花桶越摆越多，已经占了大半条道。",
          },
          {
            key: "quay",
            name: "老码头",
            description: "渔船、鱼筐，一条等船的长凳。黑板上写着渡船时刻，抬头是三个字：按理说。",
          },
          {
            key: "coast-trail",
            name: "海崖小路",
            description:
              "一路是金雀花、海石竹和风。走下道，溜达一个钟头就能看见海豹；走上道，四个钟头，腿疼三天。",
          },
          {
            key: "bakery",
            name: "欧婶面包房",
            description: "茴香面包和全镇的消息，都是早上七点出炉。欧婶说明年就退休，说了十二年。",
          },
          {
            key: "lighthouse",
            name: "灯塔",
            description: "夜里照船，白天借书。书架沿着楼梯往上排，小说的下册都在顶上，知道结局的人不多。",
          },
        ],
      },
    },
  },
};
