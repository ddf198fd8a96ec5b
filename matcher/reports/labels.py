"""Every word that the reports and the terminal summary say themselves, in both languages."""

from collections import Counter
from functools import cache, partial

from assetmatch.matcher.results import Run
from assetmatch.vocab.facets import PERIODS
from assetmatch.vocab.normalise import Language
from assetmatch.workspace.degraded import in_language


class Labels:
    def __init__(self, language: Language) -> None:
        def say(english: str, chinese: str) -> str:
            return chinese if language == "zh" else english

        self.problem = partial(in_language, language=language)
        self.periods = {period: say(period, spellings[0]) for period, spellings in PERIODS.items()}
        self.tag = say("en", "zh-CN")
        self.comma = say(", ", "、")
        self.colon = say(": ", "：")
        self.aside = say("{} ({})", "{}（{}）")

        self.report = say("Data match report", "数据资产匹配报告")
        self.overview = say("Overview", "概览")
        self.fields = say("Fields", "字段匹配")
        self.plans = say("Plans", "取数方案")
        self.gaps = say("Gaps", "缺口")
        self.demand = say("What to build next", "建设建议")
        self.candidates = say("Candidates", "候选表")
        self.audit = say("Audit trail", "审计记录")
        self.notices = say("Notices", "注意事项")
        self.reports = say("Reports", "报告")

        self.id = say("ID", "编号")
        self.item = say("Item", "项目")
        self.detail = say("Detail", "内容")
        self.requirement = say("Requirement", "需求")
        self.requirements = say("Requirements", "需求总数")
        self.text = say("As written", "需求原文")
        self.source = say("Source", "来源")
        self.reading = say("Read as", "理解为")
        self.unplaced = say("Words not used", "未用上的表述")
        self.to_confirm = say("To confirm", "待确认事项")
        self.words = say("In the request", "需求中的说法")
        self.assumed = say("Assumed", "当前假设")
        self.options = say("Other options", "其他选择")
        self.certainty = say("Certainty", "把握")
        self.alternatives = say("Could also be", "也可能是")
        self.status = say("Answer", "结论")
        self.found = say("Fields found", "字段覆盖")
        self.fields_short = say("Fields", "字段")
        self.best = say("Best plan", "推荐方案")
        self.missing = say("Missing", "缺失字段")
        self.filters = say("Filters", "筛选条件")
        self.judge = say("Judge", "评审器")
        self.wanted = say("Wanted field", "需求字段")
        self.need = say("Need", "必要性")
        self.required = say("Required", "必需")
        self.optional = say("Optional", "可选")
        self.table = say("Table", "表")
        self.field = say("Field", "字段")
        self.how = say("How", "方式")
        self.why = say("Why", "理由")
        self.answer_headers = (
            say("Matched table", "匹配表"),
            say("Matched field", "匹配字段"),
            say("How matched", "匹配方式"),
            say("Why", "匹配理由"),
        )
        self.doubt = say("Check this reading", "请核对")
        self.plan = say("Plan {}", "方案 {}")
        self.plan_column = say("Plan", "方案")
        self.other_plans = say("Other plans", "其他方案")
        self.tables = say("Tables", "用到的表")
        self.score = say("Score", "得分")
        self.coverage = say("Coverage", "覆盖率")
        self.joins = say("Joins", "关联")
        self.declared = say("declared key", "已声明的关联键")
        self.inferred = say("inferred key, check it", "推断的关联键，请核实")
        self.multiplies = say("may multiply rows", "可能使行数膨胀")
        self.joins_and_warnings = say("Joins and warnings", "关联与提醒")
        self.sql = say("SQL", "取数 SQL")
        self.preview = say("Preview", "数据预览")
        self.nearest = say("Nearest miss", "最接近的字段")
        self.why_not = say("Why it fails", "不满足的原因")
        self.searched = say("Searched for", "已检索")
        self.rank = say("#", "序号")
        self.title = say("Name", "名称")
        self.layer = say("Layer", "层级")
        self.verdict = say("Verdict", "评审")
        self.action = say("Action", "动作")
        self.said = say("What the judge said", "评审原文")
        self.before = say("Before", "之前")
        self.after = say("After", "之后")
        self.missing_field = say("Missing field", "缺失字段")
        self.wanted_by = say("Requirements", "需求数")
        self.spellings = say("Also written as", "其他写法")
        self.waiting = say("Waiting for it", "相关需求")

        self.about = say(
            "Run {id} · {created} · catalog {catalog} · tables searched: {tables:,}",
            "运行 {id} · {created} · 目录版本 {catalog} · 共检索 {tables:,} 张表",
        )
        self.total = say("Requirements: {}", "共 {} 个需求")
        self.all_rows = say("Rows: {}", "共 {} 行")
        self.first_rows = say("Rows shown: {}. There are more.", "仅显示前 {} 行。")
        self.more = say("and {} more", "另有 {} 项")
        self.more_notices = say("{} more: see the sheet 'Notices'.", "另有 {} 项，见“注意事项”工作表。")
        self.see_overview = say("See the sheet 'Overview'.", "详见“概览”工作表。")
        self.calibrated = say("{name}, κ = {kappa:.2f} on {gold}", "{name}，在 {gold} 上 κ = {kappa:.2f}")
        self.excluding = say("not {}", "排除 {}")
        self.guessed = say("inferred", "推断")
        self.unplaced_why = say(
            "The SQL leaves this out. If it matters, say it another way, or name the field.",
            "SQL 中没有体现。如果它影响结果，请换一种说法，或写明字段。",
        )
        self.unread = say(
            "An earlier version stored this answer. It matched the fields only, so its SQL lacks the "
            "request's conditions. Run it again to have the whole request read.",
            "该结果由旧版本保存：当时只匹配了字段，SQL 不含需求中的条件。重新运行即可完整解读需求。",
        )
        self.no_gaps = say("No wanted field is known to be missing.", "未发现缺失的需求字段。")
        self.no_plan = say("No plan is offered.", "没有可推荐的方案。")
        self.no_plan_why = say("The requirement as a whole has no plan.", "该需求整体没有可用方案。")
        self.not_in_plan = say("The best plan's tables do not hold it.", "推荐方案的表中没有该字段。")
        self.in_plan = say("Not in the best plan; plan {} has it.", "推荐方案中没有，方案 {} 中有。")
        self.demand_about = say(
            "Fields that the catalog lacks, most wanted first.", "目录中缺少的字段，按需求数从多到少排列。"
        )
        self.candidates_about = say(
            "The best {} for each requirement, and any other that is judged useful. The HTML report has all.",
            "每个需求列出前 {} 张表，以及其余被评为有用的表；完整列表见 HTML 报告。",
        )

        self.statuses = {
            "supported": say("Supported", "可支持"),
            "likely": say("Likely", "待确认"),
            "partial": say("Partial", "部分支持"),
            "unsupported": say("Unsupported", "无法支持"),
            "unreviewed": say("Unreviewed", "未评审"),
        }
        self.meanings = {
            "supported": say("The catalog serves this requirement.", "现有数据资产可以满足该需求。"),
            "likely": say(
                "The plan is whole, and rests on the listed assumptions. Confirm them.",
                "方案完整，但依赖所列的假设，请确认后再用。",
            ),
            "partial": say("The catalog serves part of this requirement.", "现有数据资产只能满足部分需求。"),
            "unsupported": say("The catalog cannot serve this requirement.", "现有数据资产无法满足该需求。"),
            "unreviewed": say(
                "These are search results that no judge has checked.", "以下仅为检索结果，未经评审。"
            ),
        }
        self.hows = {
            "direct": say("Direct", "直接取用"),
            "derived": say("Derived", "计算得出"),
            "missing": say("Missing", "缺失"),
            "unplanned": say("No plan", "无方案"),
        }
        self.certainties = {"proved": say("Proved", "已确定"), "likely": say("Likely", "待确认")}
        self.verdicts = {
            "relevant": say("Relevant", "相关"),
            "partial": say("Partial", "部分相关"),
            "irrelevant": say("Irrelevant", "不相关"),
        }
        self.actions = {
            "retrieve": say("Search", "检索"),
            "change_terms": say("Change terms", "更换检索词"),
            "widen_recall": say("Widen the search", "扩大召回"),
            "rerank": say("Rerank", "重排"),
            "relax_filter": say("Relax an inferred filter", "放宽推断的筛选"),
            "reread": say("Read again", "重读需求"),
            "lower_layer": say("Look in a lower layer", "改查明细层"),
            "other_area": say("Look in other databases", "改查其他库"),
            "find_join": say("Look for a join", "查找关联"),
            "feedback": say("Apply feedback", "应用反馈"),
            "stop": say("Stop", "结束"),
        }
        self.facets = {
            "period": say("Period", "周期"),
            "layer": say("Layer", "层级"),
            "domain": say("Domain", "数据域"),
            "asset_type": say("Asset type", "资产类型"),
            "table": say("Table", "表"),
        }

        # Each is the word that heads a notice, and then its text.
        self.interrupted = (
            say("Interrupted", "已中断"),
            say(
                "The run was stopped early, so this holds only what was finished. Run it again for the rest.",
                "运行被提前中止，这里只有已完成的部分。请重新运行以得到完整结果。",
            ),
        )
        self.provisional = (
            say("Provisional", "暂定（provisional）"),
            say(
                "The judge has only the shipped calibration, made on other data, so this is advice for a "
                "person to check. To calibrate it on your catalog, run: assetmatch calibrate GOLD",
                "评审器只有随软件附带的校准，它基于其他数据，因此结论仅供人工参考。"
                "要在本目录上校准，请运行：assetmatch calibrate GOLD",
            ),
        )
        self.uncalibrated = (
            say("Unreviewed", "未评审（unreviewed）"),
            say(
                "No calibrated judge has checked these search results. "
                "To calibrate one, run: assetmatch calibrate GOLD",
                "检索结果未经已校准的评审器评审。要校准评审器，请运行：assetmatch calibrate GOLD",
            ),
        )
        self.unjudged = (
            self.uncalibrated[0],
            say(
                "No judge has checked these search results. After match, run: assetmatch judge. "
                "If the judge is not calibrated, first run: assetmatch calibrate GOLD",
                "检索结果尚未评审。match 之后请运行：assetmatch judge；"
                "若评审器尚未校准，请先运行：assetmatch calibrate GOLD",
            ),
        )
        self.degraded = say("Degraded", "已降级（degraded）")


@cache
def labels(language: Language) -> Labels:
    return Labels(language)


def labels_of(run: Run) -> Labels:
    """In the language of most of its requirements; in a tie, that of the first."""
    counts = Counter(result.language for result in run.results)
    return labels(counts.most_common(1)[0][0] if counts else "en")
