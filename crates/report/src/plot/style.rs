//! The sizes, fonts and colours that the parts of one picture share.

use super::values::{Plot, Shown};
use plotters::backend::SVGBackend;
use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind};
use plotters::element::Circle;
use plotters::style::colors::colormaps::ViridisRGB;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, IntoFont, RGBColor, TextStyle, WHITE};

// From the palette of Okabe and Ito. They differ in lightness too, so they survive a print in grey.
const P_COLOUR: RGBColor = RGBColor(0, 114, 178);
const N_COLOUR: RGBColor = RGBColor(222, 222, 222);
const MARK_COLOUR: RGBColor = RGBColor(213, 94, 0);
const N_DOT_COLOUR: RGBColor = RGBColor(40, 40, 40);
pub(super) const PERIOD_COLOUR: RGBColor = RGBColor(236, 236, 236);

/// The size of a sequence of dots, inside its axes.
const SEQUENCE: Size = Size {
    width: 720,
    height: 300,
};
/// The panels in a row share this width, but each has at least the other.
const ROW_OF_PANELS: usize = 480;
const NARROWEST_PANEL: usize = 190;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
/// Pixels from the left and from the top, as the plotting crate takes them.
pub(super) type Point = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub width: i32,
    pub height: i32,
}

pub(super) struct Style {
    /// The plotting crate draws on whole pixels. Where cells need more of them, all else grows by this factor.
    pub scale: f64,
    /// The size of a panel inside its axes.
    pub inside: Size,
    pub shown: Shown,
    pub largest_value: u32,
}

impl Style {
    pub fn of(plot: &Plot) -> Style {
        let values = plot.cells().flatten().map(|cell| cell.value);
        let mut style = Style {
            scale: 1.0,
            inside: SEQUENCE,
            shown: plot.shown,
            largest_value: values.max().unwrap_or(0),
        };
        if !plot.is_sequence() {
            let grid = plot.grid_of_cells();
            let wanted = NARROWEST_PANEL.max(ROW_OF_PANELS / plot.grid_of_panels().columns);
            let cell = wanted.div_ceil(grid.columns);
            style.inside = Size {
                width: (cell * grid.columns) as i32,
                height: (cell * grid.rows) as i32,
            };
            style.scale = f64::from(style.inside.width) / wanted as f64;
        }
        style
    }

    /// A length in pixels, at the picture's scale.
    pub fn px(&self, length: i32) -> i32 {
        (f64::from(length) * self.scale).round() as i32
    }

    pub fn font(&self, size: i32, anchor: HPos) -> TextStyle<'static> {
        TextStyle::from(("Helvetica, Arial, sans-serif", self.px(size)).into_font())
            .pos(Pos::new(anchor, VPos::Center))
    }

    pub fn cell_colour(&self, value: u32) -> RGBColor {
        match self.shown {
            Shown::Outcomes if value == 0 => P_COLOUR,
            Shown::Outcomes => N_COLOUR,
            Shown::Grundy => {
                ViridisRGB::get_color(f64::from(value) / f64::from(self.largest_value.max(1)))
            }
        }
    }

    /// A ring, so that the colour under it still shows, on a white one that sets it off from any colour.
    pub fn mark(&self, area: &Area, centre: Point, cell: i32) -> Drawn {
        let radius = ((cell + 1) / 2).clamp(self.px(3), self.px(14));
        let width = (radius / 3).max(self.px(2)) as u32;
        area.draw(&Circle::new(centre, radius, WHITE.stroke_width(width + 1)))?;
        area.draw(&Circle::new(
            centre,
            radius,
            MARK_COLOUR.stroke_width(width),
        ))
    }
}

pub(super) fn dot_colour(value: u32) -> RGBColor {
    if value == 0 { P_COLOUR } else { N_DOT_COLOUR }
}
