export const lifeTabHref = ({ handle }: { handle: string }) => `/agents/${handle}?tab=life`;
