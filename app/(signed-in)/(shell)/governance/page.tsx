export { GovernanceConsole as default } from "#components/governance/console.tsx";
