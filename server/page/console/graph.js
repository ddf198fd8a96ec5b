// The join graph. Each arrow points from many to one, and so to the right.
import { get, link, may } from "../core/api.js";
import { button, toast } from "../core/controls.js";
import { h, svg } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { card, heading, tabs } from "../core/parts.js";
import { t, term } from "../core/words.js";
import { openNode } from "./editor.js";
import { noModel } from "./nodes.js";

const [WIDTH, HEIGHT, ACROSS, DOWN, MARGIN] = [138, 52, 232, 112, 16];
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const ends = ({ node }) => (node.cardinality === "one_to_many" ? [node.to, node.from] : [node.from, node.to]);

/** For each join, the stops that its line passes: its ends, and an empty place in each column between. */
function layOut(entities, joins) {
  const stops = new Map(entities.map(({ code }) => [code, { column: 0, before: [] }]));
  const pairs = joins.map((join) => ends(join).map((code) => stops.get(code)));
  const reaches = (from, to) => from === to || to.before.some((stop) => reaches(from, stop));
  const forward = pairs.filter(([from, to]) => !reaches(to, from) && to.before.push(from));
  for (const _ of entities) for (const [from, to] of forward) to.column = Math.max(to.column, from.column + 1);
  const paths = pairs.map(([from, to]) => {
    const path = [from];
    for (let column = from.column + 1; column < to.column; column++) path.push({ column, before: [path.at(-1)] });
    if (path.length > 1) to.before.splice(to.before.indexOf(from), 1, path.at(-1));
    return [...path, to];
  });
  const columns = [];
  for (const stop of new Set([...stops.values(), ...paths.flat()])) (columns[stop.column] ??= []).push(stop);
  const rows = Math.max(1, ...columns.map((column) => column.length));
  const pull = ({ before }) => before.reduce((sum, stop) => sum + stop.y, 0) / (before.length || 1);
  for (const column of columns) {
    column.sort((a, b) => pull(a) - pull(b)).forEach((stop, at) =>
      Object.assign(stop, { x: MARGIN + stop.column * ACROSS, y: MARGIN + HEIGHT / 2 + (at + (rows - column.length) / 2) * DOWN }));
  }
  return { stops, paths, width: 2 * MARGIN + (columns.length - 1) * ACROSS + WIDTH + 20, height: 2 * MARGIN + (rows - 1) * DOWN + HEIGHT };
}

function drawing(entities, joins, open) {
  const { stops, paths, width, height } = layOut(entities, joins);
  const clickable = (one, kind, ...children) => svg(`g.${kind}.${one.node.state ?? "draft"}`, {
    role: "button", tabindex: 0, "aria-label": `${one.code}: ${one.summary}`, onclick: () => open(one),
    onkeydown: (event) => ["Enter", " "].includes(event.key) && open(one, event.preventDefault()),
  }, svg("title", one.summary), children);
  const line = (join, at) => {
    const path = paths[at];
    const twins = paths.filter((other) => other[0] === path[0] && other.at(-1) === path.at(-1));
    const shift = (twins.indexOf(path) - (twins.length - 1) / 2) * 18;
    const curves = path.slice(1).map((stop, step) => {
      const [x, y, bend] = [path[step].x + WIDTH, path[step].y + shift, (ACROSS - WIDTH) / 2];
      const lift = stop.x > path[step].x ? 0 : HEIGHT * 1.2;
      return `${step ? "L" : "M"}${x},${y} C${x + bend},${y - lift} ${stop.x - bend},${stop.y + shift - lift} ${stop.x},${stop.y + shift}`;
    }).join(" ");
    const [from, to] = path.slice(-2);
    const label = [join.node.role, join.node.cardinality === "one_to_one" && "1:1"].filter(Boolean).join(" · ");
    return clickable(join, "join", svg("path", { d: curves, "marker-end": "url(#arrow)" }), svg("path.reach", { d: curves }),
      svg("text", { x: (from.x + WIDTH + to.x) / 2, y: (from.y + to.y) / 2 + shift + 4 }, label));
  };
  const box = (entity) => {
    const { x, y } = stops.get(entity.code);
    const { name, kind = "fact" } = entity.node;
    return clickable(entity, `entity.${kind === "dimension" ? "" : "fact"}`, svg("rect", { x, y: y - HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 9 }),
      svg("text", { x: x + 12, y: y - 3 }, cut(name || entity.code, /[^\0-\xff]/.test(name) ? 8 : 16)),
      svg("text.under", { x: x + 12, y: y + 14 }, cut(entity.node.table, 17)));
  };
  return svg("svg.graph", { viewBox: `0 0 ${width} ${height}`, style: { maxWidth: `${width}px`, minWidth: `${width * 0.75}px` } },
    svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" }, svg("path", { d: "M0 0L8 4L0 8z" })),
    joins.map(line), entities.map(box));
}

export async function graphView(chosen) {
  const { nodes } = await get("/semantic/nodes");
  const models = nodes.filter((one) => one.kind === "model");
  const model = chosen ?? models[0]?.code;
  const own = (kind) => nodes.filter((one) => one.kind === kind && one.models.includes(model));
  const entities = own("entity");
  const joins = own("join").filter((join) => ends(join).every((code) => entities.some((one) => one.code === code)));
  const open = (one) => openNode(nodes, one.kind, one).catch((error) => toast(error.message));
  return [
    heading(t("Join graph", "关系图"), t("Arrows point from many to one. Choose an entity or a join to open it.", "箭头从多的一方指向一的一方。点击实体或连线可以打开。"),
      may("edit") && models.length > 0 && button("primary", [icon("plus"), t("New join", "新建关系")], () => openNode(nodes, "join", null, model))),
    models.length > 1 && tabs(models.map(({ code, node }) => [code, link("graph", code), node.name || code]), model),
    entities.length ? card(models.find((one) => one.code === model).node.name || model, h(".scroll.padded", drawing(entities, joins, open)),
      h("span.pill.info", term("fact")), h("span.pill.plain", term("dimension")), h("small", t("Dashed: a draft", "虚线：草稿"))) : noModel(),
  ];
}
