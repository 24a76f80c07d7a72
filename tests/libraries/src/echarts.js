import { LineChart } from "echarts/charts";
import { DataZoomSliderComponent, GridComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { chosen, root } from "../stage.js";

use([LineChart, GridComponent, DataZoomSliderComponent, CanvasRenderer]);
const chart = init(root);
const load = Array.from({ length: 101 }, (_, minute) => [minute, 50 + 30 * Math.sin(minute / 6)]);

function plot(zoom) {
  const place = { left: 100, width: 600, top: 500, height: 40 };
  chart.setOption({
    animation: false,
    grid: { bottom: 150 },
    xAxis: { type: "value" },
    yAxis: { type: "value" },
    series: [{ type: "line", data: load }],
    dataZoom: [{ type: "slider", start: 0, end: 40, brushSelect: false, ...place, ...zoom }],
  });
}

const exhibits = {
  sound: () => plot(),
  detailed: () => plot({ minSpan: 32 }),
  live() {
    plot();
    root.insertAdjacentHTML("beforeend", `<div class="chart-footer">Updated a minute ago</div>`);
    root.lastChild.style.cssText = "position: absolute; inset: auto 0 0; padding-top: 100px";
  },
};
chosen(exhibits, () => chart.getOption().dataZoom[0].end * 6)();
