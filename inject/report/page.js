// Shows the report. The app's text only ever becomes text nodes.

(() => {
  const PAGE_ROWS = 1000;
  const ROWS_BEFORE = 20;
  const TABLE_ROWS = 10;
  const UNLISTED = new Set(["kind", "t", "seq", "picture"]);
  /** The fields of a result that have a place of their own in a step. */
  const PLACED = new Set(["target", "matches", "effects", "summary", "verdict", "picture", "warning"]);
  const GOOD_VERDICTS = ["ok", "none"];

  /** @typedef {Record<string, any>} Entry */
  /** @typedef {Node | string | false | undefined | null} Child */

  /** @type {(id: string) => any} */
  const byId = (id) => document.getElementById(id);
  /** @type {Entry & {events: Entry[], steps: Entry[], pictures: string[]}} */
  const report = JSON.parse(byId("data").textContent);
  const origin = report.events[0]?.t ?? report.exported;

  /** @type {(value: unknown) => string} */
  const textOf = (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2));
  /** @type {(...parts: unknown[]) => string} */
  const words = (...parts) => parts.filter(Boolean).join(" ");
  /** @type {(entry: Entry) => string | false} */
  const took = ({ durationMs }) => durationMs !== undefined && `${Math.round(durationMs)} ms`;
  /** @type {(entry: Entry) => string} */
  const placeOf = ({ windowId, source }) =>
    windowId === undefined ? (source === "renderer" ? "" : (source ?? "")) : `window ${windowId}`;

  /**
   * @param {string} tag With its class, as `p.hint`.
   * @param {Child[]} children
   * @param {Record<string, unknown>} [properties]
   */
  function make(tag, children, properties) {
    const [name, ...classes] = tag.split(".");
    const element = Object.assign(document.createElement(name), properties);
    element.classList.add(...classes);
    element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
    return element;
  }

  /** @param {Entry} entry */
  function timeOf({ t }) {
    return make("time", [`${((t - origin) / 1000).toFixed(3)} s`], { title: new Date(t).toISOString() });
  }

  /** @type {(entry: Entry, unlisted?: Set<string>) => [string, any][]} */
  const fieldsOf = (entry, unlisted = UNLISTED) =>
    Object.entries(entry).filter(([name]) => !unlisted.has(name));

  /** @param {[string, unknown][]} fields */
  function definitions(fields) {
    return fields.flatMap(([name, value]) => [make("dt", [name]), make("dd", [textOf(value)])]);
  }

  /**
   * @param {Child[]} summary
   * @param {() => [string, unknown][]} fields Drawn when it is first opened.
   */
  function expandable(summary, fields) {
    const details = make("details", [make("summary", summary)]);
    details.addEventListener("toggle", () => details.append(make("dl", definitions(fields()))), {
      once: true,
    });
    return details;
  }

  /**
   * @param {number | null | undefined} number
   * @param {string} alt
   */
  function picture(number, alt) {
    if (typeof number !== "number") return undefined;
    const src = report.pictures[number];
    function onclick() {
      byId("zoom").firstElementChild.src = src;
      byId("zoom").showModal();
    }
    return make("button.picture", [make("img", [], { src, alt })], { type: "button", onclick });
  }

  /** @type {Record<string, (entry: Entry) => unknown[]>} */
  const SUMMARIES = {
    action: (e) => [
      e.tool,
      e.target,
      JSON.stringify(e.args),
      e.error,
      e.changed === false && "(changed nothing)",
    ],
    console: (e) => [`[${e.type}]`, e.text],
    network: (e) => [e.status, e.method, e.url, e.error, e.mocked && "(mocked)", took(e) || "(in flight)"],
    ipc: (e) => [e.type, e.direction === "to_main" ? "→" : "←", e.channel, JSON.stringify(e.args), e.error],
    window: (e) => [e.event, e.url, e.detail],
    dialog: (e) => [e.type, e.message, `(${e.state})`],
    logpoint: (e) => [e.location, JSON.stringify(e.value ?? e.locals), e.error],
    screenshot: (e) => [e.name],
  };

  /** @param {Entry} entry */
  function isProblem({ error, level, status, event }) {
    return Boolean(error) || level === "error" || status >= 400 || /crashed|failed/.test(event);
  }

  /** @param {Entry} entry */
  function eventRow(entry) {
    const text = words(...(SUMMARIES[entry.kind]?.(entry) ?? [JSON.stringify(entry)])).slice(0, 500);
    const line = [
      make("span.kind", [entry.kind]),
      make("span.faint", [placeOf(entry)]),
      make("span.text", [text]),
    ];
    const details = expandable([timeOf(entry), ...line], () => fieldsOf(entry));
    const item = make(isProblem(entry) ? "li.bad" : "li", [details, picture(entry.picture, entry.name)]);
    item.dataset.kind = entry.kind;
    return item;
  }

  /** @type {Entry[]} */
  let matching = [];
  let [first, end] = [0, 0];

  /** @type {(from: number, to: number) => void} */
  function showRows(from, to) {
    const list = byId("events");
    list.prepend(...matching.slice(Math.max(from, 0), first).map(eventRow));
    list.append(...matching.slice(end, to).map(eventRow));
    [first, end] = [Math.max(from, 0), to];
    byId("earlier").hidden = first === 0;
    byId("more").hidden = end >= matching.length;
  }

  /** @param {number} [seq] Of the event to go to. */
  function filter(seq) {
    const kinds = new FormData(byId("filters")).getAll("kind");
    const [place, search] = [byId("window").value, byId("search").value.toLowerCase()];
    const problemsOnly = byId("problems").checked;
    matching = report.events.filter(
      (entry) =>
        kinds.includes(entry.kind) &&
        (!place || place === placeOf(entry)) &&
        (!problemsOnly || isProblem(entry)) &&
        (!search || fieldsOf(entry).some(([, value]) => textOf(value).toLowerCase().includes(search))),
    );
    byId("count").textContent = `${matching.length} of ${report.events.length}`;
    byId("events").replaceChildren();
    const at = seq ? matching.findIndex((entry) => entry.seq === seq) : -1;
    first = end = at < PAGE_ROWS - ROWS_BEFORE ? 0 : at - ROWS_BEFORE;
    showRows(first, first + PAGE_ROWS);
    byId("events").children[at - first]?.classList.add("marked");
  }

  /** @param {Entry} entry */
  const inTimeline = ({ seq }) => seq && make("a", ["in the timeline"], { href: `#timeline-${seq}` });
  const calls = report.steps.filter((step) => step.tool);
  /** @param {Entry} step */
  const linkTo = (step) => make("a", [`step ${step.number}`], { href: `#step-${step.number}` });

  /** @param {Entry} problem */
  function problemRow(problem) {
    const event = problem.seq && report.events.find(({ seq }) => seq === problem.seq);
    const step = event && calls.findLast(({ t }) => t <= event.t);
    const notes = [
      problem.location && make("code", [problem.location]),
      make("span", [placeOf(problem)]),
      problem.count > 1 && make("strong", [`${problem.count} times`]),
      problem.earlierRun && make("span", ["not since the last restart"]),
      event && make("span", step ? ["after ", linkTo(step)] : ["before the first step"]),
      inTimeline(problem),
    ];
    const line = [make("span.badge.bad", [problem.kind]), make("span.message", [problem.text])];
    const details = expandable(line, () => fieldsOf(event || problem));
    return make(problem.earlierRun ? "li.earlier" : "li", [details, make("p.notes", notes)]);
  }

  /** @param {Entry} step */
  function failureRow(step) {
    const line = [make("span.badge.bad", [`${step.tool} failed`]), make("span.message", [step.error])];
    return make("li", [expandable(line, () => fieldsOf(step.args)), make("p.notes", [linkTo(step)])]);
  }

  /** @type {(step: Entry) => Entry} */
  const findingOf = ({ result }) => result?.diagnosis ?? result ?? {};

  /** @param {Entry} step One with a verdict, such as a drag. */
  function verdictRow(step) {
    const { verdict, summary } = findingOf(step);
    const line = [make("span.badge.bad", [`${step.tool}: ${verdict}`]), " ", make("span.message", [summary])];
    return make("li", [make("p", line), make("p.notes", [linkTo(step)])]);
  }

  /** @type {Record<string, [label: string, say: (row: any) => unknown[]]>} */
  const EFFECTS = {
    errors: ["error", (e) => [e.text, e.location && `(${e.location})`]],
    requests: ["request", (e) => [e.status, e.method, e.url, e.error, e.mocked && "(mocked)"]],
    ipc: [
      "IPC",
      (e) => [e.kind, e.direction === "to_main" ? "→" : "←", e.channel, e.error, e.mocked && "(mocked)"],
    ],
    windows: ["window", (e) => [e.windowId, e.event, e.url, e.detail]],
    dialog: ["dialog", (e) => [e.type, e.message, `(${e.button ?? e.state})`]],
    hits: ["logpoint", SUMMARIES.logpoint],
    files: ["file", (path) => [path]],
    page: ["page", (kinds) => [kinds]],
    pending: ["under way", (name) => [name]],
    omitted: ["more", (count) => [`${count} in the timeline`]],
    hint: ["note", (text) => [text]],
  };

  /** @param {Entry} effects */
  function effectList({ changed, page, ...others }) {
    const rows = Object.entries({ ...others, page: page?.join(", ") }).flatMap(([name, value]) => {
      const [label, say] = EFFECTS[name] ?? [name, (/** @type {unknown} */ row) => [textOf(row)]];
      return [value ?? []].flat().flatMap((row) => {
        const bad = name === "errors" || isProblem(row);
        return [make("dt", [label]), make(bad ? "dd.bad" : "dd", [words(...say(row))])];
      });
    });
    return [!changed && make("p.warning", ["Nothing changed."]), rows.length > 0 && make("dl.effects", rows)];
  }

  /** @type {(name: string, rows: Entry[]) => HTMLElement} */
  function table(name, rows) {
    const shown = rows.slice(0, TABLE_ROWS);
    const columns = [...new Set(shown.flatMap(Object.keys))];
    /** @type {(tag: string, cells: unknown[]) => HTMLElement} */
    const line = (tag, cells) =>
      make(
        "tr",
        cells.map((cell) => make(tag, [textOf(cell ?? "")])),
      );
    const body = shown.map((row) =>
      line(
        "td",
        columns.map((column) => row[column]),
      ),
    );
    const caption = rows.length > shown.length ? `${name} (${shown.length} of ${rows.length})` : name;
    return make("div.wide", [make("table", [make("caption", [caption]), line("th", columns), ...body])]);
  }

  /** @param {Entry} result What it explains: a verdict, a summary, and its lists as tables. */
  function explanation(result) {
    const { verdict, summary, evidence } = result.diagnosis ?? result;
    const tone = GOOD_VERDICTS.includes(verdict) ? "good" : "bad";
    const parts = summary
      ?.split("`")
      .map((/** @type {string} */ part, /** @type {number} */ index) =>
        index % 2 ? make("code", [part]) : part,
      );
    const lists = fieldsOf(result, PLACED).filter(
      ([, rows]) => !result.effects && Array.isArray(rows) && rows[0]?.constructor === Object,
    );
    return [
      summary && make("p.summary", [verdict && make(`span.badge.${tone}`, [verdict]), ...parts]),
      ...lists.map(([name, rows]) => table(name, rows)),
      evidence &&
        Object.keys(evidence).length > 0 &&
        expandable(["Evidence"], () => Object.entries(evidence)),
    ];
  }

  /** @param {Entry} step */
  function stepRow(step) {
    if (!step.tool) {
      const title = make("h3", [words("Screenshot:", step.name, placeOf(step) && `(${placeOf(step)})`)]);
      const told = make("div", [title, make("p.notes", [timeOf(step)])]);
      return make("li", [make("span", []), told, make("div.pictures", [picture(step.picture, step.name)])]);
    }
    const result = step.result ?? {};
    const given = { ...(step.selector && { selector: step.selector }), ...step.args };
    const args = Object.entries(given).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
    const rest = fieldsOf(result, PLACED);
    const notes = [placeOf(step), took(step), result.matches && `the first of ${result.matches} matches`];
    const told = make("div", [
      make("h3", [make("span.tool", [step.tool]), step.target && ` ${step.target}`]),
      args.length > 0 && make("p.args", [args.join(", ").slice(0, 2000)]),
      step.error && make("p.bad", [step.error]),
      result.warning && make("p.warning", [result.warning]),
      ...explanation(result),
      ...(result.effects ? effectList(result.effects) : []),
      rest.length > 0 && expandable(["Result"], () => rest),
      make("p.notes", [timeOf(step), ...notes.map((note) => note && make("span", [note])), inTimeline(step)]),
    ]);
    const pictures = [
      picture(step.picture, `What ${step.tool} found`),
      picture(step.frame, `After step ${step.number}`),
    ];
    const absent = step.frame === null && make("p.faint", ["No frame was kept."]);
    const cells = [make("span.number", [`${step.number}`]), told];
    if (absent || pictures.some(Boolean)) cells.push(make("div.pictures", [...pictures, absent]));
    return make(step.error ? "li.failed" : "li", cells, { id: `step-${step.number}` });
  }

  function route() {
    const [view, number] = location.hash.slice(1).split("-");
    const isTimeline = view === "timeline";
    byId("story-view").hidden = isTimeline;
    byId("timeline-view").hidden = !isTimeline;
    byId("to-story").ariaCurrent = isTimeline ? null : "page";
    byId("to-timeline").ariaCurrent = isTimeline ? "page" : null;
    if (isTimeline && number) byId("filters").reset();
    if (isTimeline) filter(Number(number));
    const marked = isTimeline ? byId("events").querySelector(".marked") : byId(`step-${number}`);
    if (marked) marked.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
  }

  for (const [index, step] of calls.entries()) step.number = index + 1;
  const failures = calls.filter((step) => step.error);
  const verdicts = calls.filter(
    (step) => ![undefined, "unknown", ...GOOD_VERDICTS].includes(findingOf(step).verdict),
  );
  const { summary, rows, omitted } = report.problems;
  byId("problem-summary").textContent = words(
    rows.length === 0 && failures.length + verdicts.length > 0 ? "The app reported no error." : summary,
    omitted && `${omitted} more are only in the timeline.`,
    failures.length > 0 && `Of ${calls.length} steps, ${failures.length} failed.`,
  );
  byId("problem-list").append(
    ...rows.map(problemRow),
    ...failures.slice(-TABLE_ROWS).map(failureRow),
    ...verdicts.slice(-TABLE_ROWS).map(verdictRow),
  );
  for (const step of report.steps) byId("steps").append(stepRow(step));
  if (calls.length === 0) byId("steps").before(make("p.faint", ["Nothing was done to the app."]));
  byId("facts").append(...definitions(Object.entries(report.facts)));
  byId("to-timeline").append(` (${report.events.length})`);
  byId("about").textContent = words(
    `Exported ${new Date(report.exported).toLocaleString()}.`,
    report.masked ? "Credentials are masked, except in pictures." : "Credentials are not masked.",
    report.dropped && `${report.dropped} earlier events were dropped.`,
    report.picturesLeftOut && `${report.picturesLeftOut} pictures found no room.`,
  );

  for (const kind of new Set(report.events.map((entry) => entry.kind).sort())) {
    const box = make("input", [], { type: "checkbox", name: "kind", value: kind, defaultChecked: true });
    byId("kinds").append(make("label", [box, ` ${kind}`]));
  }
  for (const place of new Set(report.events.map(placeOf)))
    if (place) byId("window").append(new Option(place));
  byId("filters").addEventListener("input", () => filter());
  byId("filters").addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
  byId("earlier").addEventListener("click", () => showRows(first - PAGE_ROWS, end));
  byId("more").addEventListener("click", () => showRows(first, end + PAGE_ROWS));
  byId("zoom").addEventListener("click", () => byId("zoom").close());
  addEventListener("hashchange", route);
  route();
})();
