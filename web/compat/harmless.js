/** What the oldest Safari lacks, on a Mac or on an iPad, and why the page may use it all the same. */
const REASONS = {
  "api.Element.contextmenu_event": "Where it never comes, there is no menu to prevent.",
  "api.Element.wheel_event": "Fingers zoom by pinching.",
  "api.HTMLElement.inert": "The list of moves heeds the property itself.",
  "api.Notification": "Its switch is offered only where it exists.",
  "css.at-rules.page": "The sheets print with the browser's own size and margins.",
  "css.properties.-webkit-tap-highlight-color": "Only a touch screen has that highlight.",
  "css.properties.-webkit-touch-callout": "Only a touch screen has that callout.",
  "css.properties.cursor": "A finger has no cursor.",
  "css.properties.field-sizing": "The list of levels is as wide as its longest.",
  "css.properties.overscroll-behavior": "The page may bounce, but the sheet takes its own touches.",
  "css.properties.resize": "The box keeps its size, and scrolls.",
  "css.properties.text-wrap": "The lines are of unequal length.",
  "css.properties.user-select": "Its prefixed twin stands beside it.",
  "html.global_attributes.autocapitalize": "Only a keyboard on the screen adds capitals.",
  "html.global_attributes.autofocus": "The field takes one tap more.",
};

/** A reason also covers the feature's parts, such as a property's values. */
export const isHarmless = (feature) =>
  Object.keys(REASONS).some((name) => `${feature}.`.startsWith(`${name}.`));
