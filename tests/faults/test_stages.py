def test_judge_sets_published_metrics_aside_as_run_does(root, command):
    text = "Trade. Fields: net_sales, repeat_buyers, channel"
    (whole,) = command(root, "run", "--text", text).lines
    command(root, "match", "--text", text)
    (judged,) = command(root, "judge").lines
    assert [metric["code"] for metric in judged["metrics"]] == ["net_sales", "repeat_buyers"]
    for key in ("status", "wanted", "searched", "candidates", "plans"):
        assert judged[key] == whole[key], key
