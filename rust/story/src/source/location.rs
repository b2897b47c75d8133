//! Which stretches of a file spell an element.

use std::ops::Range;

/// The parser gives the offsets, and [`Markup`](super::Markup) works out the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub span: Range<usize>,
    /// One for each of the element's attributes.
    pub attributes: Vec<AttributeLocation>,
    /// Where a further attribute would go.
    pub attributes_end: usize,
    /// What lies between its tags, unless it is written `<so/>`.
    pub body: Option<Range<usize>>,
    /// The stretches of its text, which comments and children break up.
    pub runs: Vec<Range<usize>>,
    /// The comments directly above it. The parser gives all since the tag before.
    pub comments: Vec<Range<usize>>,
    /// The words of those comments.
    pub note: String,
    pub address: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AttributeLocation {
    pub span: Range<usize>,
    pub between_quotes: Range<usize>,
}

impl Location {
    /// Where its note starts, or else it does.
    pub fn note_start(&self) -> usize {
        self.comments.first().unwrap_or(&self.span).start
    }

    /// Notes a stretch of text that starts at an offset, less the space round it.
    pub fn add_run(&mut self, start: usize, run: &str) {
        let (from, length) = (start + run.len() - run.trim_start().len(), run.trim().len());
        self.runs.extend((length > 0).then_some(from..from + length));
    }

    pub fn move_offsets(&mut self, moved: impl Fn(usize) -> usize) {
        self.attributes_end = moved(self.attributes_end);
        let attributes =
            self.attributes.iter_mut().flat_map(|it| [&mut it.span, &mut it.between_quotes]);
        let others = self.body.iter_mut().chain(&mut self.runs).chain(&mut self.comments);
        for range in attributes.chain(others).chain([&mut self.span]) {
            *range = moved(range.start)..moved(range.end);
        }
    }
}
