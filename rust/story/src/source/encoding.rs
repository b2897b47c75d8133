//! Turns a file's bytes into text, whichever way it was saved.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{MOST_BYTES, Position, Problem};

/// Decodes by the byte-order mark, else by a declaration, else as UTF-8. Lines end in `\n`.
pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MOST_BYTES {
        let message = format!("the file is over {} MiB; split it up", MOST_BYTES >> 20);
        return Err(Problem::new(Position::named(file), message));
    }
    let (encoding, mark) = detect(file, bytes)?;
    let bytes = &bytes[mark..];
    let mut text = String::with_capacity(bytes.len() * 3 + 16);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if result == DecoderResult::InputEmpty {
        // Old editors end a file with Ctrl-Z.
        return Ok(text.trim_end_matches(['\x1a', '\n']).to_owned());
    }
    let mut at = Position::start_of(file);
    at.advance(&text);
    let is_xml = text.trim_start().starts_with('<');
    let example =
        if is_xml { "<?xml encoding=\"...\"?>" } else { "a first line `# encoding: ...`" };
    let remedy = format!("save the file as UTF-8, or name its encoding in {example}");
    Err(Problem::new(at, format!("this is not valid {}; {remedy}", encoding.name())))
}

/// A file's encoding, and the length of its byte-order mark.
pub(super) fn detect(file: &str, bytes: &[u8]) -> Result<(&'static Encoding, usize), Problem> {
    Encoding::for_bom(bytes).map_or_else(|| Ok((unmarked(file, bytes)?, 0)), Ok)
}

fn unmarked(file: &str, bytes: &[u8]) -> Result<&'static Encoding, Problem> {
    match bytes {
        [1..=255, 0, ..] => return Ok(UTF_16LE),
        [0, 1..=255, ..] => return Ok(UTF_16BE),
        _ => {}
    }
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).to_lowercase();
    let declaration = head.trim_start().strip_prefix("<?xml").and_then(|d| d.split("?>").next());
    let label = declaration.and_then(|d| d.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    let comment = head.strip_prefix('#').and_then(|comment| comment.lines().next());
    let label = label.or_else(|| comment?.split_once("coding:")?.1.split_whitespace().next());
    let Some(label) = label else { return Ok(UTF_8) };
    // The declaration was just read as single bytes, so a claim of UTF-16 is out of date.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding).ok_or_else(|| {
        let message = format!("unknown encoding `{label}`; save the file as UTF-8");
        Problem::new(Position::start_of(file), message)
    })
}
