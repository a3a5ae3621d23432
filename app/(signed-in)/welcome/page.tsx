import { Welcome } from "#components/entry/welcome.tsx";

export default function WelcomePage() {
  return <Welcome />;
}
