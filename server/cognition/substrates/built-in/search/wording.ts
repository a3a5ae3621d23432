// Points of grammar that keywords lose, in English and Chinese.

export const asksSomething = (text: string) => /[?？]/.test(text);
export const endsAsking = (text: string) => /[?？][^\p{L}]*$/u.test(text.slice(-8));
export const speaksOfSelf = (text: string) => /\b(i|my|me|we|our)\b|我/i.test(text);
export const addressesSomeone = (text: string) => /\b(you|your)\b|[你您]/i.test(text) || speaksOfSelf(text);
export const asksWhen = (text: string) =>
  /\b(when|how long|(what|which) (day|date|month|year))\b|什么时候|何时|哪一?[天年]|几[月号]|多久/i.test(
    text,
  );
