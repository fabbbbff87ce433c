//! The commands that settle and check claims, run as a user runs them.

mod against;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod files;
mod hints;
mod large;
mod lengths;
mod library;
mod lists;
mod overflow;
mod parts;
mod prove;
mod reasons;
mod recursion;
mod solve;
mod tracks;
mod two_readings;
mod unfolding;
mod verify;
mod version_1;
mod warnings;
