// The features that a style sheet uses, under MDN's names.

import { parse, walk } from "css-tree";
import { data, entry } from "./support.js";

/** MDN files a function under the type that it yields, as in `css.types.color.light-dark`. */
const TYPES = ["css.types", ...Object.keys(data.css.types).map((type) => `css.types.${type}`)];

/** MDN files these units in groups. */
const UNITS = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
  container_query_length_units: /^cq/,
};

function featuresOf(node, { atrule, rule, declaration }) {
  const value = `css.properties.${declaration?.property}.${node.name}`;
  switch (node.type) {
    case "Declaration":
      return [`css.${rule || !atrule ? "properties" : `at-rules.${atrule.name}`}.${node.property}`];
    case "Identifier":
      return [value];
    case "Function": {
      const isRelative = node.children.first?.name === "from";
      const path = [...TYPES.map((type) => `${type}.${node.name}`), value].find(entry);
      return path ? [isRelative ? `${path}.relative_syntax` : path] : [];
    }
    case "Dimension":
      return [
        `css.types.length.${Object.keys(UNITS).find((name) => UNITS[name].test(node.unit)) ?? node.unit}`,
      ];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Raw":
      // The parser leaves a nested rule that does not begin with `&` unread.
      return rule && node.value.includes("{") ? ["css.selectors.nesting"] : [];
    default:
      return [];
  }
}

export function usesInStyle(text) {
  const uses = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    for (const feature of featuresOf(node, this)) uses.push({ feature, line: node.loc?.start.line });
  });
  return uses;
}
