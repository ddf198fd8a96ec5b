// The dialog in which a node is read, changed or deleted.
import { call, get, may, part, refresh } from "../core/api.js";
import { button, dialog, field, form, select, submit, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { notice } from "../core/parts.js";
import { t } from "../core/words.js";
import { inputs } from "./inputs.js";
import { kinds } from "./shapes.js";

/** A model's file decides who sees a node. So of several models none is assumed, unless the view is of one. */
function homeOf(models, shown) {
  const value = shown ?? (models.length === 1 ? models[0] : "");
  return select([...(value ? [] : [["", "–"]]), ...models.map((code) => [code, code])], { value, required: true });
}

/** `written` is one of `all`, or absent for a new node. `model` is the one that the view shows, if any. */
export async function openNode(all, kind, written, model) {
  const shapes = (await get("/semantic/schema")).$defs;
  const [shape, name] = kinds().get(kind);
  const [node, errors] = [structuredClone(written?.node ?? {}), h("div")];
  const codes = (wanted) => all.filter((one) => one.kind === wanted).map((one) => one.code);
  const home = !written && kind !== "model" && codes("model").length > 0 && homeOf(codes("model"), model);
  let version = written?.version ?? "";
  const save = async () => {
    const { nodes, problems } = await call("PUT", `/semantic/nodes/${kind}`, { node, version, model: home ? home.value : "" });
    version = nodes[0].version;
    if (home) home.disabled = true;
    if (!problems.length) return refresh(toast(t("Saved to its YAML file.", "已写入 YAML 文件。")));
    fill(errors, notice("warn", t("Saved, but it cannot be published yet:\n", "已保存，但还不能发布：\n"), problems.map((one) => one.message).join("\n")));
    element.addEventListener("close", refresh);
  };
  const remove = async () => {
    if (!confirm(t(`Delete ${written.code}? Releases keep it.`, `删除 ${written.code}？已发布的版本不受影响。`))) return;
    await call("DELETE", `/semantic/nodes/${kind}/${part(written.code)}?version=${version}`);
    refresh();
  };
  const element = dialog(written ? `${name[0].toUpperCase()}${name.slice(1)} · ${written.code}` : t(`New ${name}`, `新建${name}`), form("stack", save, errors,
    h("fieldset.stack", { disabled: !may("edit") },
      home && h(".form", field(t("Made in the model", "建在哪个模型中"), home)),
      inputs(node, shapes[shape], { shapes, codes, fixed: written && node })),
    may("edit") && h("footer.stack.tight", errors, h(".row",
      submit(t("Save", "保存")), button("", t("Close", "关闭"), () => element.close()),
      h("small.grow", written && t("A changed definition needs a new approval.", "口径改动后需要重新审核。")),
      written && button("danger", t("Delete", "删除"), remove, errors)))), "wide");
}
