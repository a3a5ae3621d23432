export { LorebookLibrary as default } from "#components/lore/lorebook-library.tsx";
