import { expect, test } from "vitest";
import { localCss } from "../../components/chat/card-html/local-css.ts";

const embeddedOnly = (css: string) => localCss(css, (address) => address.startsWith("data:image/"));

test.each([
  "background: url(https://pictures.test/a.png)",
  "background: URL( 'https://pictures.test/a.png' )",
  String.raw`background: \75 r\6c(https://pictures.test/a.png)`,
  String.raw`background: u\rl(//pictures.test/a.png`,
  `content: "url(data:image/"; background: url(/a.png)`,
  `--a: "https://pictures.test/a.png"; background: -webkit-image-set(var(--a) 1x)`,
  String.raw`background: i\6d age-set("https://pictures.test/a.png" 1x)`,
  String.raw`@\69mport "https://pictures.test/a.css";`,
])("%s loads nothing", (css) => {
  expect(embeddedOnly(css)).not.toMatch(/url\(|set\(|import|\\/i);
});

test("other escapes keep their meaning beside letters that are spelled out", () => {
  expect(embeddedOnly(String.raw`content: "\2764\61"; a: i\6\64 age-set(x)`)).toBe(
    String.raw`content: "\2764 a"; a: i\6 dage-set(x)`,
  );
});

test("colours and embedded pictures stay", () => {
  const embedded = `background: url("data:image/png;base64,AAAA")`;
  expect(embeddedOnly(embedded)).toBe(embedded);
  expect(embeddedOnly("background: #222 url(https://pictures.test/a.png) repeat")).toBe(
    "background: #222  none  repeat",
  );
});
