//! The commands for a caller in another language. A request in JSON goes in, with the bytes of a game file or a
//! certificate, and events in JSON come out. The web page and the Python package both call [`serve`], and nothing else.
//!
//! | module | job |
//! |---|---|
//! | `request`, `event`, `error` | What goes in, what comes out, and what can go wrong. |
//! | `call`, `outbox` | One request as it is served, and the files that it hands to the caller. |
//! | `outline` | What an editor needs to know about a game file. |
//! | `claims` | `prove`, `bundle` and `discover`. |
//! | `positions` | `solve`, `play`, `table` and `plot`. |
//! | `certificates` | `check` and `explain`. |
//!
//! Internal to `mexcert`; it may change in any release.

mod call;
mod certificates;
mod claims;
mod error;
mod event;
mod outbox;
mod outline;
mod positions;
mod request;

pub use mexcert_problem::{Clock, Host};

use call::Call;
use error::Result;
use event::{Event, send};
use request::Command;

/// Is told of each thing as it happens.
pub trait Listener: Sync {
    /// An object with one of the keys `progress`, `note`, `answer` and `error`.
    fn event(&self, json: &str);

    /// A file that the command has written. It comes before any answer that names it.
    fn file(&self, name: &str, bytes: &[u8]);
}

/// Does what the request asks. Whatever goes wrong is reported as an event.
pub fn serve(request: &str, input: &[u8], host: &Host, listener: &dyn Listener) {
    if let Err(error) = dispatch(request, input, host, listener) {
        send(listener, &Event::<()>::Error(error.report()));
    }
}

fn dispatch(request: &str, input: &[u8], host: &Host, listener: &dyn Listener) -> Result<()> {
    let call = Call {
        request: serde_json::from_str(request)?,
        input,
        host,
        listener,
    };
    match call.request.command {
        Command::Decode => outline::decode(&call),
        Command::Outline => outline::outline(&call),
        Command::Rules => outline::rules(&call),
        Command::Prove => claims::prove(&call),
        Command::Bundle => claims::bundle(&call),
        Command::Discover => claims::discover(&call),
        Command::Solve => positions::solve(&call),
        Command::Play => positions::play(&call),
        Command::Table => positions::table(&call),
        Command::Plot => positions::plot(&call),
        Command::Check => certificates::check(&call),
        Command::Explain => certificates::explain(&call),
    }
}
