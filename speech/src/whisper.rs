//! Turns speech into text with a Whisper model, in the files that its makers publish.

use anyhow::{Context, Result, anyhow, ensure};
use candle_core::{Device, IndexOp, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::whisper::{self as candle, Config, model};
use tokenizers::Tokenizer;

use crate::sound::RATE;
use crate::spectrogram::log_mel;
use crate::vocabulary::{Expected, Vocabulary};

/// Whisper learnt on windows of 30 seconds, and hears better the nearer it gets one, but its work
/// grows with the window. So the silence after a remark is this many times its length, within bounds.
/// With less than the least, the model tends to repeat itself.
const SILENCE_PER_SOUND: usize = 4;
const LEAST_SILENCE: usize = 5 * RATE;
const MOST_SILENCE: usize = 12 * RATE;
/// The model mishears a word that has no silence before it.
const LEAD_IN: usize = RATE / 2;
/// The model first reads a few names, to see how they are spelt. Each token of them slows every step.
const MOST_HINT_TOKENS: usize = 16;
/// Faster than anyone speaks.
const MOST_TOKENS_A_SECOND: usize = 10;
/// The vocabulary of the models that know only English has this many tokens.
const ENGLISH_VOCABULARY: usize = 51_864;

pub struct Whisper {
    model: model::Whisper,
    tokenizer: Tokenizer,
    /// The tokens that ask for a plain transcript in the chosen language.
    request: Vec<u32>,
    end: u32,
    before_hint: u32,
    no_speech: u32,
}

/// Where an expected word was begun in place of the model's own choice.
#[derive(Clone, Copy)]
struct Detour {
    at: usize,
    own: u32,
    likelihood: f64,
}

impl Whisper {
    pub fn load(config: &str, tokenizer: &str, weights: &[u8], language: &str) -> Result<Self> {
        let config: Config =
            serde_json::from_str(config).context("config.json is not Whisper's")?;
        let tokenizer: Tokenizer =
            tokenizer.parse().map_err(|why| anyhow!("tokenizer.json cannot be read: {why}"))?;
        let token = |text: &str| {
            tokenizer.token_to_id(text).with_context(|| format!("tokenizer.json has no {text}"))
        };
        let mut request = vec![token(candle::SOT_TOKEN)?];
        if config.vocab_size == ENGLISH_VOCABULARY {
            ensure!(language == "en", "it knows only English, and the language is `{language}`");
        } else {
            let unknown = || format!("it has no language `{language}`; give a code such as `en`");
            request.push(token(&format!("<|{language}|>")).ok().with_context(unknown)?);
            request.push(token(candle::TRANSCRIBE_TOKEN)?);
        }
        request.push(token(candle::NO_TIMESTAMPS_TOKEN)?);
        let [older, newer] = candle::NO_SPEECH_TOKENS;
        let no_speech = token(older).or_else(|_| token(newer))?;
        let (end, before_hint) = (token(candle::EOT_TOKEN)?, token("<|startofprev|>")?);
        ensure!(
            request.iter().chain([&no_speech, &end]).all(|&it| (it as usize) < config.vocab_size),
            "tokenizer.json and config.json are of different models"
        );
        ensure!(
            config.encoder_attention_heads > 0 && config.decoder_attention_heads > 0,
            "config.json gives it no attention heads"
        );
        let model = VarBuilder::from_slice_safetensors(weights, candle::DTYPE, &Device::Cpu)
            .and_then(|weights| model::Whisper::load(&weights, config))
            .context("model.safetensors is damaged, or is of another model than config.json")?;
        Ok(Self { model, tokenizer, request, end, before_hint, no_speech })
    }

    /// The words in some samples, or nothing if the model hears none.
    pub fn transcribe(&mut self, samples: &[f32], expected: &Expected) -> Result<Option<String>> {
        let heard = self.encode(samples)?;
        let vocabulary = Vocabulary::new(expected, |word| self.tokens_of(word));
        let mut tokens = self.hint_tokens(&expected.names);
        let request_at = tokens.len();
        tokens.extend(&self.request);
        let (start, mut likelihood, mut detour) = (tokens.len(), 0.0, None);
        let most = MOST_TOKENS_A_SECOND * (samples.len().div_ceil(RATE) + 1);
        loop {
            let (input, is_first) =
                (Tensor::new(&tokens[..], &Device::Cpu)?, tokens.len() == start);
            let states = self.model.decoder.forward(&input.unsqueeze(0)?, &heard, is_first)?;
            if is_first
                && self.chances(&states, request_at)?[self.no_speech as usize]
                    > candle::NO_SPEECH_THRESHOLD as f32
            {
                return Ok(None);
            }
            let mut chances = self.chances(&states, tokens.len() - 1)?;
            self.keep_to_words(&mut chances);
            let (own, chance) = self.likeliest(&chances);
            likelihood += f64::from(chance).ln();
            vocabulary.favour(&tokens[start..], &mut chances);
            let (mut token, _) = self.likeliest(&chances);
            // Favour for the "P" of "Pax" must not turn "Hurry" into "Parry". So where it leads to no
            // expected word, the model goes back to its own choice.
            detour.take_if(|it: &mut Detour| vocabulary.holds(&tokens[it.at..]));
            match detour {
                Some(it) if !vocabulary.may_go_on(&tokens[it.at..], token) => {
                    tokens.truncate(it.at);
                    (token, likelihood, detour) = (it.own, it.likelihood, None);
                }
                None if token != own => {
                    let at = tokens.len();
                    let is_start = vocabulary.may_go_on(&[], token);
                    detour = is_start.then_some(Detour { at, own, likelihood });
                }
                _ => {}
            }
            if token == self.end {
                break;
            }
            tokens.push(token);
            if let Some(length) = repeated_end(&tokens[start..]) {
                tokens.truncate(tokens.len() - length);
                break;
            }
            if tokens.len() - start > most {
                return Ok(None);
            }
        }
        let said = &tokens[start..];
        let is_sure = likelihood / (said.len() + 1) as f64 > candle::LOGPROB_THRESHOLD;
        let text = self.tokenizer.decode(said, true).map_err(|why| anyhow!(why))?;
        Ok((is_sure && text.contains(char::is_alphanumeric)).then(|| text.trim().to_owned()))
    }

    fn encode(&mut self, samples: &[f32]) -> Result<Tensor> {
        let silence = (SILENCE_PER_SOUND * samples.len()).clamp(LEAST_SILENCE, MOST_SILENCE);
        let samples = &[&[0.0; LEAD_IN], samples].concat();
        let frames = (samples.len() + silence) / candle::HOP_LENGTH;
        let (bands, frames) = (self.model.config.num_mel_bins, frames.min(candle::N_FRAMES));
        let mel =
            Tensor::from_vec(log_mel(samples, bands, frames)?, (1, bands, frames), &Device::Cpu)?;
        Ok(self.model.encoder.forward(&mel, true)?)
    }

    /// Some text's tokens in mid-sentence, without any that would steer the model.
    fn tokens_of(&self, text: &str) -> Vec<u32> {
        let encoded = self.tokenizer.encode_fast(format!(" {text}"), false).unwrap_or_default();
        encoded.get_ids().iter().copied().filter(|&token| token < self.end).collect()
    }

    fn hint_tokens(&self, names: &[String]) -> Vec<u32> {
        let hint = |count: usize| self.tokens_of(&format!("{}.", names[..count].join(", ")));
        let fitting = (1..=names.len()).map(hint).take_while(|it| it.len() <= MOST_HINT_TOKENS);
        fitting.last().map(|hint| [vec![self.before_hint], hint].concat()).unwrap_or_default()
    }

    /// How likely each token is to follow the one at a position.
    fn chances(&self, states: &Tensor, position: usize) -> Result<Vec<f32>> {
        let scores = self.model.decoder.final_linear(&states.i((.., position..=position))?)?;
        Ok(candle_nn::ops::softmax_last_dim(&scores)?.flatten_all()?.to_vec1()?)
    }

    /// Leaves the words and the end. The suppressed tokens are those of captions such as "[music]".
    fn keep_to_words(&self, chances: &mut Vec<f32>) {
        chances.truncate(self.end as usize + 1);
        for &token in &self.model.config.suppress_tokens {
            chances.get_mut(token as usize).into_iter().for_each(|chance| *chance = 0.0);
        }
    }

    fn likeliest(&self, chances: &[f32]) -> (u32, f32) {
        let numbered = (0..).zip(chances.iter().copied());
        numbered.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((self.end, 0.0))
    }
}

/// The length of the tokens' last stretch, if it only repeats the stretch before it.
fn repeated_end(tokens: &[u32]) -> Option<usize> {
    (3..=tokens.len() / 2).find(|&length| {
        let (before, last) = tokens.split_at(tokens.len() - length);
        before.ends_with(last)
    })
}
