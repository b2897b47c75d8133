//! The class that `NpcSpeechInput` calls.

use anyhow::{Context, Result};
use godot::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::sound::{self, Sound};
use crate::vocabulary::Expected;
use crate::whisper::Whisper;

/// A Whisper model. Its calls take long, and are made from one thread at a time.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct NpcWhisper {
    model: Option<Whisper>,
}

#[godot_api]
impl NpcWhisper {
    /// Takes the contents of a model's three files. Gives what is wrong with them, or `""`.
    #[func]
    fn open(
        &mut self,
        config: String,
        tokenizer: String,
        weights: PackedByteArray,
        language: String,
    ) -> String {
        let weights = weights.as_slice();
        let loaded = on_threads(1, || Whisper::load(&config, &tokenizer, weights, &language));
        let problem = loaded.as_ref().err().map(|why| format!("{why:#}"));
        self.model = loaded.ok();
        problem.unwrap_or_default()
    }

    /// Gives the `text` of some stereo frames, or else a `problem`: `silence`, `noise`, or
    /// `failed` with its `cause`. It leans toward the `names`, and less so toward the `words`.
    #[func]
    fn transcribe(
        &mut self,
        frames: PackedVector2Array,
        rate: u32,
        names: PackedStringArray,
        words: PackedStringArray,
        threads: u32,
    ) -> VarDictionary {
        let mono = |frame: &Vector2| Some((frame.x + frame.y) / 2.0).filter(|it| it.is_finite());
        let samples: Vec<_> = frames.as_slice().iter().map(|it| mono(it).unwrap_or(0.0)).collect();
        let [names, words] =
            [names, words].map(|list| list.as_slice().iter().map(GString::to_string).collect());
        let expected = Expected { names, words };
        match self.hear(&samples, rate as usize, &expected, threads as usize) {
            Ok(Heard::Words(text)) => vdict! { "text" => text.as_str() },
            Ok(Heard::Silence) => vdict! { "problem" => "silence" },
            Ok(Heard::Noise) => vdict! { "problem" => "noise" },
            Err(why) => vdict! { "problem" => "failed", "cause" => format!("{why:#}").as_str() },
        }
    }
}

enum Heard {
    Words(String),
    Silence,
    Noise,
}

impl NpcWhisper {
    fn hear(
        &mut self,
        samples: &[f32],
        rate: usize,
        expected: &Expected,
        threads: usize,
    ) -> Result<Heard> {
        let model = self.model.as_mut().context("no model is open")?;
        Ok(match sound::classify(&sound::resampled(samples, rate)?) {
            Sound::Silence => Heard::Silence,
            Sound::Noise => Heard::Noise,
            Sound::Voice(voice) => on_threads(threads, || model.transcribe(&voice, expected))?
                .map_or(Heard::Noise, Heard::Words),
        })
    }
}

/// Runs work on threads that end with it. Rayon's global ones would outlive the library, and
/// crash Godot as it exits.
fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads = ThreadPoolBuilder::new().num_threads(count.max(1));
    threads.build_scoped(|thread| thread.run(), |pool| pool.install(work))?
}
