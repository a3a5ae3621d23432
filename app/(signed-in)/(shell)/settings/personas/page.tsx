export { PersonaSettings as default } from "#components/settings/persona-settings.tsx";
