import { seededRandom } from "#platform";

// Sky, horizon, moon, far hills, near hills.
const evenings = [
  ["#27335c", "#e39a7b", "#fdeccb", "#6d5480", "#3f3a63"],
  ["#1f4a5c", "#a8d5bd", "#fbf3d5", "#4d8a84", "#2b5c63"],
  ["#e58f6b", "#fbe0a8", "#fff8e6", "#c9795f", "#96544f"],
  ["#41306b", "#d98cab", "#fde6dd", "#7d5596", "#503d75"],
  ["#6ea6c9", "#f3e6c8", "#fffaf0", "#7fa38e", "#51796c"],
  ["#16233f", "#4f7ca8", "#e8f0f7", "#38557f", "#22365a"],
  ["#b65a6b", "#f7c59a", "#fff1dc", "#96526b", "#633c58"],
  ["#5d8a6c", "#ece3a6", "#fffbe3", "#7b9a62", "#47694f"],
] as const;
// Cloth, and the same in shadow.
const cloaks = [
  ["#c8553d", "#9c3d2e"],
  ["#e0a43a", "#b57d27"],
  ["#2f8480", "#21625f"],
  ["#f0e2c8", "#cdb995"],
  ["#8e4a78", "#6b3559"],
  ["#4468ad", "#314e87"],
  ["#6f9150", "#526e3a"],
  ["#d9798a", "#b25a6c"],
] as const;
const hoods = [
  "M200 96C262 96 292 152 290 210C288 262 254 296 200 296S112 262 110 210C108 152 138 96 200 96Z",
  "M222 58C232 100 294 136 291 210C289 262 254 296 200 296S112 262 110 210C108 138 160 92 222 58Z",
  "M200 102Q222 102 238 110L282 72Q294 112 282 160Q292 184 290 210C288 262 254 296 200 296S112 262 110 210Q108 184 118 160Q106 112 118 72L162 110Q178 102 200 102Z",
  "M200 100Q220 100 235 107A30 30 0 1 1 277 151Q292 180 290 210C288 262 254 296 200 296S112 262 110 210Q108 180 123 151A30 30 0 1 1 165 107Q180 100 200 100Z",
  "M128 62C200 62 294 110 290 210C288 262 254 296 200 296S112 262 110 210C109 168 128 134 150 112Q148 84 128 62Z",
] as const;
const eyes = [
  '<ellipse cx="178" cy="208" rx="7" ry="11"/><ellipse cx="222" cy="208" rx="7" ry="11"/>',
  '<path d="M167 213Q178 196 189 213M211 213Q222 196 233 213" fill="none" stroke-width="6"/>',
  '<path d="M167 206Q178 219 189 206M211 206Q222 219 233 206" fill="none" stroke-width="6"/>',
  '<circle cx="177" cy="208" r="9"/><circle cx="223" cy="208" r="9"/>',
  '<path d="M166 202H190A12 12 0 0 1 166 202ZM210 202H234A12 12 0 0 1 210 202Z"/>',
] as const;
const clasps = [
  '<circle cx="200" cy="312" r="11"/>',
  '<path d="M200 296L213 312L200 328L187 312Z"/>',
  '<path d="M200 294Q203 309 218 312Q203 315 200 330Q197 315 182 312Q197 309 200 294Z"/>',
  '<path d="M204 298A15 15 0 1 0 214 319A13 13 0 0 1 204 298Z"/>',
] as const;

/** A hooded traveller under an evening sky, always the same for one seed. It shows no face, so it fits anyone. */
export function drawPortrait(seed: string): string {
  const random = seededRandom("portrait", seed);
  const between = (low: number, high: number) => Math.round(low + random() * (high - low));
  const oneOf = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)] as Item;
  const [sky, horizon, moon, far, near] = oneOf(evenings);
  const [cloth, shadow] = oneOf(cloaks);
  const hills = (y: number, fill: string) =>
    `<path d="M0 ${y + between(-25, 15)}Q100 ${y - between(10, 70)} 200 ${y}T400 ${y - between(0, 40)}V400H0Z" fill="${fill}"/>`;
  const star = () => `<circle cx="${between(8, 392)}" cy="${between(8, 190)}" r="${between(10, 26) / 10}"/>`;
  const moonAt = `cx="${between(130, 270)}" cy="${between(130, 170)}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400" width="400" height="400" stroke-linecap="round">
<linearGradient id="sky" x2="0" y2="0.75"><stop stop-color="${sky}"/><stop offset="1" stop-color="${horizon}"/></linearGradient>
<path d="M0 0H400V400H0Z" fill="url(#sky)"/>
<g fill="${moon}"><g opacity="0.75">${Array.from({ length: 18 }, star).join("")}</g>
<circle ${moonAt} r="136" opacity="0.14"/><circle ${moonAt} r="108" opacity="0.6"/></g>
${hills(290, far)}${hills(340, near)}
<path d="M76 400C84 330 124 286 168 272H232C276 286 316 330 324 400Z" fill="${cloth}"/>
<path d="M200 312L172 400H228ZM128 298Q200 338 272 298L240 274H160Z" fill="${shadow}"/>
<g transform="rotate(${between(-7, 7)} 200 280)"><path d="${oneOf(hoods)}" fill="${cloth}"/>
<path d="M200 132C246 140 272 178 270 214C268 254 240 278 200 278S132 254 130 214C128 178 154 140 200 132Z" fill="${shadow}"/>
<path d="M200 146C238 153 260 184 258 215C256 248 233 268 200 268S144 248 142 215C140 184 162 153 200 146Z" fill="#231e33"/>
<g fill="${moon}" stroke="${moon}" transform="translate(${between(-8, 8)})">${oneOf(eyes)}</g></g>
<g fill="${moon}">${oneOf(clasps)}</g></svg>`;
}
