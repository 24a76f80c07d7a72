import dayjs from "dayjs";
import { useState } from "react";
import { Calendar, dayjsLocalizer } from "react-big-calendar";
import addon from "react-big-calendar/lib/addons/dragAndDrop";
import "react-big-calendar/lib/addons/dragAndDrop/styles.css";
import "react-big-calendar/lib/css/react-big-calendar.css";
import { createRoot } from "react-dom/client";
import { box, chosen, root } from "../stage.js";

const Planner = (addon.default ?? addon)(Calendar);
const REVIEW = { id: 1, title: "Review", start: new Date(2024, 4, 13, 9), end: new Date(2024, 4, 13, 10) };
const MAY = { localizer: dayjsLocalizer(dayjs), defaultDate: REVIEW.start, style: { height: 560 } };

function Agenda({ exhibit }) {
  const [events, setEvents] = useState([{ ...REVIEW, isDraggable: true }]);
  const move = ({ event, start, end }) =>
    setEvents((all) => all.map((one) => (one.id === event.id ? { ...one, start, end } : one)));
  const reschedule = ({ id, start, end }) =>
    setEvents((all) => all.map((one) => (one.id === id ? { ...one, start, end } : one)));
  return {
    sound: <Planner {...MAY} events={events} onEventDrop={move} />,
    held: <Planner {...MAY} events={events} onEventDrop={move} draggableAccessor={(one) => one.draggable} />,
    unsaved: <Planner {...MAY} events={events} onEventDrop={reschedule} />,
  }[exhibit];
}

const exhibits = { sound: "sound", held: "held", unsaved: "unsaved" };
createRoot(root).render(<Agenda exhibit={chosen(exhibits, () => box(".rbc-event").left)} />);
