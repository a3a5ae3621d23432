import dynamic from "next/dynamic";
import { Prose } from "../prose/prose.tsx";

const CardHtml = dynamic(() => import("./card-html.tsx").then((module) => module.CardHtml), { ssr: false });

/** Text that may hold a card's HTML, such as a greeting or a creator's notes. Only that loads the sanitizer. */
export function CardText({ text, streaming }: { text: string; streaming?: boolean }) {
  return /<([a-z]|!--)/i.test(text) ? <CardHtml text={text} /> : <Prose text={text} streaming={streaming} />;
}
