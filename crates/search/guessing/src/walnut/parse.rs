//! Reads the lines of an automaton: a numeration for each track, and then each state with its transitions.

use super::names::named;
use mexcert_automata::Numeration;
use std::collections::BTreeMap;

/// A proof has a predicate for each value.
const MAX_OUTPUT: u32 = 63;
/// The most entries in any table that is made of a file.
pub const MAX_ENTRIES: usize = 1 << 22;
const MAX_LETTERS: u32 = 1 << 16;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    pub fault: Fault,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("expected a numeration for each coordinate, and then at least one state")]
    NoState,
    #[error(
        "a set of digits does not say how numbers are written; name a numeration, such as msd_2"
    )]
    BareAlphabet,
    #[error(
        "`{0}` is no numeration here; after msd_ or lsd_ comes a base from 2 to 16, fib, pell, trib or nara"
    )]
    UnknownNumeration(String),
    #[error("all coordinates must have the same numeration")]
    MixedNumerations,
    #[error("expected a state and its output, as in `0 1`, or a transition, as in `1 -> 0`")]
    Unreadable,
    #[error("an output must be from 0 to {MAX_OUTPUT}")]
    Output,
    #[error("state {0} is declared twice")]
    DeclaredTwice(u32),
    #[error("a transition comes before any state")]
    TransitionFirst,
    #[error("a transition has one digit for each numeration in the first line, which names {0}")]
    DigitCount(usize),
    #[error("a digit must be `*` or from 0 to {}", radix - 1)]
    Digit { radix: u32 },
    #[error("state {0} is never declared")]
    Undeclared(u32),
    #[error("these digits lead to two states, which only an automaton with outputs 0 and 1 may do")]
    TwoValues,
    #[error("the automaton is too large")]
    TooLarge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstDigit {
    MostSignificant,
    LeastSignificant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct System {
    pub numeration: Numeration,
    pub first_digit: FirstDigit,
}

/// The states are numbered in the order of the text, so it starts in state 0.
pub struct File {
    pub header_line: usize,
    pub system: System,
    pub tracks: usize,
    pub letters: usize,
    pub outputs: Vec<u32>,
    /// The states that may follow, by state and letter.
    pub next: Vec<BTreeMap<usize, Vec<usize>>>,
}

/// A transition whose target may be declared further on.
struct Arrow {
    line: usize,
    from: usize,
    letter: usize,
    target: u32,
}

struct Reader {
    file: File,
    /// The number of each state, by its name in the text.
    numbers: BTreeMap<u32, usize>,
    arrows: Vec<Arrow>,
}

pub fn parse(text: &str) -> Result<File, ReadError> {
    let at = |line| move |fault| ReadError { line, fault };
    let numbered = (1..).zip(text.lines().map(str::trim));
    let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (header_line, header) = lines.next().ok_or(Fault::NoState).map_err(at(1))?;
    let mut reader = Reader {
        file: without_states(header_line, header).map_err(at(header_line))?,
        numbers: BTreeMap::new(),
        arrows: Vec::new(),
    };
    for (number, line) in lines {
        let read = match line.split_once("->") {
            Some((digits, targets)) => reader.transition(number, digits, targets),
            None => reader.state(line),
        };
        read.map_err(at(number))?;
    }
    if reader.numbers.is_empty() {
        return Err(at(header_line)(Fault::NoState));
    }
    reader.finish()
}

fn without_states(header_line: usize, header: &str) -> Result<File, Fault> {
    if header.contains('{') {
        return Err(Fault::BareAlphabet);
    }
    let mut systems = Vec::new();
    for word in header.split_whitespace() {
        systems.push(system(word).ok_or_else(|| Fault::UnknownNumeration(word.into()))?);
    }
    let system = *systems.first().ok_or(Fault::NoState)?;
    if systems.iter().any(|other| *other != system) {
        return Err(Fault::MixedNumerations);
    }
    let letters = system
        .numeration
        .radix()
        .saturating_pow(systems.len() as u32);
    if letters > MAX_LETTERS {
        return Err(Fault::TooLarge);
    }
    Ok(File {
        header_line,
        system,
        tracks: systems.len(),
        letters: letters as usize,
        outputs: Vec::new(),
        next: Vec::new(),
    })
}

/// Walnut lets `msd`, the underscore and the base 2 be left out.
fn system(word: &str) -> Option<System> {
    let (first_digit, rest) = match word.strip_prefix("lsd") {
        Some(rest) => (FirstDigit::LeastSignificant, rest),
        None => (
            FirstDigit::MostSignificant,
            word.strip_prefix("msd").unwrap_or(word),
        ),
    };
    let numeration = match rest {
        "" => Numeration::Base(2),
        name => named(name.strip_prefix('_').unwrap_or(name))?,
    };
    Some(System {
        numeration,
        first_digit,
    })
}

impl Reader {
    fn state(&mut self, line: &str) -> Result<(), Fault> {
        let [name, output] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Fault::Unreadable);
        };
        let name = name.parse().map_err(|_| Fault::Unreadable)?;
        let Ok(output @ 0..=MAX_OUTPUT) = output.parse() else {
            return Err(Fault::Output);
        };
        if self.numbers.insert(name, self.file.outputs.len()).is_some() {
            return Err(Fault::DeclaredTwice(name));
        }
        self.file.outputs.push(output);
        self.file.next.push(BTreeMap::new());
        Ok(())
    }

    fn transition(&mut self, line: usize, digits: &str, targets: &str) -> Result<(), Fault> {
        let from = self
            .numbers
            .len()
            .checked_sub(1)
            .ok_or(Fault::TransitionFirst)?;
        let letters = self.letters(digits)?;
        if targets.is_empty() {
            return Err(Fault::Unreadable);
        }
        for target in targets.split_whitespace() {
            let target = target.parse().map_err(|_| Fault::Unreadable)?;
            if self.arrows.len() + letters.len() > MAX_ENTRIES {
                return Err(Fault::TooLarge);
            }
            let arrow = |&letter| Arrow {
                line,
                from,
                letter,
                target,
            };
            self.arrows.extend(letters.iter().map(arrow));
        }
        Ok(())
    }

    /// The letters that these digits stand for, where `*` is any digit.
    fn letters(&self, digits: &str) -> Result<Vec<usize>, Fault> {
        let spaced = digits.replace('*', " * ");
        if spaced.split_whitespace().count() != self.file.tracks {
            return Err(Fault::DigitCount(self.file.tracks));
        }
        let radix = self.file.system.numeration.radix();
        let mut letters = vec![0];
        for word in spaced.split_whitespace() {
            let choices = match word.parse::<u32>() {
                Ok(digit) if digit < radix => digit..digit + 1,
                _ if word == "*" => 0..radix,
                _ => return Err(Fault::Digit { radix }),
            };
            let longer = |letter: u32| choices.clone().map(move |digit| letter * radix + digit);
            letters = letters.into_iter().flat_map(longer).collect();
        }
        Ok(letters.into_iter().map(|letter| letter as usize).collect())
    }

    fn finish(mut self) -> Result<File, ReadError> {
        let may_choose = self.file.outputs.iter().all(|output| *output <= 1);
        for Arrow {
            line,
            from,
            letter,
            target,
        } in self.arrows
        {
            let Some(&number) = self.numbers.get(&target) else {
                let fault = Fault::Undeclared(target);
                return Err(ReadError { line, fault });
            };
            let targets = self.file.next[from].entry(letter).or_default();
            if !may_choose && targets.first().is_some_and(|other| *other != number) {
                let fault = Fault::TwoValues;
                return Err(ReadError { line, fault });
            }
            targets.push(number);
        }
        Ok(self.file)
    }
}
