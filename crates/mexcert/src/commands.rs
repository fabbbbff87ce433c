//! The work of each command, for any front end. Internal; it may change in any release.
//!
//! These modules return data and typed errors. They do not print, exit, read the clock, start a thread or open a file:
//! the caller passes in a [`Host`] for the clock and the threads, and [`files::Files`] for the files.
//!
//! | modules | job |
//! |---|---|
//! | [`game`], [`files`], [`error`] | The game file, the other files, and what can go wrong. |
//! | [`values`], [`sweep`], [`selection`] | Which claims a command is about, and at which parameter values. |
//! | [`attempt`] | The search on one of those, for [`prove`] and [`bundle`]. |
//! | [`verify`], [`explain`], [`lean`] | The commands that start from certificates. |
//! | [`rules`], [`window`] | The game at fixed parameter values, for [`solve`], [`play`], [`table`] and [`plot`]. |
//! | [`discover`] | The command that starts from the rules alone. |

pub mod attempt;
pub mod bundle;
mod certificate_name;
pub mod discover;
pub mod error;
pub mod explain;
pub mod files;
pub mod game;
pub mod lean;
pub mod play;
pub mod plot;
pub mod prove;
pub mod rules;
pub mod selection;
pub mod solve;
pub mod sweep;
pub mod table;
pub mod values;
pub mod verify;
pub mod window;

pub use mexcert_problem::{Clock, Host, Threads};
