/** The HTML elements that a card may draw. */
export const cardTags =
  `a abbr article aside b big blockquote br caption center cite code col colgroup dd del details div dl
    dt em figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark meter ol p pre progress q rp rt ruby s
    section small span strike strong sub summary sup table tbody td tfoot th thead tr u ul`.split(/\s+/);
