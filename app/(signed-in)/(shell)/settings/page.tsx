export { ProfileSettings as default } from "#components/settings/profile-settings.tsx";
