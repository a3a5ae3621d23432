export { default } from "../link-page.tsx";
