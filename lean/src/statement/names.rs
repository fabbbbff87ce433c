//! The user's names as identifiers of Lean.
//!
//! A name stays as it is, unless Lean or the statement has another use for it. Then it gets a prime, which no name of the
//! game language has.

/// The words that Lean reserves, with the library imported, and those that a statement uses itself.
const TAKEN: &str = include_str!("taken.txt");

/// An identifier for the name that is none of those `in_use`.
pub fn identifier(name: &str, in_use: &[String]) -> String {
    let mut identifier = spelled(name);
    while TAKEN.split_whitespace().any(|word| word == identifier) || in_use.contains(&identifier) {
        identifier.push('\'');
    }
    identifier
}

/// The entry `x[1]` of a list is `x₁`. A claim's name may start with a digit, and then gets `_` before it.
fn spelled(name: &str) -> String {
    let (stem, index) = name.split_once('[').unwrap_or((name, ""));
    let mut spelled = String::new();
    if !stem.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        spelled.push('_');
    }
    spelled.extend(stem.chars().map(|each| {
        if each.is_ascii_alphanumeric() {
            each
        } else {
            '_'
        }
    }));
    let digits = index.chars().filter_map(|each| each.to_digit(10));
    spelled.extend(digits.filter_map(|digit| char::from_u32(u32::from('₀') + digit)));
    spelled
}

/// The name of a module, such as `ChocolateBarSmallestP`. A file system may ignore case, so that never tells two apart.
pub fn module(words: &[&str], in_use: &[String]) -> String {
    const LONGEST: usize = 100;
    let mut stem = String::new();
    for word in words
        .iter()
        .flat_map(|text| text.split(|each: char| !each.is_ascii_alphanumeric()))
    {
        let (first, rest) = word.split_at(word.len().min(1));
        stem += &(first.to_ascii_uppercase() + rest);
    }
    stem.truncate(LONGEST);
    let is_taken = |name: &str| {
        TAKEN.split_whitespace().any(|word| word == name)
            || in_use.iter().any(|other| other.eq_ignore_ascii_case(name))
    };
    if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
        stem.insert_str(0, "Game");
    }
    let mut name = stem.clone();
    let mut count = 1;
    while is_taken(&name) {
        count += 1;
        name = format!("{stem}_{count}");
    }
    name
}
