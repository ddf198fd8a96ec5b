# Words that the binder looks for in conditions, and in the labels of the columns that they test.
# Each list is words parted by spaces.

# Names of a category, which a value may follow with no word between, as in "source pos". Synonyms count too.
categories: 状态 类型 来源 渠道 分类 等级 方式 原因 state priority stage tier plan segment

# In a time column's label, they say that it keeps the latest time of its event. Synonyms count too.
latest: 末次 最后 最近 last

# In a flag's label, they say only that it is a flag.
flag_markers: flag 标志 标记 状态 status indicator ind yn

# Meanings of a code that say nothing of a row without the name of their column.
vague_codes: 是 否 不是 有 无 yes no true false y n 其他 其它 other 未知 unknown 全部 all

# Values that say whether a flag is set, as in 是否会员 = 否.
affirmative: 是 yes true y
negative: 否 no false n

# A value that follows one of these is not named by the words before it, as in "sold by Acme".
prepositions: by at in to from for on

# Things whose own name people put before the noun, as in 总装车间. Synonyms count too.
named_things: 车间 仓 仓库 门店 店 部门 科室 校区 站点 网点 分公司 工厂 产线 大区 区域 团队 班级 院区 园区 事业部 品牌 品类 类目 分类 行业 学科 category department team brand genre industry segment warehouse
