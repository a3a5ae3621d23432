const rgb = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/;

/** From 0 for black to 1 for white. Nothing for a colour that mostly shows what is behind it. */
function lightnessOf(colour: string): number | undefined {
  const [, red, green, blue, alpha = 1] = rgb.exec(colour) ?? [];
  if (red === undefined || Number(alpha) < 0.5) return undefined;
  return (0.3 * Number(red) + 0.59 * Number(green) + 0.11 * Number(blue)) / 255;
}

/** Cards are drawn for one theme, and often paint a panel and leave its text to the page. It then takes the panel's. */
export function keepLegible(root: ShadowRoot): void {
  const pageColour = getComputedStyle(root.host).color;
  const painted = [...root.querySelectorAll<HTMLElement>("*")].flatMap((element) => {
    const { backgroundColor, backgroundImage, color } = getComputedStyle(element);
    const firstStop = /rgba?\([^)]*\)/.exec(backgroundImage)?.[0] ?? "";
    const lightness = lightnessOf(firstStop) ?? lightnessOf(backgroundColor);
    return lightness === undefined || color !== pageColour ? [] : [{ element, lightness }];
  });
  for (const { element, lightness } of painted) element.style.color = lightness < 0.5 ? "#ece8e0" : "#2b2420";
}
