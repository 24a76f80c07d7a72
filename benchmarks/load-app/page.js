const IN_FLIGHT = 6;

const SENDERS = {
  console: (index) => console.log(`flood ${index}`, { index }),
  network: async (index) => (await fetch(`/flood/${index}`)).json(),
  ipc: (index) => window.invoke("flood", { index }),
};

/** Sends `count` events of one kind, and resolves to the milliseconds that the app took. */
window.flood = async (kind, count) => {
  const start = performance.now();
  let sent = 0;
  const lane = async () => {
    while (sent < count) await SENDERS[kind](sent++);
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, lane));
  // Work that the flood has left queued in main is the app's time too.
  await window.invoke("drained");
  return performance.now() - start;
};

/** Fills the table, and resolves to its length once it has been painted. */
window.showRows = async (count) => {
  const table = document.querySelector("table");
  const body = document.createElement("tbody");
  for (let index = 1; index <= count; index++) {
    const row = body.appendChild(document.createElement("tr"));
    row.insertCell().textContent = `Order ${index}`;
    row.insertCell().appendChild(document.createElement("button")).textContent = `Open ${index}`;
  }
  table.replaceChildren(body);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return table.rows.length;
};

document.documentElement.id = "loaded";
