import "@vaadin/split-layout";
import { box, chosen, root } from "../stage.js";

root.innerHTML = `<vaadin-split-layout style="height: 300px">
  <nav id="contacts" style="width: 30%">Contacts</nav>
  <main id="details" style="width: 70%">Details</main>
</vaadin-split-layout>`;
const layout = root.firstElementChild;
const style = (css) => document.head.insertAdjacentHTML("beforeend", `<style>${css}</style>`);

const exhibits = {
  sound() {},
  wide() {
    style("#details { min-width: 560px }");
  },
  saved() {
    const preferences = JSON.parse(sessionStorage.getItem("preferences"));
    layout.addEventListener("splitter-dragend", () => {
      preferences.contactsWidth = box("#contacts").width;
    });
  },
};
chosen(exhibits, () => box("#contacts").right)();
