"""Fetches a Whisper model, and has Piper's voices speak lists of wordings.

usage: prepare.py FOLDER MODEL LIST...

The model goes to FOLDER/MODEL. The wordings of NAME.txt go to FOLDER/NAME/0.wav and so on, with
the voices taking turns. What is already there is kept.
"""

import sys
import wave
from pathlib import Path

import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperVoice

MODEL_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
VOICES = [
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "en/en_US/john/medium/en_US-john-medium.onnx",
    "en/en_GB/cori/high/en_GB-cori-high.onnx",
]


def load_voice(path: str) -> PiperVoice:
    model, config = (hf_hub_download("rhasspy/piper-voices", path + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)


def speak(wordings: Path, folder: Path) -> None:
    text, record = wordings.read_text(encoding="utf-8"), folder / wordings.name
    if record.exists() and record.read_text(encoding="utf-8") == text:
        return
    folder.mkdir(parents=True, exist_ok=True)
    # Piper varies its delivery at random.
    onnxruntime.set_seed(1)
    voices = [load_voice(path) for path in VOICES]
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    for index, line in enumerate(lines):
        with wave.open(str(folder / f"{index}.wav"), "wb") as sound:
            voices[index % len(voices)].synthesize_wav(line.split("|")[1].strip(), sound)
    record.write_text(text, encoding="utf-8")


def main(folder: Path, model: str, lists: list[Path]) -> None:
    for file in MODEL_FILES:
        if not (folder / model / file).exists():
            hf_hub_download(model, file, local_dir=folder / model)
    for wordings in lists:
        speak(wordings, folder / wordings.stem)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], [Path(path) for path in sys.argv[3:]])
