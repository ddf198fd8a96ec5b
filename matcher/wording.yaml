# Every reason that the matcher gives: in English, then in Chinese.

# Why a field serves
same:
  - "“{label}” in “{table}” says the same."
  - "“{table}”的“{label}”与需求同义。"
resembles:
  - "“{label}” in “{table}” is the nearest in meaning."
  - "“{table}”的“{label}”含义最接近。"
averaged:
  - "The average of “{label}”."
  - "取“{label}”的平均值。"
limits_rows:
  - "A condition on “{label}”."
  - "按“{label}”筛选。"
table_date:
  - "“{label}” dates the table's rows."
  - "“{label}”是该表的数据日期。"
from_time:
  - "Taken from “{label}”."
  - "由“{label}”截取。"
aggregated:
  - "Aggregated from “{label}”."
  - "由“{label}”聚合。"
distinct:
  - "Count the distinct “{label}” in “{table}”."
  - "对“{table}”的“{label}”去重计数。"
rows:
  - "Each row of “{table}” is one, so count them."
  - "“{table}”每行即一次，计数即可。"
formula:
  - "Worked out from “{label}”, by the formula."
  - "按公式由“{label}”计算。"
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
other_qualifier:
  - "“{label}” is about {theirs}, not {ours}."
  - "“{label}”指“{theirs}”，而不是“{ours}”。"
too_wide:
  - "Nothing limits “{label}” to {ours}."
  - "“{label}”没有“{ours}”这一限定。"
no_days_to_compare:
  - "The request does not say which days of “{label}” to compare. Add a window, such as “last month”, or “by month”."
  - "需求没有说明比较“{label}”的哪段时间。请补充时间范围（如“上个月”）或“按月”。"
days_with_rows:
  - "days that have rows"
  - "有数据的天数"
weeks_with_rows:
  - "weeks that have rows"
  - "有数据的周数"
months_with_rows:
  - "months that have rows"
  - "有数据的月数"
years_with_rows:
  - "years that have rows"
  - "有数据的年数"
other_basis:
  - "Nothing says that “{label}” is worked out as the remark asks."
  - "没有依据表明“{label}”符合括号中的口径。"
stored_window:
  - "“{label}” is stored for other spans of days, from which this window cannot be worked out."
  - "“{label}”按其他时间窗口存储，无法换算出所需的时间范围。"
stored_state:
  - "“{label}” is stored as of each day, and not for what happened in a window."
  - "“{label}”是每日的截至值，不是一段时间内的发生值。"
stored_average:
  - "“{label}” is a total already, so that of the single rows cannot be had."
  - "“{label}”已是汇总值，无法还原明细的均值或极值。"
unsummable:
  - "“{label}” is stored at a finer grain in “{table}”, and cannot be added up."
  - "“{label}”在“{table}”中按更细的粒度存储，不可跨行相加。"
unsummable_days:
  - "“{label}” is stored for each day in “{table}”, and cannot be added up over days."
  - "“{label}”在“{table}”中按天存储，不可跨天相加。"
no_time:
  - "“{table}” has no date that the window could be put on."
  - "“{table}”没有可用于限定时间的字段。"
no_column_for_condition:
  - "No field of these tables can be tested for it. Say which field has which value."
  - "这些表中没有可用于此条件的字段，请写明字段和取值。"
elsewhere:
  - "“{table}” has it, but does not fit with the rest."
  - "“{table}”中有此字段，但无法与其余字段组成方案。"
taken:
  - "The nearest is “{label}”, which is another of the report's columns."
  - "最接近的是“{label}”，但它已对应报表中的另一列。"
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
use_query:
  - "Get published metrics with `assetmatch query`: this SQL is not their approved definition."
  - "已发布指标请用 `assetmatch query` 取数，此 SQL 不是其审定口径。"
close_call:
  - "The judge is not sure that these are the tables. Compare the other plans."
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
lower_layer:
  - "The stored totals cannot give {terms}, so look in tables of details."
  - "汇总表给不出{terms}，改从明细表中查找。"
other_area:
  - "This database lacks {terms}, so the tables of others were tried."
  - "该库中没有{terms}，于是尝试了其他库的表。"
find_join:
  - "Nothing joined to the plan gives {terms}, so try the tables that link to it."
  - "现有关联取不到{terms}，尝试与之相连的其他表。"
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
semicolon:
  - "; "
  - "；"
full_stop:
  - "."
  - "。"

# How the request was read
read_rows:
  - "A row for each row of “{table}”, with {columns}"
  - "逐行列出“{table}”的{columns}"
every_column:
  - "every column"
  - "全部字段"
read_totals:
  - "One row, with {measures}"
  - "汇总为一行：{measures}"
read_totals_by:
  - "A row for each {groups}, with {measures}"
  - "按{groups}汇总{measures}"
read_window:
  - "over {window}, by “{time}”"
  - "时间为{window}，以“{time}”为准"
read_groups:
  - "A row for each {columns} in “{table}”"
  - "列出“{table}”中不同的{columns}"
read_has:
  - "there is a “{label}”"
  - "有“{label}”"
read_has_no:
  - "there is no “{label}”"
  - "没有“{label}”"
read_not:
  - "not {words}"
  - "并非{words}"
read_latest:
  - "as of the latest snapshot"
  - "取最新一期快照"
read_all_time:
  - "over all time"
  - "不限时间"
read_limits:
  - "only where {limits}"
  - "只算：{limits}"
read_without_deleted:
  - "without deleted rows"
  - "不含已删除的记录"
read_without_test:
  - "without test rows"
  - "不含测试记录"
read_top:
  - "the highest {count}"
  - "取最高的 {count} 行"
read_bottom:
  - "the lowest {count}"
  - "取最低的 {count} 行"
read_within:
  - " in each {group}"
  - "（每个{group}内）"
the_ranking:
  - "the ranking"
  - "排名"

# Assumptions
column_guessed:
  - "“{about}” is taken to be “{label}” in “{table}”."
  - "“{about}”按“{table}”的“{label}”理解。"
count_guessed:
  - "“{about}” is taken to be the number of different “{label}” in “{table}”."
  - "“{about}”按“{table}”中“{label}”去重计数。"
rows_guessed:
  - "“{about}” is taken to be the number of rows of “{table}”."
  - "“{about}”按“{table}”的行数计。"
formula_assumed:
  - "“{about}” is taken to be {formula}."
  - "“{about}”按 {formula} 计算。"
averaged_assumed:
  - "“{about}” does not add up, so it is averaged."
  - "“{about}”不可相加，按平均值计算。"
each_totalled:
  - "“{about}” is the total of each row of the report. If you want it for each one, ask for an average or a list."
  - "“{about}”按报表每行的合计计算。如需逐个的数值，请改问平均值或明细。"
unit_changed:
  - "“{label}” is kept in {unit}, and is converted for “{about}”."
  - "“{label}”的存储单位是 {unit}，“{about}”已作换算。"
by_remark:
  - "Check that the SQL for “{about}” follows its remark: {remark}."
  - "请核对“{about}”的 SQL 是否符合其说明：{remark}。"
remark_assumed:
  - "The amounts are taken to follow “{about}”."
  - "认为所选字段符合“{about}”。"
limit_guessed:
  - "“{about}” is taken as a condition on “{label}”."
  - "“{about}”按“{label}”上的条件理解。"
value_unseen:
  - "“{label}” is taken to hold the value {value}, spelled just so."
  - "认为“{label}”中存有取值“{value}”，且写法一致。"
never:
  - "“{about}” is taken to mean that “{table}” has no such row."
  - "“{about}”按“{table}”中没有相应记录理解。"
time_guessed:
  - "The rows are dated by “{label}”."
  - "时间以“{label}”为准。"
unclear_window:
  - "“{about}” can be read in more than one way. Give one window, with its dates."
  - "“{about}”有不止一种理解，请给出一个明确的起止日期。"
bad_date:
  - "“{about}” is not a valid date, so no window is applied. Correct it."
  - "“{about}”不是有效的日期，因此未限定时间。请改正。"
reversed:
  - "“{about}” ends before it starts. Correct it."
  - "“{about}”的结束早于开始，请改正。"
two_rankings:
  - "“{about}” ask for two different orders. The first is used."
  - "“{about}”是两种不同的排序，已按前一种排序。"
contradiction:
  - "No row can meet both of “{about}”. Drop one, or join them with “or”."
  - "“{about}”互相矛盾，没有记录能同时满足。请去掉其一，或改用“或”。"
unplaced:
  - "The SQL does not use “{words}”. If it limits the rows, say which field has which value."
  - "SQL 未用到“{words}”。如果它是筛选条件，请写明字段和取值。"
void_included:
  - "Rows that “{label}” marks as “{value}” are counted too. Say so if they should be left out."
  - "“{label}”为“{value}”的记录也计算在内。如需剔除，请写明。"
no_items:
  - "The request names no columns, so the SQL lists them all. Say which are wanted."
  - "需求没有说明要哪些字段，SQL 列出了全部字段。请写明所需字段。"
on_stored_totals:
  - "“{about}” is tested on each stored row of “{table}”, and not on the report's totals."
  - "“{about}”按“{table}”的每一行汇总数据判断，而不是按报表的合计判断。"
not_for_all:
  - "“{table}” has no column for “{about}”, so its numbers are not limited by it."
  - "“{table}”没有与“{about}”对应的字段，其数字未按此筛选。"
table_guessed:
  - "The rows are taken from {table}, though another table fits nearly as well."
  - "数据取自 {table}，但另一张表也同样接近。"
join_guessed:
  - "{keys} is taken to point to {table}."
  - "认为 {keys} 指向 {table}。"
kind_snapshots:
  - "{table} is taken to hold all its rows again for each day."
  - "认为 {table} 每天保存一份全量数据。"
kind_versions:
  - "{table} is taken to hold a row for each version of a thing."
  - "认为 {table} 按版本保存历史记录。"
kind_summary:
  - "{table} is taken to hold each day's own totals."
  - "认为 {table} 保存的是每天各自的汇总数。"
kind_windows:
  - "{table} is taken to hold totals over stored spans of days."
  - "认为 {table} 保存的是固定时间窗口的汇总数。"
current_version:
  - "{table} is read as it is today, and not as it was at the time."
  - "{table} 取当前版本，而非发生当时的版本。"
overlap:
  - "A row counts once in each group that {table} links it to, so the groups do not add up."
  - "一条记录会计入 {table} 关联到的每个分组，各组之和大于总数。"
latest_shard:
  - "Only the latest of the dated tables of {table} is read."
  - "{table} 只读取日期最新的一张分表。"
counts_added:
  - "“{about}” is added up across {keys}. What spans several of them is counted more than once."
  - "“{about}”跨 {keys} 相加，涉及多个的会重复计数。"
not_in_sql:
  - "The request seems to need “{label}”, which the SQL does not use yet."
  - "需求似乎还要用到“{label}”，SQL 中尚未体现。"
