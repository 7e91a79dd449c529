"""Voices for a browser that has none. They keep what they are given to say."""

VOICES = """() => {
    const speech = Object.assign(new EventTarget(), { voices: [], queue: [] });
    speech.getVoices = () => speech.voices;
    speech.speak = (utterance) => speech.queue.push(utterance);
    speech.cancel = () => (speech.queue = []);
    Object.defineProperty(window, "speechSynthesis", { value: speech });
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    window.install = (name, lang, localService) => {
        speech.voices.push({ name, lang, localService });
        speech.dispatchEvent(new Event("voiceschanged"));
    };
}"""


def install(page, lang, name="own", *, is_local=True):
    page.evaluate("(voice) => install(...voice)", [name, lang, is_local])


def heard(loudspeaker):
    """The lines that are being read once it is pressed."""
    loudspeaker.click()
    return loudspeaker.page.evaluate("speechSynthesis.queue.map((each) => each.text)")
