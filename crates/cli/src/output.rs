//! Standard output and standard error.

use crate::error::Error;
use crate::exit::Exit;
use mexcheck::arithmetic::Int;
use mexcheck::certificate::Number;
use serde::Serialize;
use std::io::{self, Write};

/// Shows the error, and gives the exit code that it calls for.
pub fn report(error: &Error) -> Exit {
    note(&error.text);
    error.exit
}

/// Writes a line to standard error.
pub fn note(text: &str) {
    // If standard error is closed, the exit code is all that is left.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Writes to standard output. A reader that has gone away is no error: the files and the exit code still count.
pub fn write(bytes: &[u8]) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn line(text: &str) -> Result<(), Error> {
    write(format!("{text}\n").as_bytes())
}

pub fn json(value: &impl Serialize) -> Result<(), Error> {
    line(&serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))?)
}

/// Pairs that go into JSON as an object, in their own order.
#[derive(Default)]
pub struct Object<T>(pub Vec<(String, T)>);

impl Object<Int> {
    pub fn of(set: &[(String, Number)]) -> Object<Int> {
        Object(
            set.iter()
                .map(|(name, value)| (name.clone(), value.0))
                .collect(),
        )
    }
}

impl<T: Serialize> Serialize for Object<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
