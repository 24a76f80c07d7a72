import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { chosen, root } from "../stage.js";

const seconds = Array.from({ length: 101 }, (_, second) => second);
const heap = seconds.map((second) => 200 + 40 * Math.sin(second / 8));
let chart;

function plot(options) {
  const series = [{}, { label: "Heap", stroke: "#46a" }];
  const base = { width: 800, height: 400, scales: { x: { time: false } }, series };
  chart = new uPlot({ ...base, ...options }, [seconds, heap], root);
}

const exhibits = {
  sound: () => plot(),
  steady: () => plot({ cursor: { drag: { x: false, y: false } } }),
  session() {
    const x = {
      time: false,
      range: [0, 100],
    };
    plot({ scales: { x } });
  },
};
chosen(exhibits, () => (chart.scales.x.max - chart.scales.x.min < 50 ? "zoomed" : "whole"))();
