//! The log-mel spectrogram that Whisper reads. Candle's own needs a table of filters from
//! elsewhere, and always works through at least 30 seconds.

use std::f32::consts::TAU;

use anyhow::Result;
use candle_transformers::models::whisper::{HOP_LENGTH, N_FFT};
use realfft::RealFftPlanner;

use crate::sound::RATE;

const BINS: usize = N_FFT / 2 + 1;

/// `bands` rows of `frames` values. Silence follows the samples.
pub fn log_mel(samples: &[f32], bands: usize, frames: usize) -> Result<Vec<f32>> {
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(N_FFT);
    let (mut window, mut spectrum) = (fft.make_input_vec(), fft.make_output_vec());
    let filters = mel_filters(bands);
    let mut rows = vec![0.0_f32; bands * frames];
    for frame in 0..frames.min((samples.len() + N_FFT).div_ceil(HOP_LENGTH)) {
        for (offset, value) in window.iter_mut().enumerate() {
            // Frames are centred, so the first ones reflect the start.
            let sample = samples.get((frame * HOP_LENGTH + offset).abs_diff(N_FFT / 2));
            let hann = 0.5 - 0.5 * (TAU * offset as f32 / N_FFT as f32).cos();
            *value = hann * sample.unwrap_or(&0.0);
        }
        fft.process(&mut window, &mut spectrum)?;
        for (band, filter) in filters.iter().enumerate() {
            let weighed = filter.iter().zip(&spectrum).map(|(weight, bin)| weight * bin.norm_sqr());
            rows[band * frames + frame] = weighed.sum();
        }
    }
    rows.iter_mut().for_each(|power| *power = power.max(1e-10).log10());
    let floor = rows.iter().copied().fold(f32::MIN, f32::max) - 8.0;
    Ok(rows.into_iter().map(|level| (level.max(floor) + 4.0) / 4.0).collect())
}

/// Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz, at 15 mels.
fn mel_filters(bands: usize) -> Vec<[f32; BINS]> {
    let step = 6.4_f32.ln() / 27.0;
    let hertz = |mel: f32| {
        if mel < 15.0 { mel * 1000.0 / 15.0 } else { 1000.0 * ((mel - 15.0) * step).exp() }
    };
    let top = 15.0 + (RATE as f32 / 2000.0).ln() / step;
    let triangle = |band: usize| {
        let [low, middle, high] =
            [0, 1, 2].map(|edge| hertz(top * (band + edge) as f32 / (bands + 1) as f32));
        std::array::from_fn(|bin| {
            let at = (bin * RATE) as f32 / N_FFT as f32;
            let height = ((at - low) / (middle - low)).min((high - at) / (high - middle));
            height.max(0.0) * 2.0 / (high - low)
        })
    };
    (0..bands).map(triangle).collect()
}
