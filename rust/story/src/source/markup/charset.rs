//! Writes text in a file's own encoding, so that every reader gets the same characters back.

use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::source::encoding::Decoded;
use crate::source::xml::{forbidden, is_forbidden, mask_operators};

#[derive(Clone, Debug)]
pub(super) struct Charset {
    encoding: &'static Encoding,
    label: Option<String>,
    byte_order_mark: Vec<u8>,
}

impl Charset {
    pub fn of(bytes: &[u8], decoded: &Decoded) -> Self {
        let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let (encoding, label) = (decoded.encoding, decoded.label.clone());
        Self { encoding, label, byte_order_mark: bytes[..mark].to_vec() }
    }

    pub fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(self.encoding.name())
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.clone();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.encoding.encode(text).0);
        }
        bytes
    }

    /// New text, with a numeric reference for each character that the encoding lacks.
    pub fn spell(&self, text: &str) -> Result<String, String> {
        let spell = |character: char| match character {
            _ if is_forbidden(character) => Err(forbidden(character)),
            _ if self.has(character) => Ok(character.to_string()),
            _ => Ok(format!("&#{};", character as u32)),
        };
        text.chars().map(spell).collect()
    }

    /// The same for whole elements.
    pub fn spell_xml(&self, xml: &str) -> Result<String, String> {
        let masked = mask_operators(xml);
        let mut reader = Reader::from_str(&masked);
        reader.config_mut().check_end_names = false;
        loop {
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    self.check_literal(tag.name().into_inner())?;
                    for attribute in tag.attributes().flatten() {
                        self.check_literal(attribute.key.into_inner())?;
                    }
                }
                Ok(Event::Comment(text)) => self.check_literal(&text)?,
                Ok(Event::CData(text)) => self.check_literal(&text)?,
                Ok(Event::PI(text)) => self.check_literal(&text)?,
                Ok(Event::Eof) | Err(_) => return self.spell(xml),
                Ok(_) => {}
            }
        }
    }

    /// In a name, a comment or CDATA, a reference would not be read as its character.
    pub fn check_literal(&self, text: &str) -> Result<(), String> {
        text.chars().find(|&character| !self.has(character)).map_or(Ok(()), |character| {
            let (name, remedy) = (self.name(), "convert the file to UTF-8");
            Err(format!("{name} cannot hold `{character}` in a name, comment or CDATA; {remedy}"))
        })
    }

    fn has(&self, character: char) -> bool {
        let (encoding, text) = (self.encoding.output_encoding(), character.to_string());
        let (bytes, ..) = encoding.encode(&text);
        // Shift_JIS, for one, writes `¥` as the byte that is read as `\`.
        let comes_back = encoding.decode_without_bom_handling(&bytes).0 == text;
        // The library reads these labels as Windows' larger sets, which other XML readers do not.
        let is_in_named_set = match self.label.as_deref().map(str::trim) {
            Some("ascii" | "us-ascii" | "ansi_x3.4-1968") => false,
            Some(label) if encoding.is_single_byte() || encoding == GBK => {
                label.eq_ignore_ascii_case(encoding.name()) || bytes.iter().all(|&it| it >= 0xa0)
            }
            _ => true,
        };
        character.is_ascii() || comes_back && is_in_named_set
    }
}
