const anEscape = /\\(?:([0-9a-f]{1,6})(?:\r\n|[ \t\n\r\f])?|([\s\S]))/gi;
const anAddress = /url\([ \t\n]*(["']?)([^)]*)\)?/gi;
// These take an address as a plain string, which a variable could supply.
const otherLoaders = /(image-set|image|src)\(|@import/gi;

/** CSS may spell any letter of `url` as an escape. The other escapes keep their meaning. */
function spellOut(css: string): string {
  return css.replace(anEscape, (whole, hex: string | undefined, literal: string | undefined) => {
    const character = literal ?? String.fromCodePoint(Math.min(Number.parseInt(hex ?? "", 16), 0x10ffff));
    if (/^[a-z-]$/i.test(character)) return character;
    // Closed, so that it cannot take a letter that was spelled out for one of its digits.
    return hex ? `\\${hex} ` : whole;
  });
}

/** Rewrites CSS so that it loads nothing but the addresses that `mayLoad` allows. */
export function localCss(css: string, mayLoad: (address: string) => boolean): string {
  return spellOut(css)
    .replace(anAddress, (whole, quote: string, rest: string) => {
      const address = quote ? rest.trimEnd().replace(/["']$/, "") : rest.trimEnd();
      return !/url\(/i.test(rest) && mayLoad(address) ? whole : " none ";
    })
    .replace(otherLoaders, " none ");
}
