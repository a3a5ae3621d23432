export { NotificationSettings as default } from "#components/notifications/notification-settings.tsx";
