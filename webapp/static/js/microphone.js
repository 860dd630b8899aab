// Saying a dish: the browser's speech recognition, else a recording for the transcription model, else why not.

import { call } from "./api.js";

const LONGEST_MILLISECONDS = 20_000;
const SPEECH_BITS_PER_SECOND = 64_000;
// Chromium and Brave have the recognition API but no service behind it, which shows only once it is tried.
const NO_SERVICE = ["network", "service-not-allowed", "language-not-supported"];

const NEEDS_HTTPS = "Browsers give the microphone only to HTTPS pages and localhost. Type the dish, or use your keyboard's dictation.";
const NO_WAY = "This browser cannot recognise speech, and Trivet has no transcription model. Type the dish, or use your keyboard's dictation.";
const NO_RECORDER = "This browser can neither recognise nor record speech. Type the dish instead.";
const BLOCKED = "The microphone is blocked. Allow it in the browser's settings for this site, or type the dish.";
const NO_MICROPHONE = "No microphone is available. Check that one is connected and not in use.";
const SILENCE = "Nothing was heard. Try again, closer to the microphone.";

class NoService extends Error {}

/** `onHeard` gets the words. `onStatus` gets a sentence to show, or "" to clear it. */
export function attachMicrophone(button, { onHeard, onStatus }) {
  let Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
  let listening = null;

  async function listen(signal) {
    if (!window.isSecureContext) throw new Error(NEEDS_HTTPS);
    if (Recognition) {
      try {
        return await recognise(new Recognition(), signal, onStatus);
      } catch (error) {
        if (!(error instanceof NoService)) throw error;
        Recognition = null;
      }
    }
    if (button.dataset.transcribe !== "on") throw new Error(NO_WAY);
    const recording = await record(signal, onStatus);
    button.setAttribute("aria-pressed", "false");
    return recording.size ? transcribe(recording, onStatus) : "";
  }

  button.setAttribute("aria-pressed", "false");
  button.addEventListener("click", async () => {
    if (listening) return listening.abort();
    listening = new AbortController();
    button.setAttribute("aria-pressed", "true");
    try {
      const words = (await listen(listening.signal)).trim();
      onStatus(words ? "" : SILENCE);
      if (words) onHeard(words);
    } catch (error) {
      onStatus(error.message);
    } finally {
      listening = null;
      button.setAttribute("aria-pressed", "false");
    }
  });
}

/** Resolves at a second press of the button, or once it has listened for long enough. */
function timeToStop(signal) {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    signal.addEventListener("abort", resolve);
    setTimeout(resolve, LONGEST_MILLISECONDS);
  });
}

function recognise(recognition, signal, onStatus) {
  return new Promise((resolve, reject) => {
    let words = "";
    recognition.lang = navigator.language;
    recognition.interimResults = true;
    recognition.onresult = ({ results }) => {
      words = Array.from(results, (result) => result[0].transcript).join("");
      onStatus(`Listening: ${words}`);
    };
    recognition.onerror = ({ error }) => {
      if (NO_SERVICE.includes(error)) reject(new NoService());
      else if (error === "not-allowed") reject(new Error(BLOCKED));
      else if (error === "audio-capture") reject(new Error(NO_MICROPHONE));
    };
    recognition.onend = () => resolve(words);
    recognition.start();
    onStatus("Listening…");
    timeToStop(signal).then(() => recognition.stop());
  });
}

async function record(signal, onStatus) {
  if (!window.MediaRecorder || !navigator.mediaDevices) throw new Error(NO_RECORDER);
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true }).catch((error) => {
    throw new Error(error.name === "NotAllowedError" ? BLOCKED : NO_MICROPHONE);
  });
  try {
    const recorder = new MediaRecorder(microphone, { audioBitsPerSecond: SPEECH_BITS_PER_SECOND });
    const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
    recorder.start();
    onStatus("Recording for the transcription model. Press the microphone again when you have finished.");
    timeToStop(signal).then(() => recorder.stop());
    return await recorded;
  } finally {
    microphone.getTracks().forEach((track) => track.stop());
  }
}

async function transcribe(recording, onStatus) {
  onStatus("Writing that down…");
  const form = new FormData();
  form.append("audio", recording, "speech");
  return (await call("POST", "/api/transcribe", form)).text;
}
