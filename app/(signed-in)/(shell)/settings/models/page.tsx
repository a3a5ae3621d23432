export { ModelSettings as default } from "#components/settings/model-settings.tsx";
