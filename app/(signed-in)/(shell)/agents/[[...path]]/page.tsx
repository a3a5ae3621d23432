import { MainView } from "#components/shell/main-view.tsx";

export default function Page() {
  return <MainView thread={null} />;
}
