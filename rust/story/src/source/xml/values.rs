//! Reads an attribute's value, or the text between tags.

use std::ops::Range;

use super::Parser;
use super::characters::{forbidden, is_forbidden};
use super::entities::{Entities, Expansion, Within, may_be_prose, reference_at, unknown_entity};
use crate::source::limits::MOST_NESTING;
use crate::source::{Element, Problem, Text};

impl Parser<'_> {
    pub(super) fn value(&mut self, span: Range<usize>) -> Result<Text, Problem> {
        let mut holder = Element::default();
        self.unescape(span, Within::Attribute, &mut holder, 0)?;
        Ok(holder.text.trimmed())
    }

    /// Adds a stretch to an element that lies `depth` deep. An entity may bring it children too.
    pub(super) fn unescape(
        &mut self,
        span: Range<usize>,
        within: Within,
        element: &mut Element,
        depth: usize,
    ) -> Result<(), Problem> {
        let raw = self.source.get(span.clone()).unwrap_or_default();
        let mut done = 0;
        for (ampersand, _) in raw.match_indices('&') {
            let Some(reference) = reference_at(raw, ampersand) else { continue };
            self.copy(&raw[done..ampersand], span.start + done, within, &mut element.text);
            let at = self.position(span.start + ampersand);
            if may_be_prose(reference) && !self.file.entities.is_declared(reference) {
                self.file.warnings.add(at, unknown_entity(reference));
                done = ampersand;
                continue;
            }
            match self.file.entities.expand(reference, within) {
                Ok(Expansion::Text(text)) => {
                    if let Some(character) = text.chars().find(|&c| is_forbidden(c)) {
                        self.file.problems.add(at.clone(), forbidden(character));
                    }
                    element.text.push(&text, at);
                }
                Ok(Expansion::Tags(_)) if depth >= MOST_NESTING => {
                    return Err(Problem::new(at, Entities::too_deep()));
                }
                Ok(Expansion::Tags(xml)) => {
                    *element = self.file.read(&xml, at, std::mem::take(element), depth + 1)?;
                }
                Err(why) => self.file.problems.add(at, why),
            }
            done = ampersand + reference.len();
        }
        self.copy(&raw[done..], span.start.saturating_add(done), within, &mut element.text);
        Ok(())
    }

    /// Adds text that holds no references.
    pub(super) fn copy(&mut self, raw: &str, mut offset: usize, within: Within, text: &mut Text) {
        let is_altered = |c: char| within == Within::Attribute && matches!(c, '\t' | '\n');
        if raw.is_empty() {
            return text.push("", self.position(offset));
        }
        // Each piece is a run of its own, so that positions stay true.
        for piece in raw.split_inclusive(is_altered) {
            let kept = piece.strip_suffix(is_altered).unwrap_or(piece);
            let at = self.position(offset);
            match kept.len() < piece.len() {
                true => text.push(&format!("{kept} "), at),
                false => text.push(kept, at),
            }
            offset += piece.len();
        }
    }
}
