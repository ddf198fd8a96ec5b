from dataclasses import replace

import jsonschema
import msgspec

from assetmatch.semantic.compiler import query as q
from tests.matcher.reports.runs import likely
from tests.semantic.test_previews import ID, listing


def test_the_schema_of_an_answer_holds_a_query_within_a_query(site):
    inner = listing(where=(q.Not(q.AnyOf((q.IsNull(ID), q.Compare("<", ID, q.Constant(3))))),))
    outer = q.Query((q.Fact((q.Source("s", inner),)),), (q.Output("n", ID),))
    result = likely()
    result = replace(result, plans=(replace(result.plans[0], query=outer),))
    answer = msgspec.json.decode(msgspec.json.encode(result))
    components = site("analyst").get("/openapi.json").json()["components"]
    schema = jsonschema.Draft202012Validator(
        {"$ref": "#/components/schemas/reply.Result", "components": components}
    )
    schema.validate(answer)
    answer["plans"][0]["query"]["facts"][0]["sources"][0]["table"]["limit"] = "many"
    assert not schema.is_valid(answer)
