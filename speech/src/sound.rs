//! Gets a recording ready for the model, and tells silence and steady noise from speech.

use anyhow::Result;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};

/// Samples a second, as Whisper takes them.
pub const RATE: usize = 16_000;
/// Loudness is measured over 20 ms at a time.
const FRAME: usize = RATE / 50;
/// 54 dB below full scale.
const SILENCE: f32 = 0.002;
/// Speech rises and falls by far more than this, and hiss and hum by less.
const LEAST_CONTRAST: f32 = 2.0;
/// A tenth of a second, in frames. Anything shorter is a click.
const SHORTEST_SYLLABLE: usize = 5;
/// What is kept on each side of the loud part, since soft consonants lie there.
const MARGIN_FRAMES: usize = 15;

#[derive(Debug, PartialEq)]
pub enum Sound {
    Silence,
    Noise,
    /// What may be speech, without the quiet before and after it.
    Voice(Vec<f32>),
}

pub fn resampled(samples: &[f32], rate: usize) -> Result<Vec<f32>> {
    let mut resampler = Fft::<f32>::new(rate, RATE, 1024, 1, FixedSync::Input)?;
    let input = InterleavedSlice::new(samples, 1, samples.len())?;
    Ok(resampler.process_all(&input, samples.len(), None)?.take_data())
}

pub fn classify(samples: &[f32]) -> Sound {
    let levels: Vec<_> = samples.chunks_exact(FRAME).map(loudness).collect();
    let mut sorted = levels.clone();
    sorted.sort_by(f32::total_cmp);
    let Some(&peak) = sorted.last().filter(|&&peak| peak >= SILENCE) else {
        return Sound::Silence;
    };
    let floor = sorted[sorted.len() / 10];
    let threshold = (floor * LEAST_CONTRAST).max(peak / 30.0);
    let loud: Vec<_> = (0..levels.len()).filter(|&frame| levels[frame] > threshold).collect();
    if loud.chunk_by(|one, next| one + 1 == *next).all(|run| run.len() < SHORTEST_SYLLABLE) {
        return Sound::Noise;
    }
    let start = loud[0].saturating_sub(MARGIN_FRAMES) * FRAME;
    let end = samples.len().min((loud[loud.len() - 1] + 1 + MARGIN_FRAMES) * FRAME);
    // Microphones differ widely in gain.
    let gain = 0.2 / peak;
    Sound::Voice(samples[start..end].iter().map(|sample| sample * gain).collect())
}

/// Taken about the mean, so that a microphone's constant offset is not a sound.
fn loudness(frame: &[f32]) -> f32 {
    let mean = frame.iter().sum::<f32>() / FRAME as f32;
    (frame.iter().map(|sample| (sample - mean).powi(2)).sum::<f32>() / FRAME as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(rate: usize, seconds: f32) -> Vec<f32> {
        let turn = 400.0 * std::f32::consts::TAU / rate as f32;
        (0..(rate as f32 * seconds) as usize).map(|at| 0.3 * (at as f32 * turn).sin()).collect()
    }

    #[test]
    fn nothing_and_a_constant_offset_are_silence() {
        for samples in [vec![], vec![0.0; RATE], vec![0.1; RATE]] {
            assert_eq!(classify(&samples), Sound::Silence);
        }
    }

    #[test]
    fn a_hum_and_a_click_are_noise() {
        assert_eq!(classify(&tone(RATE, 1.0)), Sound::Noise);
        assert_eq!(classify(&[vec![0.0; RATE], tone(RATE, 0.03)].concat()), Sound::Noise);
    }

    #[test]
    fn the_quiet_around_a_sound_is_cut_off() {
        let quiet = vec![0.0; 3 * RATE];
        let Sound::Voice(kept) = classify(&[&quiet[..], &tone(RATE, 1.0), &quiet].concat()) else {
            panic!("it was not heard");
        };
        assert_eq!(kept.len(), RATE + 2 * MARGIN_FRAMES * FRAME);
    }

    #[test]
    fn resampling_keeps_length_and_pitch() {
        let samples = resampled(&tone(44_100, 1.0), 44_100).unwrap();
        let rises = samples.windows(2).filter(|pair| pair[0] < 0.1 && pair[1] >= 0.1).count();
        assert_eq!((samples.len(), rises), (RATE, 400));
    }
}
