import { parseXml, type XmlElement, XmlText } from "@rgrove/parse-xml";

export const hasAttributes = ({ attributes }: XmlElement) => Object.keys(attributes).length > 0;

/** An element's children, without the white space between them. */
export const contentOf = ({ children }: XmlElement) =>
  children.filter((node) => !(node instanceof XmlText) || node.text.trim());

/** The content of the root that is expected, or else why it is rejected. */
export function parseRoot(xml: string, name: string, wrongRoot: string): XmlElement["children"] | string {
  let root: XmlElement | null;
  try {
    root = parseXml(xml).root;
  } catch {
    return "not well-formed";
  }
  if (root?.name !== name) return wrongRoot;
  return hasAttributes(root) ? "unknown attribute on the root" : contentOf(root);
}
