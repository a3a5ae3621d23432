export { LifeSettings as default } from "#components/settings/life-settings.tsx";
