//! Takes the font off characters that differ from plain ones in nothing else, such as `𝑥` and the ligature `ﬀ`.
//!
//! Unicode's compatibility normalisation does this, but it also turns `k²` into `k2` and `ℕ` into `N`. So it is applied
//! only to the characters listed here.

use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

pub(super) struct Plain {
    pub text: String,
    /// For each byte of the text, and for its end, the offset in the user's file.
    offsets: Vec<usize>,
}

impl Plain {
    pub(super) fn new(typed: &str) -> Plain {
        let mut text = String::new();
        let mut offsets = Vec::new();
        for (offset, character) in typed.char_indices() {
            match character {
                '𝒫' | '𝓟' | '℘' => text.push('𝒫'),
                '𝒩' | '𝓝' => text.push('𝒩'),
                '𝒢' | '𝓖' => text.push('𝒢'),
                _ if is_styled(character) => text.extend(character.nfkc()),
                _ => text.push(character),
            }
            offsets.resize(text.len(), offset);
        }
        offsets.push(typed.len());
        Plain { text, offsets }
    }

    /// The place in the user's file of a part of the text.
    pub(super) fn place(&self, part: Range<usize>) -> Range<usize> {
        self.offsets[part.start]..self.offsets[part.end]
    }
}

fn is_styled(character: char) -> bool {
    let mathematical = '\u{1d400}'..='\u{1d7ff}';
    let ligatures = '\u{fb00}'..='\u{fb06}';
    let full_width = '\u{ff01}'..='\u{ff5e}';
    [mathematical, ligatures, full_width]
        .iter()
        .any(|block| block.contains(&character))
        || "ℎℓµϕϵϑϱ".contains(character)
}
