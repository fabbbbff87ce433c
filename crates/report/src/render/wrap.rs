//! Breaks text into lines.

/// Breaks at spaces only, so that no token or checksum is cut.
pub(super) fn wrap(text: &str, width: usize, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first).subsequent_indent(later))
}
