//! The commands that settle and check claims, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod docs;
mod files;
mod prove;
mod reasons;
mod solve;
mod verify;
mod warnings;
