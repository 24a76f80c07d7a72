import { Calendar } from "@fullcalendar/core";
import dayGrid from "@fullcalendar/daygrid";
import interaction from "@fullcalendar/interaction";
import { chosen, root } from "../stage.js";

const WORKDAYS = ["1", "2", "3", "4", "5"];

async function save(event) {
  return { status: 200, id: event.id };
}

const exhibits = {
  sound: {
    eventDrop: ({ event }) => save(event),
  },
  refused: {
    eventAllow(span) {
      return WORKDAYS.includes(span.start.getDay());
    },
  },
  undone: {
    async eventDrop(change) {
      const response = await save(change.event);
      if (!response.ok) change.revert();
    },
  },
};
const calendar = new Calendar(root, {
  plugins: [dayGrid, interaction],
  initialDate: "2025-03-01",
  height: 580,
  editable: true,
  events: [{ id: "review", title: "Review", start: "2025-03-10" }],
  ...chosen(exhibits, () => document.querySelector(".fc-event").closest("td").dataset.date),
});
calendar.render();
