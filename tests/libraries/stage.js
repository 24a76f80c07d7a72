import "./stage.css";

export const root = document.getElementById("root");
export const box = (selector) => document.querySelector(selector).getBoundingClientRect();
export const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent).join();

/** The exhibit that the page's query names. `truth` tells what a drag did, without asking Electroscope. */
export function chosen(exhibits, truth) {
  window.truth = truth;
  return exhibits[location.search.slice(1)];
}

/** Two lists of cards, as plain elements. */
export function columns() {
  root.innerHTML = `
    <div id="todo" class="column"><div id="plan" class="card">Plan</div><div id="build" class="card">Build</div></div>
    <div id="done" class="column"><div id="ship" class="card">Ship</div></div>`;
  return root.children;
}
