//! The bar chart of whole processes.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::{error::Error, path::Path};

const OURS: RGBColor = RGBColor(0x1f, 0x6f, 0xeb);
const IDIOMATIC: RGBColor = RGBColor(0xb6, 0xbe, 0xc8);

/// The times of one case, over that of the floor.
pub struct Row {
    pub name: String,
    pub ours: f64,
    pub idiomatic: f64,
}

pub fn draw(path: &Path, rows: &[Row]) -> Result<(), Box<dyn Error>> {
    let (left, top, bottom) = (160, 70, 70 + 46 * rows.len() as i32);
    let area = SVGBackend::new(path, (720, bottom as u32 + 28)).into_drawing_area();
    let longest = rows.iter().map(|row| row.ours.max(row.idiomatic)).fold(1.0, f64::max);
    let x = |ratio: f64| left + (500.0 * ratio / longest) as i32;
    let write = |text: &str, at, size: i32, side| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
        area.draw_text(text, &style, at)
    };
    let bar = |(x, y), end, colour: RGBColor, label: &str| {
        area.draw(&Rectangle::new([(x, y), (end, y + 16)], colour.filled()))?;
        write(label, (end + 6, y + 8), 16, HPos::Left)
    };

    area.fill(&WHITE)?;
    let title = "Time of the whole process on 1 MB, over a plain copy (less is better)";
    write(title, (360, 20), 20, HPos::Center)?;
    bar((left, 40), left + 16, OURS, "textcore bundle")?;
    bar((left + 160, 40), left + 176, IDIOMATIC, "idiomatic Rust")?;
    for (row, y) in rows.iter().zip((top..).step_by(46)) {
        write(&row.name.replace('/', ", "), (left - 10, y + 17), 16, HPos::Right)?;
        bar((left, y), x(row.ours), OURS, &format!("{:.2}", row.ours))?;
        bar((left, y + 18), x(row.idiomatic), IDIOMATIC, &format!("{:.2}", row.idiomatic))?;
    }
    area.draw(&PathElement::new([(x(1.0), top - 4), (x(1.0), bottom - 4)], BLACK))?;
    write("plain copy = 1", (x(1.0), bottom + 8), 16, HPos::Center)?;
    Ok(area.present()?)
}
