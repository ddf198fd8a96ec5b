# Every reason that the matcher gives: in English, then in Chinese.

# Why a field serves
same:
  - "The field “{label}” has this name."
  - "字段“{label}”与需求同名。"
synonym:
  - "“{label}” means the same."
  - "“{label}”与需求同义。"
in_context:
  - "In “{table}”, “{label}” means this."
  - "在“{table}”中，“{label}”即为所需。"
renamed:
  - "“{label}” is this column, which goes by the wanted name in another layer."
  - "“{label}”即该字段，它在其他层级中使用的正是所需名称。"
identifies:
  - "“{label}” identifies it; the table has no name for it."
  - "“{label}”可标识该对象，表中没有其名称。"
table_date:
  - "“{label}” dates the table's rows."
  - "“{label}”是该表的数据日期。"
from_time:
  - "Taken from “{label}”."
  - "由“{label}”截取。"
aggregated:
  - "Aggregated from “{label}”."
  - "由“{label}”聚合。"
over_window:
  - "Worked out from “{label}” over the window."
  - "按时间窗口由“{label}”计算。"
distinct:
  - "Count the distinct “{label}” in “{table}”."
  - "对“{table}”的“{label}”去重计数。"
rows:
  - "Each row of “{table}” is one, so count them."
  - "“{table}”每行即一次，计数即可。"
milestone:
  - "Worked out from “{label}”, over the rows that have reached that step."
  - "对已到达该环节的记录，由“{label}”计算。"
formula:
  - "Worked out from “{label}”, by the definition given."
  - "按需求给出的口径，由“{label}”计算。"
matched:
  - "“{words}” matches “{label}”."
  - "“{words}”对应“{label}”。"
implied:
  - "The request implies “{label}” without naming it."
  - "需求未直接提到“{label}”，但需要用到。"
metric:
  - "Published metric {model}.{code} (release {release}; owner: {owner}): {definition}"
  - "已发布指标 {model}.{code}（版本 {release}，负责人：{owner}）：{definition}"

# Why a field does not
other_kind:
  - "“{label}” is another kind of value."
  - "“{label}”是另一类取值。"
other_qualifier:
  - "“{label}” is about {theirs}, not {ours}."
  - "“{label}”指“{theirs}”，而不是“{ours}”。"
too_wide:
  - "Nothing limits “{label}” to {ours}."
  - "“{label}”没有“{ours}”这一限定。"
too_narrow:
  - "“{label}” is limited to {theirs}."
  - "“{label}”仅限“{theirs}”。"
other_measure:
  - "“{label}” covers another period, or is aggregated another way."
  - "“{label}”的周期或聚合方式不同，无法换算。"
elsewhere:
  - "“{table}” has it, but does not fit with the rest."
  - "“{table}”中有此字段，但无法与其余字段组成方案。"
unlike:
  - "“{label}” is the nearest, and does not mean this."
  - "最接近的是“{label}”，但含义不同。"
nothing_near:
  - "No field comes near it."
  - "没有相近的字段。"
filtered_out:
  - "The filters leave no table."
  - "筛选条件排除了所有表。"

# Verdicts
relevant:
  - "Serves it alone: {hits}."
  - "可单独满足：{hits}。"
partial:
  - "A needed part: {hits}."
  - "是所需的一部分：{hits}。"
bridge:
  - "A needed part: it links the other tables."
  - "是所需的一部分：用于关联其他表。"
outdone:
  - "Matches {hits}, but other tables fit better."
  - "匹配{hits}，但其他表更合适。"
off_subject:
  - "Matches only {hits}, which is not the subject."
  - "仅匹配{hits}，与需求主题不符。"
unrelated:
  - "No label matches."
  - "没有匹配的名称。"
by_meaning:
  - "its subject as a whole"
  - "整体主题"
not_shown:
  - "Ranked too low to be shown to the judge."
  - "排名靠后，未提交评审。"
none_useful:
  - "No candidate serves the requirement."
  - "没有候选表能满足需求。"

# Plans
no_join:
  - "No key joins {table} to the others. Add the condition by hand."
  - "未找到 {table} 与其他表的关联键，请手工补充。"
other_keys:
  - "{table} can also be joined on {keys}. Check which is meant."
  - "{table} 也可通过 {keys} 关联，请核对。"
unsummable:
  - "“{words}” is stored for each {keys}, and cannot be added up across them. For a total, use the detail table."
  - "“{words}”按{keys}存储，不可跨行相加；需要汇总值时请改用明细表。"
row_level:
  - "The SQL lists rows, since aggregating across these joins would repeat them."
  - "跨表聚合会重复计算，因此 SQL 只列出明细。"
use_query:
  - "Get published metrics with `assetmatch query`: the starter SQL is not their approved definition."
  - "已发布指标请用 `assetmatch query` 取数，起步 SQL 不是其审定口径。"
close_call:
  - "The judge is not sure of this plan. Compare the others."
  - "评审对该方案把握不大，请对比其他方案。"

# The audit trail
retrieve:
  - "The first action is always a full retrieval."
  - "第一步总是完整检索。"
relax_filter:
  - "The inferred filter on {facet} may be too strict."
  - "推断出的筛选条件（{facet}）可能过严。"
widen_recall:
  - "The right table may lie past the first {depth}."
  - "合适的表可能在前 {depth} 张之外。"
change_terms:
  - "Search for {terms} as well."
  - "补充检索：{terms}。"
rerank:
  - "No plan stands out, so the cross-encoder reads up to {depth} rival tables."
  - "各方案难分高下，由交叉编码器再细读至多 {depth} 张备选表。"
reread:
  - "Coverage is low, so read the definitions and remarks too."
  - "覆盖率低，结合口径与备注重读需求。"
accepted:
  - "The score {score:.2f} meets the threshold of {threshold:.2f}."
  - "得分 {score:.2f} 达到阈值 {threshold:.2f}。"
lacking:
  - "The catalog lacks {terms}."
  - "目录中缺少：{terms}。"
exhausted:
  - "No other action applies; the best round is delivered."
  - "没有其他可用动作，交付最佳一轮。"
out_of_rounds:
  - "The limit of rounds is reached; the best is delivered."
  - "已达轮次上限，交付最佳一轮。"
unreviewed:
  - "No calibrated judge reviewed it."
  - "未经已校准的评审器评审。"
feedback:
  - "Feedback: {text}"
  - "反馈：{text}"
comma:
  - ", "
  - "、"
