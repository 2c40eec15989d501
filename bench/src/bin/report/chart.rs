//! The bar chart of whole processes.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::{error::Error, path::Path};

const OURS: RGBColor = RGBColor(0x1f, 0x6f, 0xeb);
const IDIOMATIC: RGBColor = RGBColor(0xb6, 0xbe, 0xc8);

/// The times of one case, over that of its baseline.
pub struct Row {
    pub name: String,
    pub ours: f64,
    pub idiomatic: f64,
}

const WIDTH: i32 = 720;
const LEFT: i32 = 180;
const ROW_HEIGHT: i32 = 46;
const BAR_HEIGHT: i32 = 16;
const TITLE_HEIGHT: i32 = 40;

/// The title and the baseline of each panel.
const PANELS: [(&str, &str); 2] = [
    ("Text: time of the whole process on 1 MB (less is better)", "plain copy = 1"),
    ("Integers: time to sum 500,000 pairs (less is better)", "tuned, unchecked = 1"),
];

pub fn draw(path: &Path, panels: &[Vec<Row>; 2]) -> Result<(), Box<dyn Error>> {
    let row_count: usize = panels.iter().map(Vec::len).sum();
    let height = 5 * TITLE_HEIGHT + ROW_HEIGHT * row_count as i32;
    let area = SVGBackend::new(path, (WIDTH as u32, height as u32)).into_drawing_area();
    let longest =
        panels.iter().flatten().map(|row| row.ours.max(row.idiomatic)).fold(1.0, f64::max);
    let x = |ratio: f64| LEFT + (f64::from(WIDTH - LEFT - 60) * ratio / longest) as i32;
    let write = |text: &str, at, size: i32, side| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
        area.draw_text(text, &style, at)
    };
    let bar = |(x, y), end, colour: RGBColor, label: &str| {
        area.draw(&Rectangle::new([(x, y), (end, y + BAR_HEIGHT)], colour.filled()))?;
        write(label, (end + 6, y + BAR_HEIGHT / 2), 16, HPos::Left)
    };

    area.fill(&WHITE)?;
    bar((LEFT, 12), LEFT + 16, OURS, "textcore bundle")?;
    bar((LEFT + 160, 12), LEFT + 176, IDIOMATIC, "idiomatic Rust")?;
    let mut y = TITLE_HEIGHT;
    for (rows, (title, baseline)) in panels.iter().zip(PANELS) {
        write(title, (WIDTH / 2, y + 14), 20, HPos::Center)?;
        y += TITLE_HEIGHT;
        let top = y;
        for row in rows {
            write(&row.name.replace('/', ", "), (LEFT - 10, y + BAR_HEIGHT), 16, HPos::Right)?;
            bar((LEFT, y), x(row.ours), OURS, &format!("{:.2}", row.ours))?;
            let below = y + BAR_HEIGHT + 2;
            bar((LEFT, below), x(row.idiomatic), IDIOMATIC, &format!("{:.2}", row.idiomatic))?;
            y += ROW_HEIGHT;
        }
        area.draw(&PathElement::new([(x(1.0), top - 4), (x(1.0), y - 4)], BLACK))?;
        write(baseline, (x(1.0), y + 8), 16, HPos::Center)?;
        y += TITLE_HEIGHT;
    }
    Ok(area.present()?)
}
