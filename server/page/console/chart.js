// One metric of an answer as a chart: lines over periods, else bars. Rows are never added together.
import { h, svg } from "../core/dom.js";
import { t } from "../core/words.js";

const COLOURS = ["#2f62d9", "#e58a1f", "#1fa37a", "#d1497b", "#7c5cd6", "#18a0c4", "#8a7a2a", "#66758c"];
const [WIDTH, HEIGHT, MOST_BARS] = [1000, 260, 20];
const compact = (value) => value.toLocaleString(t("en", "zh-CN"), { notation: "compact", maximumSignificantDigits: 4 });
const nameOf = (values) => values.map((value) => value ?? t("(none)", "（空）")).join(" · ");
const frame = (height, label, ...children) => svg("svg.chart", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label }, children);
const onlyFirst = (shown, all) => all > shown && h("small", t(`The first ${shown} of ${all} are drawn.`, `只画出了 ${all} 项中的前 ${shown} 项。`));

/** Round steps that take in zero and every value. */
function ticks(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (high - low || 1) / 4;
  const step = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, at) => (first + at) * step);
}

const scale = (marks, from, to) => (value) => from + ((value - marks[0]) / (marks.at(-1) - marks[0] || 1)) * (to - from);

function lines(rows, groups, column, label) {
  const series = Map.groupBy(rows, (row) => nameOf(row.slice(1, groups)));
  const drawn = [...series].slice(0, COLOURS.length);
  const periods = [...new Set(rows.map((row) => row[0]))].sort();
  const marks = ticks(drawn.flatMap(([, own]) => own.map((row) => row[column])));
  const [y, byTime] = [scale(marks, HEIGHT - 24, 10), scale(periods.map(Date.parse), 90, WIDTH - 40)];
  const x = (period) => byTime(Date.parse(period));
  const line = ([name, own], at) => [
    svg("polyline", { stroke: COLOURS[at], points: own.toSorted((a, b) => x(a[0]) - x(b[0])).map((row) => `${x(row[0])},${y(row[column])}`).join(" ") }),
    own.map((row) => svg("circle", { cx: x(row[0]), cy: y(row[column]), r: periods.length > 60 ? 1.5 : 3, fill: COLOURS[at] }, svg("title", `${row[0]} ${name}: ${row[column]}`))),
  ];
  return [
    frame(HEIGHT, label,
      marks.map((mark) => [svg("line", { x1: 60, x2: WIDTH, y1: y(mark), y2: y(mark) }), svg("text", { x: 52, y: y(mark) + 4, "text-anchor": "end" }, compact(mark))]),
      periods.filter((_, at) => at % Math.ceil(periods.length / 12) === 0).map((period) => svg("text", { x: x(period), y: HEIGHT - 4, "text-anchor": "middle" }, period)),
      drawn.map(line)),
    groups > 1 && h(".legend", drawn.map(([name], at) => h("span", h("i.dot", { style: { background: COLOURS[at] } }), name))),
    onlyFirst(drawn.length, series.size),
  ];
}

function bars(rows, groups, column, label) {
  const drawn = rows.slice(0, MOST_BARS);
  const x = scale(ticks(drawn.map((row) => row[column])), 200, WIDTH - 70);
  const bar = (row, at) => {
    const [start, end] = [x(0), x(row[column])].sort((a, b) => a - b);
    return svg("g", { transform: `translate(0 ${at * 28})` }, svg("title", `${nameOf(row.slice(0, groups))}: ${row[column]}`),
      svg("text", { x: 190, y: 18, "text-anchor": "end" }, nameOf(row.slice(0, groups)).slice(0, 28)),
      svg("rect", { x: start, y: 4, width: end - start, height: 20, rx: 4, fill: COLOURS[0] }), svg("text", { x: end + 8, y: 18 }, compact(row[column])));
  };
  return [frame(drawn.length * 28, label, drawn.map(bar)), onlyFirst(drawn.length, rows.length)];
}

export function chart({ columns, rows, intent }, column) {
  const groups = columns.length - intent.metrics.length;
  const usable = rows.filter((row) => typeof row[column] === "number" && !(intent.grain && row[0] == null));
  return usable.length > 0 && (intent.grain ? lines : bars)(usable, groups, column, columns[column]);
}
