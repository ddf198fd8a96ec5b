"""What a client does in the console."""

API = "/api/semantic"
REVENUE = {"metrics": ["revenue"], "start": "1995-01-01", "end": "1995-12-31"}


def written(client, kind, code):
    return next(
        one
        for one in client.get(f"{API}/nodes").json()["nodes"]
        if (one["kind"], one["code"]) == (kind, code)
    )


def edit(client, one, **changes):
    return client.put(
        f"{API}/nodes/{one['kind']}", json={"node": one["node"] | changes, "version": one["version"]}
    )


def create(client, kind, into="tpch", /, **node):
    return client.put(f"{API}/nodes/{kind}", json={"node": node, "model": into})


def rule(reply):
    return reply.json()["error"]["rule"]


def revenue(client):
    return client.post(f"{API}/query", json={"model": "tpch", "intent": REVENUE}).json()


def ask(client, metric, model="tpch", **more):
    return client.post(
        f"{API}/query", json={"model": model, "intent": REVENUE | {"metrics": [metric]}, **more}
    )


def gate(client, model="tpch"):
    return client.get(f"{API}/models/{model}/gate").json()


def approve(client, model="tpch", **body):
    return client.post(f"{API}/models/{model}/approve", json=body)


def release(site, model="tpch", by="reviewer"):
    """Approves all that waits, drafts too, and publishes."""
    for reply in approve(site(by), model, drafts=True), site(by).post(f"{API}/models/{model}/publish"):
        assert reply.is_success, reply.text


def rewrite(site, file, old, new):
    path = site.root / "models" / f"{file}.yaml"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
