import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate


@pytest.fixture
def description(app):
    return app.test_client().get("/api/openapi.json").json


def test_the_description_is_valid_and_has_every_api_route(app, description):
    validate(description)
    described = {
        (path, method): told for path, methods in description["paths"].items() for method, told in methods.items()
    }
    served = {
        (re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    assert served == {route for route in described if route[0].startswith("/api/")}
    assert [route for route, told in described.items() if not told["summary"]] == []


def test_replies_fit_their_descriptions(description, person):
    client = person("ana").client

    def check(method, path, reply):
        declared = description["paths"][path][method]["responses"][str(reply.status_code)]
        schema = {**declared["content"]["application/json"]["schema"], "components": description["components"]}
        Draft202012Validator(schema).validate(reply.json)
        return reply.json

    check("post", "/api/listen", client.post("/api/listen", json={"text": "pancakes"}))
    plan_id = check("post", "/api/prompts", client.post("/api/prompts", json={"dish": "pancakes"}))["plan_id"]
    assert check("get", "/api/plans/{plan_id}", client.get(f"/api/plans/{plan_id}"))["id"] == plan_id
    for path, methods in description["paths"].items():
        content = methods.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if "{" not in path and "schema" in content.get("application/json", {}):
            reply = client.get(path)
            assert reply.status_code != 500
            if reply.status_code == 200:
                check("get", path, reply)
