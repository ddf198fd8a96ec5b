# The small words that say which rows count. `_before` and `_after` say on which side of its object a word stands.
only: [only, just, solely, limited to, restricted to, filtered to, limit to, restrict to, filter to, keep only, count only,
  只看, 仅看, 仅, 只, 仅限, 只限, 限于, 限定, 限定为, 只统计, 仅统计, 只要, 只算, 只取, 只含, 仅含, 只包含, 仅包含, 只保留, 只计算]
exclude_before: [excluding, exclude, excl., except, except for, leaving out, leave out, without, apart from, but not, omitting,
  omit, ignore, ignoring, skip, skipping, not counting, not including, do not count, "don't count", do not include,
  "don't include", filter out, 不含, 不包括, 不包含, 排除, 除去, 剔除, 去掉, 去除, 不算, 不看, 不要, 不统计, 不计, 不考虑, 过滤掉, 排除掉,
  剔除掉, 刨除, 忽略, 别算]
exclude_after: [excluded, left out, ignored, "shouldn't count", should not count, "don't count", do not count, "doesn't count",
  does not count, not counted, not included, 不要, 不算, 别算, 不计, 不计入, 不统计, 不用算, 不要算, 不算在内, 不计算在内, 不看, 除外, 以外,
  之外, 去掉, 剔除, 排除, 剔除掉, 排除掉, 过滤掉]
include_before: [including, include, incl., inclusive of, 含, 包括, 包含, 算上, 连同]
include_after: [included, count too, counts too, count as well, also count, still count, 也算, 都算, 也要算, 都要算, 都要, 也要, 也算上,
  也包括, 算在内, 也算在内, 也计入]
is: [is, are, equals, equal to, being, "=", 为, 是, 等于, 属于]
is_not: [not, is not, are not, "isn't", "aren't", not equal to, other than, outside, non, non-, "!=", "<>", ≠, 非, 不是, 不为, 不等于,
  不在, 不属于]
or: [or, 或, 或者, 或是]
and: [and, "&", as well as, together with, along with, 和, 与, 及, 以及, 且, 并且, 而且, 并, 跟]
