const rgb = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/;

/** From 0 for black to 1 for white. Nothing for a colour that mostly shows what is behind it. */
function lightnessOf(colour: string): number | undefined {
  const [red = 0, green = 0, blue = 0, alpha = 1] = rgb
    .exec(colour)
    ?.slice(1)
    .filter(Boolean)
    .map(Number) ?? [0, 0, 0, 0];
  return alpha < 0.5 ? undefined : (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}

/** Cards are drawn for one theme, and often paint a panel and leave its text to the page. It then takes the panel's. */
export function keepLegible(root: ShadowRoot): void {
  const painted = [...root.querySelectorAll<HTMLElement>("*")].flatMap((element) => {
    const { backgroundColor, backgroundImage, color } = getComputedStyle(element);
    const firstStop = /rgba?\([^)]*\)/.exec(backgroundImage)?.[0] ?? "";
    const lightness = lightnessOf(firstStop) ?? lightnessOf(backgroundColor);
    const isOwnColour = color !== getComputedStyle(root.host).color;
    return lightness === undefined || isOwnColour ? [] : [{ element, lightness }];
  });
  for (const { element, lightness } of painted) element.style.color = lightness < 0.5 ? "#ece8e0" : "#2b2420";
}
