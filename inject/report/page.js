// Shows the report's events. The app's text only ever becomes text nodes.

(() => {
  const PAGE_ROWS = 1000;
  const UNLISTED = new Set(["kind", "t", "seq", "image"]);

  /** @typedef {Record<string, any>} Entry */

  /** @type {(id: string) => any} */
  const byId = (id) => document.getElementById(id);
  /** @type {{exported: number, dropped: number, masked: boolean, events: Entry[]}} */
  const report = JSON.parse(byId("data").textContent);
  const origin = report.events[0]?.t ?? report.exported;

  /** @type {(value: unknown) => string} */
  const textOf = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
  /** @type {(entry: Entry) => string | false} */
  const took = ({ durationMs }) => durationMs !== undefined && `${Math.round(durationMs)} ms`;

  /** @type {Record<string, (entry: Entry) => unknown[]>} */
  const SUMMARIES = {
    action: (e) => [e.tool, JSON.stringify(e.args), e.error, e.changed === false && "(changed nothing)"],
    console: (e) => [`[${e.type}]`, e.text],
    network: (e) => [e.status, e.method, e.url, e.error, e.mocked && "(mocked)", took(e) || "(in flight)"],
    ipc: (e) => [e.type, e.direction === "to_main" ? "→" : "←", e.channel, JSON.stringify(e.args), e.error],
    window: (e) => [e.event, e.url, e.detail],
    dialog: (e) => [e.type, e.message, `(${e.state})`],
    screenshot: (e) => [e.name],
  };

  /** @param {Entry} entry */
  function isProblem({ error, level, status, event }) {
    return Boolean(error) || level === "error" || status >= 400 || ["crashed", "load_failed"].includes(event);
  }

  /** @param {Entry} entry */
  function placeOf({ windowId, source }) {
    return windowId === undefined ? (source === "main" ? "main" : "") : `window ${windowId}`;
  }

  /** @param {Entry} entry */
  function fieldsOf(entry) {
    return Object.entries(entry).filter(([name]) => !UNLISTED.has(name));
  }

  /**
   * @param {string} tag
   * @param {Record<string, unknown>} properties
   * @param {...(Node | string)} children
   */
  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  /** @param {Entry} entry */
  function row(entry) {
    const text = (SUMMARIES[entry.kind]?.(entry) ?? []).filter(Boolean).join(" ");
    const summary = make(
      "summary",
      {},
      make("time", { title: new Date(entry.t).toISOString() }, `${((entry.t - origin) / 1000).toFixed(3)} s`),
      make("span", { className: "kind" }, entry.kind),
      make("span", { className: "where" }, placeOf(entry)),
      make("span", { className: "text" }, text.slice(0, 500)),
    );
    const details = make("details", {}, summary);
    const fill = () => {
      const fields = fieldsOf(entry).flatMap(([name, value]) => [
        make("dt", {}, name),
        make("dd", {}, textOf(value)),
      ]);
      details.append(make("dl", {}, ...fields));
    };
    details.addEventListener("toggle", fill, { once: true });
    const item = make("li", { className: isProblem(entry) ? "problem" : "" }, details);
    item.dataset.kind = entry.kind;
    if (entry.image)
      item.append(make("img", { src: entry.image, alt: entry.name, onclick: () => summary.click() }));
    return item;
  }

  /** @type {Entry[]} */
  let matching = [];

  function showMore() {
    const list = byId("events");
    list.append(...matching.slice(list.children.length, list.children.length + PAGE_ROWS).map(row));
    byId("more").hidden = list.children.length >= matching.length;
  }

  function filter() {
    const kinds = new FormData(byId("filters")).getAll("kind");
    const [place, search, problems] = [
      byId("window").value,
      byId("search").value.toLowerCase(),
      byId("problems").checked,
    ];
    matching = report.events.filter(
      (entry) =>
        kinds.includes(entry.kind) &&
        (!place || place === placeOf(entry)) &&
        (!problems || isProblem(entry)) &&
        (!search || fieldsOf(entry).some(([, value]) => textOf(value).toLowerCase().includes(search))),
    );
    byId("count").textContent = `${matching.length} of ${report.events.length}`;
    byId("events").replaceChildren();
    showMore();
  }

  for (const kind of new Set(report.events.map((entry) => entry.kind).sort())) {
    const box = make("input", { type: "checkbox", name: "kind", value: kind, checked: true });
    byId("kinds").append(make("label", {}, box, ` ${kind}`));
  }
  for (const place of new Set(report.events.map(placeOf)))
    if (place) byId("window").append(new Option(place));
  byId("about").textContent = [
    `Exported ${new Date(report.exported).toLocaleString()}.`,
    report.masked ? "Credentials are masked." : "Credentials are not masked.",
    report.dropped ? `${report.dropped} earlier events were dropped.` : "",
  ].join(" ");
  byId("filters").addEventListener("input", filter);
  byId("filters").addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
  byId("more").addEventListener("click", showMore);
  filter();
})();
