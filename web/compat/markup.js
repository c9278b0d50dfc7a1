// The elements and attributes that a page uses, under MDN's names.

export function usesInMarkup(text) {
  return [...text.matchAll(/<([a-z]\w*)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const attributes = rest.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [];
    const features = attributes.flatMap((name) => [
      `html.elements.${tag}.${name}`,
      `html.global_attributes.${name}`,
    ]);
    const line = text.slice(0, index).split("\n").length;
    return [`html.elements.${tag}`, ...features].map((feature) => ({ feature, line }));
  });
}
