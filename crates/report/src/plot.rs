//! Outcomes or Grundy values as an SVG picture: a title, a panel for each slice, and a legend.

mod cells;
mod dots;
mod legend;
mod panel;
mod picture;
mod style;
mod values;

pub use values::{Cell, Panel, Plot, SeenPeriod, Shown};
