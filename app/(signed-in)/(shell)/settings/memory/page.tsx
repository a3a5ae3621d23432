export { MemorySettings as default } from "#components/settings/memory-settings.tsx";
