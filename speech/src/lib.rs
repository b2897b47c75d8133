//! Speech recognition for Godot: Whisper, run on the processor. The addon's `NpcSpeechInput`
//! records the sound and calls this from a thread.

mod binding;
mod sound;
mod spectrogram;
mod vocabulary;
mod whisper;

use godot::prelude::*;

struct SpeechExtension;

// SAFETY: gdext asks only that the engine's own rules are kept by all extensions.
#[gdextension(entry_symbol = wagtongue_speech_init)]
unsafe impl ExtensionLibrary for SpeechExtension {}
