import { type AST, RegExpParser } from "@eslint-community/regexpp";

// Enough for an exponential search never to end, and too few to trouble a merely clumsy one like /.*a.*b/.
const repeats = 100;
const mostTexts = 200;
const longestText = 2000;
const commonCharacters = [..."a0 -A\n灯я"];

/** Texts that make an expression backtrack if anything does: each repeats one of its loops, and then fails. */
export function hardTexts(regex: RegExp): string[] {
  const { source, flags, unicode, unicodeSets } = regex;
  // V8 compiles an expression apart for Latin-1 text and for any other.
  const texts = new Set(["a", "灯"]);

  /** A text that the node matches. `before` is one that leads up to the node. */
  function sample(node: AST.Node, before: string): string[] {
    switch (node.type) {
      case "Pattern":
      case "Group":
      case "CapturingGroup":
        return node.alternatives.flatMap((alternative) => sample(alternative, before));
      case "Alternative": {
        let options = [""];
        for (const element of node.elements) {
          const [start = ""] = options;
          const [first = "", ...others] = sample(element, before + start);
          options = [...options.map((text) => text + first), ...others.map((other) => start + other)];
          options = options.slice(0, mostTexts);
        }
        return options;
      }
      case "Quantifier": {
        const options = sample(node.element, before);
        for (const option of node.max > 1 ? options : []) {
          if (texts.size < mostTexts) texts.add((before + option.repeat(repeats)).slice(0, longestText));
        }
        return options.map((option) => option.repeat(Math.min(node.min || 1, repeats)).slice(0, longestText));
      }
      case "Assertion":
        if ("alternatives" in node) for (const alternative of node.alternatives) sample(alternative, before);
        return [""];
      case "Character":
        return [String.fromCodePoint(node.value)];
      case "CharacterClass":
      case "CharacterSet":
      case "ExpressionCharacterClass": {
        const member = new RegExp(node.raw, flags);
        return [[...commonCharacters, ...node.raw].find((character) => character.search(member) === 0) ?? ""];
      }
      default:
        return [""];
    }
  }

  sample(new RegExpParser().parsePattern(source, 0, source.length, { unicode, unicodeSets }), "");
  return [...texts].flatMap((text) => [`${text}\u0001`, `${text}\n\u0001`]);
}
