// Records the members of Chromium's DOM interfaces, and its CSS properties: dom_surface.mjs [CHROMIUM]
import { inChromium, writeTable } from './in_chromium.mjs';

/** Runs in the page. @param {any} window */
function probe(window) {
  const { document } = window;
  const words = (/** @type {string} */ text) => text.trim().split(/\s+/);
  const others = words(`NodeList HTMLCollection HTMLFormControlsCollection HTMLOptionsCollection RadioNodeList
    DOMTokenList DOMStringMap NamedNodeMap CSSStyleDeclaration DOMImplementation DOMParser MutationObserver
    MutationRecord CustomElementRegistry TreeWalker UIEvent MouseEvent PointerEvent WheelEvent KeyboardEvent FocusEvent
    InputEvent CompositionEvent SubmitEvent ToggleEvent PageTransitionEvent HashChangeEvent PopStateEvent`);
  const htmlTags = words(`a abbr acronym address area article aside audio b base basefont bdi bdo big blockquote body br
    button canvas caption center cite code col colgroup data datalist dd del details dfn dialog dir div dl dt em embed
    fieldset figcaption figure font footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img
    input ins kbd label legend li link listing main map mark marquee menu meta meter nav nobr noembed noframes noscript
    object ol optgroup option output p param picture plaintext pre progress q rb rp rt rtc ruby s samp script search
    section select slot small source span strike strong style sub summary sup table tbody td template textarea tfoot th
    thead time title tr track tt u ul var video wbr xmp`);
  const svgTags = words('a circle defs ellipse g line path polygon polyline rect svg symbol text title tspan use');
  const keywords = words(`anonymous application/x-www-form-urlencoded async auto button checkbox color date
    datetime-local decimal dialog eager email file get hidden high image lazy low ltr month multipart/form-data none
    number numeric off on password post radio range reset rtl search submit sync tel text text/plain time url
    use-credentials week`);
  // What these give depends on layout or on a loaded resource, whatever the attribute says.
  const notReflected = /^HTML(Image|Input)Element\.(width|height)$|^HTML(Progress|Meter)Element\./;

  /** How a property mirrors an attribute, if it does. @param {() => any} make @param {string} key */
  function reflectionOf(make, key) {
    const element = make();
    const initial = element[key];
    if (initial !== null && typeof initial === 'object') return undefined;
    const sample = { boolean: true, number: 7 }[/** @type {string} */ (typeof initial)] ?? 'Probe';
    element[key] = sample;
    const [attribute] = element.attributes;
    if (!attribute || attribute.value !== (sample === true ? '' : `${sample}`)) return undefined;
    const { name } = attribute;
    if (element[key] === sample) return [typeof sample, name, initial];
    if (sample !== 'Probe') return undefined;
    if (element[key]?.endsWith('/Probe')) return ['url', name, initial && 'document'];
    const invalid = element[key];
    const known = keywords.filter((keyword) => (element.setAttribute(name, keyword), element[key] === keyword));
    return known.length > 1 ? ['keyword', name, initial, invalid, known.join(' ')] : undefined;
  }

  /** @param {string} name */
  function describe(name) {
    const type = window[name];
    const tag = htmlTags.find((each) => document.createElement(each) instanceof type);
    /** @type {Record<string, string[]>} */
    const lists = { methods: [], attributes: [], handlers: [], constants: [] };
    /** @type {Record<string, unknown>} */
    const reflected = {};
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(type.prototype))) {
      if (key === 'constructor') continue;
      if (typeof value === 'function') lists.methods.push(value.length > 0 ? `${key}/${value.length}` : key);
      else if (typeof value === 'number') lists.constants.push(`${key}=${value}`);
      else if (/^on[a-z]+$/.test(key)) lists.handlers.push(key.slice(2));
      else {
        try {
          if (!notReflected.test(`${name}.${key}`))
            reflected[key] = reflectionOf(() => document.createElement(tag), key);
        } catch {
          // The setter rejects the sample, so the property does more than reflect.
        }
        if (!tag || !reflected[key]) lists.attributes.push(key);
      }
    }
    lists.statics = Object.keys(type).filter((key) => typeof type[key] === 'function');
    const filled = Object.entries(lists).filter(([, list]) => list.length > 0);
    return {
      parent: Object.getPrototypeOf(type).name || undefined,
      ...Object.fromEntries(filled.map(([key, list]) => [key, list.join(' ')])),
      reflected: tag && Object.values(reflected).some(Boolean) ? reflected : undefined,
    };
  }

  /** @param {string} namespace @param {string[]} tags */
  const classesOf = (namespace, tags) =>
    Object.fromEntries(tags.map((tag) => [tag, document.createElementNS(namespace, tag).constructor.name]));
  const html = classesOf('http://www.w3.org/1999/xhtml', htmlTags);
  const svg = classesOf('http://www.w3.org/2000/svg', svgTags);
  const nodes = words('Attr Text Comment DocumentType ShadowRoot HTMLDocument HTMLUnknownElement MathMLElement');
  const names = new Set([...others, ...nodes, ...Object.values(html), ...Object.values(svg)]);
  for (const name of names) if (name) names.add(Object.getPrototypeOf(window[name]).name);
  for (const name of ['', 'Event', 'EventTarget']) names.delete(name);

  /** @param {string} tag */
  const displayOf = (tag) => window.getComputedStyle(document.body.appendChild(document.createElement(tag))).display;
  const displays = htmlTags.map((tag) => [tag, displayOf(tag)]).filter(([, display]) => display !== 'inline');

  const { style } = document.createElement('div');
  /** @param {string} key @param {string} value */
  const kept = (key, value) => ((style.cssText = ''), (style[key] = value), style[key]);
  const properties = Object.keys(style);
  const lengths = properties.filter((key) => kept(key, '0') === '0px' && kept(key, '7') === '');
  const shorthands = properties.filter((key) => (kept(key, 'inherit'), style.length > 1));
  const samples = words(`7 -7 7.5 -7.5 7px -7px 7% -7% 7s red rotate(7deg) absolute auto block bold both center column
    default ellipsis fixed flex grid hidden inherit inline inline-block inline-flex italic left line-through none normal
    not-allowed nowrap pointer pre pre-wrap relative right row scroll static sticky table underline uppercase visible wrap`);
  /** The properties that keep each set of samples as they are. @type {Record<string, string[]>} */
  const keeping = {};
  for (const key of properties.filter((each) => !/^webkit/i.test(each))) {
    const name = (kept(key, 'inherit'), style.cssText.split(':')[0]);
    if (name) (keeping[samples.filter((sample) => kept(key, sample) === sample).join(' ')] ??= []).push(name);
  }
  const groups = Object.entries(keeping).map(([group, names]) => [group, names.join(' ')]);
  return {
    interfaces: Object.fromEntries([...names].sort().map((name) => [name, describe(name)])),
    globals: { interfaces: [...names].sort().join(' ') },
    tags: { html, svg, displays: Object.fromEntries(displays) },
    css: {
      properties: properties.join(' '),
      lengths: lengths.join(' '),
      shorthands: shorthands.join(' '),
      kept: Object.fromEntries(groups),
    },
  };
}

for (const [name, table] of Object.entries(inChromium(probe, process.argv[2]))) {
  writeTable(`sim/web/lib/dom/surface/${name}.json`, table);
}
