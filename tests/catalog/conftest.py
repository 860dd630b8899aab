import io

import pytest


@pytest.fixture
def write():
    """`write(ana, "Stew")` saves a private recipe through the API and gives its id."""

    def write(cook, title="Secret Stew", **fields):
        body = {"title": title, "ingredients": ["2 leeks"], "directions": [f"Simmer the {title}."], **fields}
        reply = cook.client.post("/api/recipes", json=body)
        assert reply.status_code == 201, reply.json
        return reply.json["id"]

    return write


@pytest.fixture
def befriend():
    def befriend(one, other):
        assert one.client.post("/api/friends", json={"name": other.user.name}).json["standing"] == "asked"
        assert other.client.put(f"/api/friends/{one.id}").status_code == 204

    return befriend


@pytest.fixture
def photo():
    from PIL import Image

    saved = io.BytesIO()
    Image.new("RGB", (40, 30), "tomato").save(saved, "PNG")
    return saved.getvalue()
