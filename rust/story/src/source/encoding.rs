//! Turns a file's bytes into text.

use std::io::Read;

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::Event;

use super::{MOST_BYTES, Position, Problem};

/// A file's text, with its own line ends and without its byte-order mark.
pub(super) struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// What the file's declaration calls the encoding, in lower case.
    pub label: Option<String>,
}

/// Decodes by the byte-order mark, else by an XML declaration, else as UTF-8.
pub(super) fn decode(file: &str, bytes: &[u8]) -> Result<Decoded, Problem> {
    if bytes.len() > MOST_BYTES {
        let message = format!("the file is over {} MiB; split it up", MOST_BYTES >> 20);
        return Err(Problem::new(Position::named(file), message));
    }
    let mut reader = DecodingReader::new(bytes);
    let label = declared_label(bytes).filter(|_| Encoding::for_bom(bytes).is_none());
    if let Some(label) = &label {
        let unknown = || {
            let message = format!("unknown encoding `{label}`; save the file as UTF-8");
            Problem::new(Position::start_of(file), message)
        };
        let named = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)?;
        // The declaration was just read as single bytes, so a claim of UTF-16 is out of date.
        reader.set_encoding(named.output_encoding());
    }
    let mut text = String::new();
    match reader.read_to_string(&mut text) {
        Ok(_) => Ok(Decoded { text, encoding: reader.encoding(), label }),
        Err(_) => Err(undecodable(file, bytes, reader.encoding())),
    }
}

impl Decoded {
    /// The text with lines that end in `\n`.
    pub fn lines(&self) -> String {
        // Old editors end a file with Ctrl-Z.
        unix_lines(&self.text).trim_end_matches(['\x1a', '\n']).to_owned()
    }
}

pub(super) fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Like any other markup here, a declaration may be in any case, and follow stray spaces.
fn declared_label(bytes: &[u8]) -> Option<String> {
    let first_tag = bytes.trim_ascii_start().split_inclusive(|&byte| byte == b'>').next()?;
    match Reader::from_reader(&first_tag.to_ascii_lowercase()[..]).read_event() {
        Ok(Event::Decl(declaration)) => Some(declaration.encoding()?.ok()?.into_owned()),
        _ => None,
    }
}

fn undecodable(file: &str, bytes: &[u8], encoding: &'static Encoding) -> Problem {
    let (text, ..) = encoding.decode(bytes);
    let mut at = Position::start_of(file);
    at.advance(&unix_lines(text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default()));
    let is_xml = text.trim_start().starts_with('<');
    let or_else = if is_xml { ", or name its encoding in <?xml encoding=\"...\"?>" } else { "" };
    let name = encoding.name();
    Problem::new(at, format!("this is not valid {name}; save the file as UTF-8{or_else}"))
}
