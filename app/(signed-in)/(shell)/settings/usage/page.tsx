export { UsageSettings as default } from "#components/spending/usage-settings.tsx";
