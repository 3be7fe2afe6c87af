"""A `speechSynthesis` that records what it is given, for `visit` or `add_init_script`."""

import json

LOCAL = [{"name": name, "lang": "en-GB", "localService": True} for name in ("Ann", "Ben")]
REMOTE = [{"name": "Cloud", "lang": "en-US", "localService": False, "default": True}]

_FAKE = """((voices, ends) => {
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const synthesis = {
        getVoices: () => voices,
        cancel() {},
        speak(utterance) {
            const { text, voice, pitch, rate } = utterance;
            if (text) spoken.push({ text, voice: voice.name, pitch, rate });
            if (ends) setTimeout(() => utterance.onend?.(), 20);
        },
    };
    Object.defineProperty(window, "speechSynthesis", { value: synthesis });
    window.loadVoices = (loaded) => {
        voices = loaded;
        synthesis.onvoiceschanged?.();
    };
})"""


def fake_speech(voices=(*REMOTE, *LOCAL), ends=True):
    """The script. Each utterance ends at once, or never."""
    return f"{_FAKE}({json.dumps(voices)}, {json.dumps(ends)})"


async def spoken(page):
    return await page.evaluate("() => spoken.map(({ text }) => text)")


async def hears(page, text):
    """Wait for a line that holds this text, and give it with its voice, pitch and rate."""
    found = "text => spoken.find((line) => line.text.includes(text))"
    return await (await page.wait_for_function(found, arg=text)).json_value()
