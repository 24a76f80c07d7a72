import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Brush, Line, LineChart, XAxis } from "recharts";
import { box, chosen, root } from "../stage.js";

const days = Array.from({ length: 121 }, (_, day) => ({ day, builds: 40 + 20 * Math.sin(day / 5) }));

function Builds({ data = days, ...brush }) {
  return (
    <LineChart width={700} height={360} data={data}>
      <XAxis dataKey="day" />
      <Line dataKey="builds" dot={false} isAnimationActive={false} />
      <Brush dataKey="day" travellerWidth={12} {...brush} />
    </LineChart>
  );
}

function Report() {
  const [range, setRange] = useState({ startIndex: 0, endIndex: 120 });
  // biome-ignore lint/correctness/noComponentHookFactories: this is the fault
  const Chart = () => <Builds {...range} onChange={setRange} />;
  return (
    <>
      <Chart />
      <p>From day {range.startIndex}</p>
    </>
  );
}

function Preview() {
  return (
    <div style={{ transform: "scale(0.6)", transformOrigin: "0 0" }}>
      <Builds />
    </div>
  );
}

const exhibits = { sound: <Builds />, report: <Report />, preview: <Preview /> };
createRoot(root).render(chosen(exhibits, () => box(".recharts-brush-traveller").left));
