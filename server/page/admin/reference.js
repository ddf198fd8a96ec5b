// The OpenAPI document as a page, and the config for an MCP client.
import { sqlBlock } from "../core/controls.js";
import { h } from "../core/dom.js";
import { card, facts, heading, padded, pill } from "../core/parts.js";
import { t, term } from "../core/words.js";

const TONES = { get: "info", post: "good", put: "warn", delete: "bad" };

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split(/[/.]/).at(-1);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  return schema.enum?.join(" | ") ?? (schema.type === "array" && schema.items ? `${typeOf(schema.items)}[]` : schema.type ?? "any");
}

function route([path, method, operation], schemas) {
  const resolved = (schema) => schemas[schema.$ref?.split("/").at(-1)] ?? schema;
  const [format, body] = Object.entries(operation.requestBody?.content ?? {})[0] ?? [];
  const { properties = {}, required = [] } = body ? resolved(body.schema) : {};
  const given = [
    ...(operation.parameters ?? []).map((one) => [one.name, one.schema, one.required]),
    ...Object.entries(properties).map(([name, schema]) => [name, schema, required.includes(name)]),
  ];
  const replies = (operation.responses[200].content?.["application/json"].schema.anyOf ?? [])
    .map((one) => (resolved(one).properties ? `{${Object.keys(resolved(one).properties).join(", ")}}` : typeOf(one)));
  return h("details.route", h("summary", pill(method.toUpperCase(), TONES[method]), h("code", path), h("small", operation.description)), facts([
    [t("Roles", "角色"), operation["x-roles"].map(term).join(", ")], [t("Body", "请求体"), format],
    ...given.map(([name, schema, needed]) => [h("code", name, needed && "*"), [h("code", typeOf(schema)), " ", h("small", schema.description)]]),
    ...replies.map((reply) => [t("Reply", "返回"), h("code", reply)]),
  ]));
}

export async function referenceView() {
  const { paths, components } = await (await fetch("/openapi.json")).json();
  const all = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map((pair) => [path, ...pair]));
  const client = { mcpServers: { assetmatch: { type: "http", url: `${location.origin}/mcp`, headers: { Authorization: "Bearer TOKEN" } } } };
  return [
    heading(t("REST and MCP", "REST 与 MCP"), t("Send a token as Authorization: Bearer. An error is {rule, message, allowed}.", "用 Authorization: Bearer 传令牌。错误的格式是 {rule, message, allowed}。"),
      h("a.button", { href: "/openapi.json", target: "_blank" }, "openapi.json")),
    card(t("Config for an MCP client", "MCP 客户端配置"), padded(sqlBlock(JSON.stringify(client, null, 2)))),
    [...Map.groupBy(all, ([, , operation]) => operation.tags[0])].map(([tag, routes]) => card(tag, routes.map((one) => route(one, components.schemas)))),
  ];
}
