//! Characters that must not reach a terminal or a file as they are.

pub(crate) fn code_point(c: char) -> String {
    format!("[U+{:04X}]", u32::from(c))
}

/// Whether the character would steer a terminal, end or reorder the line, or break an XML file.
pub fn is_hidden(c: char) -> bool {
    let sets_direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    c.is_control()
        || sets_direction
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with a space for each tab and code points for the other hidden characters.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if is_hidden(c) => shown += &code_point(c),
            _ => shown.push(c),
        }
    }
    shown
}
