//! The positions and moves that an octal code stands for.

/// A game file with the rules of the octal game.
///
/// The digit at a place says into how many heaps a move may turn what it leaves, when it takes that many tokens.
pub(super) fn rules(digits: &[u8]) -> String {
    const NO_HEAP: u8 = 1;
    const ONE_HEAP: u8 = 2;
    const TWO_HEAPS: u8 = 4;

    let mut text = String::from("game octal position (n)");
    for (taken, digit) in digits.iter().enumerate() {
        if digit & NO_HEAP != 0 {
            text += &format!(" move (0) where n = {taken}");
        }
        if digit & ONE_HEAP != 0 {
            text += &format!(" move (n - {taken}) where n > {taken}");
        }
        if digit & TWO_HEAPS != 0 {
            text += &format!(" move (a) + (n - {taken} - a) for 1 <= a <= (n - {taken}) div 2");
        }
    }
    text
}
