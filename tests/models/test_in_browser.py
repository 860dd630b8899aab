"""The microphone and the usage page. Chromium's own recognition would call out, so it is removed or scripted."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.browser import PHONE, assert_accessible, log_in

NO_RECOGNITION = "delete window.SpeechRecognition; delete window.webkitSpeechRecognition;"


def recognition_that(does):
    return f"""window.SpeechRecognition = window.webkitSpeechRecognition = class {{
        start() {{ setTimeout(() => {{ {does}; this.onend(); }}); }}
        stop() {{}}
    }};"""


@pytest.fixture
def settings(settings, model_server, request):
    return model_server.settings(settings, TRIVET_MODEL_TRANSCRIBE=getattr(request, "param", "gpt-transcribe"))


@pytest.fixture
def open_chat(app, settings, person, open_page):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    server.url, server.settings = f"http://127.0.0.1:{server.port}", settings
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

    def open_chat(script):
        page = open_page(server.url, PHONE)
        log_in(page, server, person("ana").user)
        page.add_init_script(NO_RECOGNITION + script)
        page.goto("/")
        return page

    yield open_chat
    server.shutdown()
    server.server_close()


def test_a_recording_is_transcribed_when_the_browser_has_no_service(open_chat, model_server):
    model_server.script("I fancy pancakes")
    page = open_chat(recognition_that("this.onerror({error: 'network'})"))
    page.click("#microphone")
    expect(page.locator("#chat-status")).to_contain_text("Recording")
    expect(page.locator("#microphone")).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(1500)  # the length of the recording
    page.click("#microphone")
    expect(page.locator("#transcript")).to_contain_text("I fancy pancakes")
    expect(page.locator("#microphone")).to_have_attribute("aria-pressed", "false")
    assert b'filename="speech.webm"' in model_server.requests[0].raw
    assert b"A_OPUS" in model_server.requests[0].raw

    page.goto("/usage")
    page.get_by_label("Daily cap").fill("100")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The cap is reached")).to_be_visible()
    assert_accessible(page)


def test_the_browsers_own_recognition_comes_first(open_chat, model_server):
    page = open_chat(recognition_that("this.onresult({results: [[{transcript: 'pancakes please'}]]})"))
    page.click("#microphone")
    expect(page.locator("#transcript")).to_contain_text("pancakes please")
    assert not [request for request in model_server.requests if "/audio/" in request.path]


@pytest.mark.parametrize(
    ("settings", "script", "explanation"),
    [
        ("off", "", "no transcription model"),
        ("gpt-transcribe", "Object.defineProperty(window, 'isSecureContext', {value: false});", "HTTPS"),
        ("gpt-transcribe", recognition_that("this.onerror({error: 'not-allowed'})"), "blocked"),
    ],
    ids=["no-model", "plain-http", "blocked"],
    indirect=["settings"],
)
def test_otherwise_the_button_explains(open_chat, script, explanation):
    page = open_chat(script)
    page.click("#microphone")
    expect(page.locator("#chat-status")).to_contain_text(explanation)
    expect(page.locator("#microphone")).to_have_attribute("aria-pressed", "false")
